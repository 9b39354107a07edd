"""An answer that rests on undefined behaviour fails, lucky or not, and the message says why."""

import json
import re

import pytest
from programs import trials, verdicts

HEAD = "#include <vector>\nusing namespace std;\n"
LOOP = "for (int x : v) if (x > m) m = x; return m; }"
LARGEST = {
    "right": "int largest(vector<int> v) { int m = v[0]; " + LOOP,
    "set-in-time": "int largest(vector<int> v) { int m; if (!v.empty()) m = v[0]; " + LOOP,
    "local-struct": "int largest(vector<int> v) { struct Sum { int n; }; Sum zero{}; int x; "
                    "int m = v[0] + zero.n; for (x = 0; x < 1; ++x) {} " + LOOP,
    "lucky-alias": "typedef long long L; void up(int x, L* m) { if (x > *m) *m = x; }\n"
                   "int largest(vector<int> v) { L m; for (int x : v) up(x, &m); return m; }",
    "lucky-template": "template <class T> T largest(vector<T> v) { T m; " + LOOP,
    "lucky-number": "int largest(vector<int> v) { int m; " + LOOP,
    "lucky-flag": "int largest(vector<int> v) { bool seen; int m = 0; for (int x : v) "
                  "if (!seen || x > m) m = x, seen = true; return m; }",
    "lucky-array": "int largest(vector<int> v) { int a[1]; int& m = a[0]; " + LOOP,
    "lucky-member": "struct Best { int m; };\n"
                    "int largest(vector<int> v) { Best b; int& m = b.m; " + LOOP,
    "heap": "int largest(vector<int> v) { int& m = *new int; m &= 0x7f000000; m -= 99; " + LOOP,
    "unlucky": "int largest(vector<int> v) { int s; int m = v[0]; "
               "for (int x : v) if (x > m) m = x; return m + s; }",
    "no-return": "int pick(int a, int b) { if (a >= b) return a; pick(b, a); }\n"
                 "int largest(vector<int> v) { int m = v[0]; "
                 "for (int x : v) m = pick(m, x); return m; }",
}


@pytest.fixture(scope="module")
def largest(shared_grader):
    exam = shared_grader.assignment(">>> largest([3, 9, 4])\n9\n>>> largest([-9, -3])\n-3\n")
    return shared_grader.grade(exam, {name: HEAD + text for name, text in LARGEST.items()})


def said(results, student):
    return json.dumps(results.record(student)["parts"])


@pytest.mark.parametrize("student", ["right", "set-in-time", "local-struct"])
def test_a_variable_that_gets_its_value_in_time_costs_nothing(largest, student):
    assert largest.students[student]["score"] == 1


@pytest.mark.parametrize("student, score", [
    ("lucky-number", 0), ("lucky-flag", 0.5), ("lucky-array", 0), ("lucky-member", 0),
    ("lucky-alias", 0), ("lucky-template", 0), ("heap", 0), ("unlucky", 0)])
def test_an_answer_that_changes_with_unset_memory_fails(largest, student, score):
    assert largest.parts(student)["largest"] == (score, "wrong_answer")
    assert "never given a value" in said(largest, student)


def test_the_variable_is_named_and_the_teacher_is_told(largest):
    assert "m (m.cpp:3)" in said(largest, "lucky-number")
    after = (largest.folder / "report.html").read_text().split('id="review-uninitialised"')[1]
    entry = re.split('id="review-|</section>', after)[0]
    assert "lucky-number" in entry and "set-in-time" not in entry


def test_a_function_that_ends_without_return_is_named(largest):
    assert largest.parts("no-return")["largest"] == (0, "runtime_error")
    assert "the function pick reached its end" in said(largest, "no-return")


def test_the_same_holds_for_whole_programs(grader):
    grader.run("import", trials(grader.folder / "echo", {"1": ("hi\n", "hi\n")}), "-o", "exam")
    echo = """
        #include <stdio.h>
        int main(void) {
          char line[100]; int n = 0, c;
          while ((c = getchar()) > 10) line[n++] = c;
          END puts(line);
        }"""
    results = grader.grade("exam", {
        "right": {"echo.c": echo.replace("END", "line[n] = 0;")},
        "unended": {"echo.c": echo.replace("END", "")},
        "no-return": {"echo.cpp": '#include <cstdio>\nint show() { std::puts("hi"); }\n'
                                  "int main() { show(); }"}})
    assert verdicts(results) == {
        "right": "passed", "unended": "wrong_answer", "no-return": "runtime_error"}
    assert "line (echo.c:4)" in said(results, "unended")
    assert "the function show reached its end" in said(results, "no-return")


def test_objects_are_destroyed_at_the_end_of_their_case(grader):
    exam = grader.assignment("""
        >>> a = Box(3)
        >>> a.get()
        3
        >>> b = a.copy()
        >>> b.get()
        3
        >>> unbox(a)
        3
    """)
    box = """
        class Box {
          int* p;
         public:
          Box(int n) : p(new int(n)) {}
          Box(const Box& other) : p(COPY) {}
          ~Box() { delete p; }
          int get() const { return *p; }
          Box copy() const { return *this; }
        };
        int unbox(const Box& box) { return box.get(); }
    """
    results = grader.grade(exam, {"deep": box.replace("COPY", "new int(*other.p)"),
                                  "shallow": box.replace("COPY", "other.p")})
    assert results.parts("deep") == {"Box": (1, "passed"), "unbox": (1, "passed")}
    assert results.parts("shallow") == {"Box": (0.5, "runtime_error"), "unbox": (1, "passed")}
    assert "freed twice" in said(results, "shallow")


def test_objects_that_refer_to_each_other_may_be_destroyed_in_either_order(grader):
    exam = grader.assignment("""
        >>> shelf = Shelf()
        >>> item = Item()
        >>> shelf.add(item)
        1
    """)
    results = grader.grade(exam, {"ann": """
        #include <cstdlib>
        int items = 0;
        struct Item { Item() { ++items; } ~Item() { --items; } };
        struct Shelf {
          int add(Item&) { return 1; }
          ~Shelf() { if (items == 0) std::abort(); }
        };"""})
    assert results.students["ann"]["score"] == results.json["max"]


def test_a_limit_that_only_the_second_run_hits_costs_nothing(grader):
    exam = grader.assignment(">>> c = Counter()\n>>> c.run(3000)\n>>> c.total()\n3000\n")
    results = grader.grade(exam, {"ann": """
        class Counter {
          int n = 0;
         public:
          void run(int times) { for (; n < times; ++n) delete[] new int[10000000]; }
          int total() { return n; }
        };"""})
    assert results.students["ann"]["score"] == 1
