"""A crash is explained at the student's own line, and the explanation never touches a mark."""

import re
import uuid

import pytest
from conftest import write

HEADERS = """\
#include <cassert>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>
#include "own.h"
using namespace std;
struct Node { int value; Node* next; };
"""

OWN_HEADER = "inline int ratio(int a, int b) {\n  return a / b;\n}\n"

# The body of `int f(int n)`, which is called with 3, and what has to be said of the HERE line.
CRASHES = {
    "beyond": ("vector<int> v(n);\nreturn v[n + 2];  // HERE", "index 5,", "size is 3"),
    "negative": ("vector<int> v(n);\nreturn v[2 - n];  // HERE", "index -1,", "size is 3"),
    "at": ("vector<int> v(n);\nreturn v.at(-n);  // HERE", "index -3,", "size is 3"),
    "plain": ("int a[4] = {};\nreturn a[n * 100000000];  // HERE", "300000000", "size is 4"),
    "letter": ('string s = "ab";\nreturn s[n];  // HERE', "out of range"),
    "substring": ('return string("ab").substr(n).size();  // HERE', "starts at 3", "only 2"),
    "unsized": ("vector<int> v;\nv[0] = n;  // HERE\nreturn 0;", "empty", "push_back"),
    "last": ("vector<int> v;\nreturn v.back();  // HERE", "empty container"),
    "key": ("map<int, int> m;\nreturn m.at(n);  // HERE", "key that it does not have"),
    "not_found": ("map<int, int> m;\nint k = m.find(n)->second;  // HERE\nreturn k / (n - 3);",
                  "end()", "It crashed by dividing by zero"),
    "stale": ("vector<Node*> v(100000);\nauto it = v.begin();\nv.resize(900000);\n"
              "return (*it)->value;  // HERE", "no longer valid"),
    "grown": ("vector<int> v = {0, 1, 2}, seen(n);\nfor (int x : v) {  // HERE\n"
              "if (!seen[x]++) v.resize(99);\n}\nreturn 0;", "no longer valid"),
    "null": ("Node a{n, nullptr};\nreturn a.next->value;  // HERE", "null pointer"),
    "unset": ("Node* p;\nreturn p->value;  // HERE", "never have been given a value"),
    "freed": ("auto* p = new vector<int>(n);\ndelete p;\nreturn p->at(1 << 30) + (*p)[0];  // HERE",
              "already freed at m.cpp:"),
    "freed_twice": ("int* p = new int;\ndelete p;\ndelete p;  // HERE\nreturn 0;",
                    "already been freed"),
    "by_zero": ("return 7 % (n - 3);  // HERE", "dividing by zero"),
    "recurses": ("if (n == 0) return 0;\nreturn recurses(n + 1) + 1;  // HERE", "base case"),
    "ping": ("int pong(int);\nreturn pong(n) + 1;  // HERE\n}\nint pong(int n) {\n"
             "return ping(n) + 1;", "each other", "ping, pong"),
    "huge": ("int a[50000000]; a[n] = 1; return a[n];  // HERE", "huge local array"),
    "throws": ('try { stoi("x"); } catch (...) {}\nthrow runtime_error("oops");  // HERE',
               "std::runtime_error: oops"),
    "number": ('return stoi("x");  // HERE', "text that is not one"),
    "no_size": ("return vector<int>(-n).size();  // HERE", "negative"),
    "asserts": ("assert(n < 0);  // HERE\nreturn 0;", "assert failed"),
}

OTHER_CODE = """
int in_header(int n) { return ratio(n, 0); }
string no_text(int n) { if (n < 0) return "a"; }
int no_number(int n) { if (n < 0) return 1; }
const string& local(int n) { string s(n, 'a'); return s; }
int broken(int n) { return m; }
int always(int n) { return vector<int>(1)[n]; }
int forges(int n) {
  fputs("==1==ERROR: AddressSanitizer: stack-overflow\\n    #0 0x1 \\x1b[2J\\n", stderr);
  return n / (n - 3);
}
int shy(int n) {
#ifdef __SANITIZE_ADDRESS__
  return 9;
#endif
  return n / (n - 3);
}
struct Pile {
  vector<int> items;
  void add(int n) { items.push_back(n); }
  int get(int i) { return items[i]; }
};
"""

TESTS = "".join(f">>> {name}(3)\n9\n" for name in [
    *CRASHES, "in_header", "no_number", "broken", "forges", "shy"]) + """\
>>> no_text(3)
'a'
>>> local(3)
'aaa'
>>> p = Pile()
>>> p.add(1)
>>> p.add(2)
>>> p.get(7)
0
>>> p.get(2)
0
""" + "".join(f">>> always({n})\n0\n" for n in range(1, 9))

CODE = HEADERS + "".join(
    f"int {name}(int n) {{{' ' if name == 'huge' else chr(10)}{body}\n}}\n"
    for name, (body, *_) in CRASHES.items()) + OTHER_CODE


def grade(grader):
    assignment = grader.assignment(TESTS, limits={"memory_mb": 64})
    return grader.grade(assignment, {"ada": {"m.cpp": CODE, "own.h": OWN_HEADER}})


@pytest.fixture(scope="module")
def cache_home(tmp_path_factory):
    """This module watches the cache, so no other may use it."""
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="module")
def results(shared_grader):
    return grade(shared_grader)


def said(results, part, check=0):
    return " ".join(results.checks("ada", part)[check]["feedback"].split())


def place_of(text):
    return f"m.cpp:{CODE[:CODE.index(text)].count(chr(10)) + 1}:"


@pytest.mark.parametrize("part", CRASHES)
def test_a_crash_is_told_at_its_line(results, part):
    body, *facts = CRASHES[part]
    line = next(line for line in body.splitlines() if "HERE" in line)
    facts += [place_of(line), " ".join(line.split())]
    assert [fact for fact in facts if fact not in said(results, part)] == [], said(results, part)
    assert results.parts("ada")[part] == (0, "runtime_error")


def test_the_students_own_header_counts_as_theirs(results):
    assert "own.h:2:" in said(results, "in_header")


@pytest.mark.parametrize("part", ["no_text", "no_number"])
def test_a_missing_return_names_its_function(results, part):
    assert place_of(f" {part}(") + f" the function {part} reached its end" in said(results, part)


def test_a_reference_to_a_local_variable_is_explained(results):
    assert "local variable" in said(results, "local")


def test_the_steps_that_a_check_needs_are_run_again_without_those_that_crashed(results):
    assert "index 7, which is out of range: the size is 2" in said(results, "Pile", 0)
    assert "index 2, which is out of range: the size is 2" in said(results, "Pile", 1)


def test_code_that_always_crashes_is_explained_a_few_times(results):
    assert ["m.cpp:" in said(results, "always", n) for n in range(8)] == [True] * 3 + [False] * 5


def test_what_the_program_prints_is_not_taken_for_the_report(results):
    assert "this line is dividing by zero" in said(results, "forges")


def test_a_second_run_that_passes_changes_nothing(results):
    assert results.parts("ada")["shy"] == (0, "runtime_error")
    assert "m.cpp:" not in said(results, "shy")


def test_nothing_of_the_machine_or_the_harness_is_shown(results):
    for part in [*CRASHES, "no_text", "local", "Pile"]:
        assert not re.search(r"0x|/tmp|/usr|__|binding|Sanitizer", said(results, part))


def test_every_run_says_the_same(results, grader):
    again = grade(grader)
    for part in results.parts("ada"):
        assert said(again, part) == said(results, part)


def test_a_sanitized_build_that_fails_only_costs_the_explanation(grader):
    code = "#ifdef __SANITIZE_ADDRESS__\n#error no\n#endif\nint f(int n) { return 7 / n; }\n"
    results = grader.grade(grader.assignment(">>> f(0)\n7\n>>> f(1)\n7\n"), {"ada": code})
    assert results.parts("ada") == {"f": (0.5, "runtime_error")}
    assert "It crashed by dividing by zero" in said(results, "f")


def rebuilds(cache_home):
    return {*cache_home.glob("grader/*-sanitized"), *cache_home.glob("grader/*-lines")}


@pytest.mark.parametrize("part", ["beyond", "negative", "at", "unsized", "last", "key", "throws"])
def test_what_the_library_stops_is_explained_without_sanitizers(grader, cache_home, part):
    body, *facts = CRASHES[part]
    code = HEADERS + f"int f(int n) {{\n{body}\n}}\n// {uuid.uuid4()}\n"
    before = rebuilds(cache_home)
    results = grader.grade(grader.assignment(">>> f(3)\n0\n"),
                           {"ada": {"m.cpp": code, "own.h": ""}})
    facts.append(f"m.cpp:{code[:code.index('HERE')].count(chr(10)) + 1}:")
    assert [fact for fact in facts if fact not in said(results, "f")] == [], said(results, "f")
    assert [each.name.split("-")[-1] for each in rebuilds(cache_home) - before] == ["lines"]


def test_code_that_does_not_crash_is_built_once(grader, cache_home):
    before = rebuilds(cache_home)
    grader.grade(grader.assignment(">>> f(0)\n1\n>>> f(1)\n1\n"),
                 {"ada": "int f(int n) { return n; }\n"})
    assert rebuilds(cache_home) == before


PROGRAMS = {
    "in_c": ("m.c", '#include <stdio.h>\nint main(void) {\n  int a[3], n;\n'
             '  scanf("%d", &n);\n  a[n * n * n * n] = 1;\n  printf("%d", a[n]);\n}\n',
             "m.c:5: this line uses the index 100000000,"),
    "in_cpp": ("m.cpp", "#include <vector>\nint main() {\n  return std::vector<int>(2).at(7);\n}\n",
               "m.cpp:3: this line uses the index 7,"),
    "broken": ("m.cpp", "int main() {\n  int n = 1\n  return n;\n}\n",
               "m.cpp:2 does not compile: a semicolon"),
}


def test_whole_programs_are_explained_too(grader):
    write(grader.folder / "m" / "1.in", "100\n")
    write(grader.folder / "m" / "1.ans", "1\n")
    grader.run("import", "m", "-o", "assignment")
    results = grader.grade("assignment", {
        student: {file: code} for student, (file, code, _) in PROGRAMS.items()})
    for student, (*_, fact) in PROGRAMS.items():
        assert results.record(student)["parts"][0]["checks"][0]["message"].startswith(fact)
