"""Doctests grade everyday C++: namespaces, pointers, arrays, copying, structs and headers."""

import ast
import json

import pytest
from conftest import Grader, write


def exercise_of(folder):
    return json.loads((folder / "assignment.json").read_text())["exercises"][0]


def verdicts(results, student):
    return {part: verdict for part, (_, verdict) in results.parts(student).items()}


def failed(results, student):
    return {part: each for part, each in verdicts(results, student).items() if each != "passed"}


def starter_of(grader, folder, name="m.cpp"):
    grader.run("pack", folder, "-o", "pack")
    return (grader.folder / "pack" / name).read_text()


POINTER_EXAMPLES = """
    >>> q, r = 0, 0
    >>> divide(7, 2, q, r)
    >>> q, r
    (3, 1)
    >>> a, b = 1, 2
    >>> swap(a, b)
    >>> a, b
    (2, 1)
    >>> total([1, 2, 3], 3), total([], 0)
    (6, 0)
    >>> xs = [3, 1, 2]
    >>> order(xs)
    >>> xs
    [1, 2, 3]
    >>> mean = 0
    >>> average([1.0, 2.0], mean)
    >>> mean
    1.5
    >>> longest(['a', 'ccc', 'bb'])
    'ccc'
    >>> dot([1, 2], [3, 4], 2)
    11
    >>> s = 'ab'
    >>> append(s, 'cde')
    >>> s
    'abcde'
    >>> length('hello'), length('')
    (5, 0)
    >>> rest('hello')
    'ello'
    >>> p = Point(1, 2)
    >>> shift(p, 5)
    >>> p.x
    6
    >>> ps = [Point(2, 0), Point(1, 0)]
    >>> flip(ps)
    >>> [each.x for each in ps]
    [1, 2]
"""

POINTERS = """
    #include <algorithm>
    #include <cstring>
    #include <string>
    #include <vector>
    using namespace std;
    struct Point { int x, y; };
    void divide(int a, int b, int* q, int* r) { *q = a / b; *r = a % b; }
    void swap(int *a, int *b) { int c = *a; *a = *b; *b = c; }
    int total(const int a[], int n) { int s = 0; for (int i = 0; i < n; ++i) s += a[i]; return s; }
    void order(int* a, int n) { sort(a, a + n); }
    void average(const double* a, size_t n, double* m) { *m = (a[0] + a[n - 1]) / 2; }
    string longest(string a[], int n) { return *max_element(a, a + n); }
    int dot(int a[], int b[], int n) { return n ? *a * *b + dot(a + 1, b + 1, n - 1) : 0; }
    void append(char* s, const char* t) { strcat(s, t); }
    int length(char s[]) { int n = 0; while (s[n]) ++n; return n; }
    const char* rest(const char* s) { return s + 1; }
    void shift(Point* p, int d) { p->x += d; }
    void flip(Point a[], int n) { reverse(a, a + n); }
"""


def changed(text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="module")
def pointers(tmp_path_factory, cache_home):
    grader = Grader(tmp_path_factory.mktemp("pointers"), cache_home)
    folder = grader.assignment(POINTER_EXAMPLES, reference=POINTERS)
    return grader, folder, grader.grade(folder, {
        "right": POINTERS,
        "other_ways": changed(
            POINTERS,
            ("void swap(int *a, int *b) { int c", "template <class T> void swap(T* a, T* b) { T c"),
            ("int total(const int a[]", "int total(const vector<int>& a"),
            ("void order(int* a", "template <class T> void order(T* a"),
            ("int* q, int* r) { *q = a / b; *r", "long& q, long* r) { q = a / b; *r"),
            ("Point a[], int n) { reverse(a, a + n)", "vector<Point>& a) { ranges::reverse(a)")),
        "wrong": changed(
            POINTERS,
            ("*q = a / b; *r = a % b;", "q = r;"),
            ("i < n; ++i) s += a[i];", "i <= n; ++i) s += a[i] * (i < n);"),
            ("order(int* a, int n) { sort(a, a + n); }",
             "order(vector<int>& a, int) { ranges::sort(a); }"),
            ("strcat(s, t);", "memcpy(s + strlen(s), t, strlen(t));"),
            ("reverse(a, a + n);", ""))})


@pytest.mark.parametrize("student", ["right", "other_ways"])
def test_pointers_arrays_and_c_strings_are_passed(pointers, student):
    results = pointers[2]
    assert failed(results, student) == {} and len(results.parts(student)) >= 12


def test_wrong_use_of_pointers_costs_its_part(pointers):
    assert failed(pointers[2], "wrong") == {
        "divide": "wrong_answer", "total": "runtime_error", "order": "compile_error",
        "append": "wrong_answer", "flip": "wrong_answer"}


def test_pointer_parameters_are_declared(pointers):
    interface = exercise_of(pointers[1])["interface"]
    assert "divide(a: int, b: int, q: inout int, r: inout int) -> None" in interface
    assert "average(a: list[float], m: inout float) -> None" in interface
    assert "length(a: str) -> int" in interface


def test_generated_checks_fit_arrays(grader):
    flipping = POINTER_EXAMPLES[POINTER_EXAMPLES.index("    >>> ps ="):]
    examples = "    >>> total([1, 2, 3], 3)\n    6\n" + flipping
    folder = grader.assignment(examples, reference=POINTERS)
    grader.run("generate", folder)
    steps = [step for case in json.loads((folder / "generated.json").read_text())["cases"]
             for step in case["steps"]]
    calls = [ast.literal_eval(step["source"].removeprefix("total"))
             for step in steps if step["source"].startswith("total")]
    assert len(calls) > 10 and all(len(items) == n for items, n in calls)


LIST_EXAMPLES = """
    >>> import copy
    >>> from list import List, depth
    >>> a = List(); a.push(1)
    >>> b = List(a); b.set(2)
    >>> a.front(), b.front()  # grader: part=constructed
    (1, 2)
    >>> c = List(); c.push(1)
    >>> d = copy.copy(c); e = copy.deepcopy(c); d.set(2); e.set(3)
    >>> c.front(), d.front(), e.front()  # grader: part=copied
    (1, 2, 3)
    >>> f = List(); f.push(1); g = List(); g.push(5)
    >>> g.assign(f); g.set(2)
    >>> f.front(), g.front()  # grader: part=assigned
    (1, 2)
    >>> depth(List(), 3)  # grader: recursive
    3
"""

LIST = """
    namespace ds {
    class List {
     public:
      List() {}
      List(const List& o) : item(new int(*o.item)) {}
      List& operator=(const List& o) { *item = *o.item; return *this; }
      void push(int x) { *item = x; }
      void set(int x) { *item = x; }
      int front() const { return *item; }
     private:
      int* item = new int(0);
    };
    namespace algo {
    inline int depth(const List& l, int n) { return n ? 1 + depth(l, n - 1) : 0; }
    }
    }
"""


@pytest.fixture(scope="module")
def lists(tmp_path_factory, cache_home):
    grader = Grader(tmp_path_factory.mktemp("lists"), cache_home)
    reference = write(grader.folder / "reference" / "list.h", LIST).parent
    text = write(grader.folder / "tests.txt", LIST_EXAMPLES)
    folder = grader.folder / "assignment"
    grader.run("import", text, "-o", folder, "--reference", reference)
    definition = "{ return n ? 1 + depth(l, n - 1) : 0; }"
    return grader, folder, grader.grade(folder, {
        "header": LIST,
        "source": {"list.cpp": LIST},
        "both": {"list.h": changed(LIST, (definition, ";"), ("inline ", "")),
                 "list.cpp": '#include "list.h"\n'
                             f"int ds::algo::depth(const List& l, int n) {definition}"},
        "global": changed(LIST, ("namespace ds", "namespace"), ("namespace algo", "namespace")),
        "elsewhere": changed(LIST, ("namespace ds", "namespace mine")),
        "starter": {"list.cpp": starter_of(grader, folder, "list.cpp") + "int edited;\n"},
        "shallow": changed(LIST, ("new int(*o.item)", "o.item"), (definition, "{ return n; }")),
        "aliasing": changed(LIST, ("*item = *o.item", "item = o.item"))}, file="list.h")


def test_import_records_the_header_and_its_namespaces(lists):
    exercise = exercise_of(lists[1])
    assert exercise["files"] == ["list.h"]
    assert exercise["namespaces"] == {"List": "ds", "depth": "ds::algo"}


@pytest.mark.parametrize("student", ["header", "source", "both", "global"])
def test_a_right_class_passes_wherever_it_is_written(lists, student):
    parts = ["constructed", "copied", "assigned", "depth"]
    assert verdicts(lists[2], student) == dict.fromkeys(parts, "passed")


def test_an_unexpected_namespace_is_named(lists):
    grader, _, results = lists
    assert all(score == 0 for score, _ in results.parts("elsewhere").values())
    assert "inside the namespace mine" in grader.run("explain", "results", "elsewhere").stdout


def test_shallow_copies_fail(lists):
    assert failed(lists[2], "shallow") == {
        "constructed": "wrong_answer", "copied": "wrong_answer", "depth": "rule_broken"}
    assert failed(lists[2], "aliasing") == {"assigned": "wrong_answer"}


def test_the_starter_has_the_namespaces_and_the_copying_members(lists):
    starter = (lists[0].folder / "pack" / "list.cpp").read_text()
    for line in ["namespace ds {", "namespace ds::algo {", "List(const List& other) {",
                 "List& operator=(const List& other) {"]:
        assert starter.count(line) == 1, starter
    assert "using" not in starter
    assert set(verdicts(lists[2], "starter").values()) == {"runtime_error"}


def test_a_source_with_its_header_makes_a_project(grader):
    write(grader.folder / "reference" / "m.hpp", "namespace a { int twice(int n); }")
    source = "int a::twice(int n) { return 2 * n; }"
    folder = grader.assignment(">>> twice(2)\n4\n", reference=f'#include "m.hpp"\n{source}')
    assert exercise_of(folder)["files"] == ["m.cpp", "m.hpp"]
    whole = "namespace a { int twice(int n) { return n + n; } }"
    results = grader.grade(folder, {
        "source": whole, "header": {"m.hpp": whole},
        "prototype": {"m.hpp": "namespace a { int twice(int n); }"}})
    assert [verdicts(results, each)["twice"] for each in ("source", "header", "prototype")] == [
        "passed", "passed", "missing"]


def test_a_structs_starter_has_all_its_members(grader):
    folder = grader.assignment(">>> best([Student('Ann', 4, 19)]).mark\n4\n", reference="""
        #include <string>
        #include <vector>
        struct Date { int day, month = 1; };
        struct Student { std::string name; double mark; int age{}; std::vector<Date> exams; };
        Student best(std::vector<Student> all) { return all[0]; }""")
    starter = starter_of(grader, folder)
    assert "struct Date {\n  int day{};\n  int month{};\n};" in starter
    assert ("struct Student {\n  std::string name;\n  double mark{};\n  int age{};\n"
            "  std::vector<Date> exams;\n};") in starter
    solved = starter[:starter.index("Student best")] + (
        "Student best(std::vector<Student> all) { return all[0]; }")
    assert failed(grader.grade(folder, {"anna": solved}), "anna") == {}


def test_a_negated_equality_compares_exactly(grader):
    folder = grader.assignment("""
        >>> not above(1.0) == 1.0  # grader: part=shown
        True
        >>> assert not above(1.0) == 1.0  # grader: part=asserted
        >>> not above(1.0) != 1.0  # grader: part=equal
        True
        >>> above(0.0) > 0
        True""")
    results = grader.grade(folder, {"anna": "double above(double x) { return x + 1e-12; }"})
    assert failed(results, "anna") == {}
