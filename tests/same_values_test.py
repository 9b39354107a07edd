"""Values are compared, not spellings, and the same logic gets the same mark in either language."""

import json
import sys

import programs
import pytest
from conftest import Grader, write

RIGHT, WRONG = (1, "passed"), (0, "wrong_answer")
MARKS = "[7.5, 1.3, 4.0, 0.3]"
TRACEBACK = "Traceback (most recent call last):\n"

# Each part's examples, with its name as `F`; its code in C++ and in Python; and its mark.
PARTS = {
    "rounding": ("F()\n[0.3, 2]", "auto F() { return vector{.1 + .2, 2.}; }",
                 "F = lambda: [.1 + .2, 2.]", RIGHT),
    "too_far": ("F()\n0.3", "double F() { return .30000001; }", "F = lambda: .30000001", WRONG),
    "cancels": ("F()\n0.0", "double F() { return .1 + .2 - .3; }",
                "F = lambda: .1 + .2 - .3", RIGHT),
    "residue": ("F([0.3, -0.1, -0.2])\n-2.7755575615628914e-17",
                "double F(vector<double> v) { return v[2] + v[1] + v[0]; }",
                "F = lambda v: v[2] + v[1] + v[0]", RIGHT),
    "mean_residue": ("v = [0.1, 0.2, -0.3]\n>>> F(v)\n(1.850371707708594e-17, 3)",
                     "auto F(vector<double> v) { return pair((v[2] + v[1] + v[0]) / 3, 3); }",
                     "F = lambda v: ((v[2] + v[1] + v[0]) / 3, 3)", RIGHT),
    "cosine": ("F(60), F(90)\n(0.5000000000000001, 6.123233995736766e-17)",
               "double F(int d) { return d == 90 ? 0 : .5; }",
               "F = lambda d: 0 if d == 90 else .5", RIGHT),
    "halved": ("F(2.4, 50)\n2.1316282072803005e-15", "double F(double, int) { return 0; }",
               "F = lambda m, n: 0.", WRONG),
    "message": ("F(0)\nNo such item.\n>>> F(2)\n2\n>>> F(2) + 1\n3",
                'optional<int> F(int n) { if (n) return n; puts("No such item."); return {}; }',
                "def F(n): return n or print('No such item.')", RIGHT),
    "small": ("F(0.1)\n1.6e-20", "double F(double) { return 0; }", "F = lambda x: 0.", WRONG),
    "epsilon": ("F(0.5)\n2.220446049250313e-16", "double F(double x) { return x / (1L << 52); }",
                "F = lambda x: x / 2 ** 52", WRONG),
    "eighth": ("F()\n[0.125, 0.3]", "auto F() { return vector{.125, .30000001}; }",
               "F = lambda: [.125, .30000001]", WRONG),
    "whole": ("F()\n3.0", "int F() { return 3; }", "F = lambda: 3", RIGHT),
    "large": ("F()\n10000000000", "double F() { return 1e10 + 1; }", "F = lambda: 1e10 + 1", WRONG),
    "compared": ("F() == 0.3\nTrue\n>>> 0 <= F() <= 0.3\nTrue\n>>> F() in [0.3]\nTrue\n"
                 ">>> all([F()] == [x] for x in [0.3])\nTrue",
                 "double F() { return .1 + .2; }", "F = lambda: .1 + .2", RIGHT),
    "told_apart": ("F() == 0.3\nFalse\n>>> F() != 0.3\nTrue", "double F() { return .1 + .2; }",
                   "F = lambda: .1 + .2", RIGHT),
    "summed": ("sum(F(10))\n1.0\n>>> sum(F(10)) == 1\nTrue\n>>> F(1)\n[1.0]",
               "auto F(int n) { return vector<double>(n, 1. / n); }",
               "F = lambda n: [1 / n] * n", RIGHT),
    "printed": ("F()\nsum 0.3 of 2.0", 'void F() { printf("sum %.17g of 2\\n", .1 + .2); }',
                "def F(): print('sum', .1 + .2, 'of', 2)", RIGHT),
    "unpadded": ("F()\ncost 3.50", 'void F() { puts("cost 3.5"); }',
                 "def F(): print('cost', 3.5)", WRONG),
    "text": ("F()\n'3.0'", 'string F() { return "3"; }', "F = lambda: '3'", WRONG),
    "tie": (f"round(F({MARKS}), 2)\n3.28",
            "double F(vector<double> v) { return (v[3] + v[2] + v[1] + v[0]) / 4; }",
            "F = lambda v: (v[3] + v[2] + v[1] + v[0]) / 4", RIGHT),
    "truncated": (f"F({MARKS})\n3.28",
                  "double F(vector<double> v) {"
                  "  return int((v[0] + v[1] + v[2] + v[3]) * 25) / 100.; }",
                  "F = lambda v: int(sum(v) * 25) / 100", WRONG),
    "boundary": ("F([5.0, 7.3, 1.1])\n0.02",
                 "double F(vector<double> v) { return ((v[0] > 5) + (v[1] > 5)) / 100.; }",
                 "F = lambda v: sum(x > 5 for x in v) / 100", WRONG),
    "unordered": ("F()\n{'b': {2, 1}, 'a': set()}",
                  'auto F() { return map<string, set<int>>{{"a", {}}, {"b", {1, 2}}}; }',
                  "F = lambda: defaultdict(set, a=set(), b={1, 2})", RIGHT),
    "other_count": ("F()\n{'b': 1}", 'auto F() { return map<string, int>{{"b", 2}}; }',
                    "F = lambda: Counter('bb')", WRONG),
    "ordered": ("F()  # grader: ordered\n{2: 0, 1: 0}",
                "auto F() { return map<int, int>{{1, 0}, {2, 0}}; }",
                "F = lambda: {1: 0, 2: 0}", WRONG),
    "unsorted": ('F({"a":2, "b":1})\n{\'b\': 1, \'a\': 2}',
                 "auto F(map<string, int> d) { return d; }", "F = lambda d: d", WRONG),
    "one_for_true": ("F()\nTrue", "int F() { return 1; }", "F = lambda: 1", RIGHT),
    "own_class": (f"F()\n{TRACEBACK}Overdrawn: no", 'void F() { throw bank::Overdrawn("no"); }',
                  "def F(): raise Overdrawn('no')", RIGHT),
    "subclass": (f"F()\n{TRACEBACK}m.Overdrawn: no\n>>> F()\n{TRACEBACK}ValueError: no",
                 'void F() { throw Frozen("no"); }', "def F(): raise Frozen('no')", RIGHT),
    "superclass": (f"F()\n{TRACEBACK}Overdrawn: no", 'void F() { throw invalid_argument("no"); }',
                   "def F(): raise ValueError('no')", WRONG),
    "bare_name": ("F(1)\n1\n>>> F(0)\nValueError",
                  'int F(int n) { return n ? n : throw invalid_argument("no"); }',
                  "def F(n): return n or int('no')", RIGHT),
    "other_name": ("F()\nValueError", 'void F() { throw out_of_range("no"); }',
                   "def F(): [][0]", WRONG),
    "Account": ("a = F()\n>>> a.add(5)\n>>> a.total\n5",
                'struct F { int total = 0; int add(int n) { puts("add"); return total += n; } };',
                "class F:\n total = 0\n def add(self, n):\n  print('add')\n  self.total += n\n"
                "  return self.total", RIGHT),
    "debug_line": ("F()\n4\n>>> print(F() + 1)\n5\n>>> F() == 4\nTrue",
                   'int F() { puts("here"); return 4; }',
                   "def F(): return print('here') or 4", RIGHT),
    "needless_warning": ("F(9)\ntoo much\n>>> F(1)  # grader: part=F",
                         'void F(int) { puts("too much"); }', "def F(n): print('too much')",
                         (0.5, "wrong_answer")),
    "may_print": ("F()\n4", 'void F() { puts("4"); }', "def F(): print(4)", RIGHT),
    "declared": ("F()\n4", 'void F() { puts("4"); }', "def F(): print(4)", WRONG),
    "used": ("F()\n4\n>>> F() + 1\n5", 'void F() { puts("4"); }', "def F(): print(4)", None),
}

IN_CPP = """
#include <cstdio>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <vector>
using namespace std;
namespace bank {
struct Overdrawn : invalid_argument { using invalid_argument::invalid_argument; };
}
struct Frozen : bank::Overdrawn { using Overdrawn::Overdrawn; };
float single(vector<float> v) { return v[0] + v[1]; }
double widened(double a, double b) { float sum = a + b; return sum; }
float single_and_wrong() { return 7.151; }
"""
FLOAT_TESTS = """
>>> single([7.3, 5.1]), single([0.1, 0.2]) == 0.3
(12.4, True)
>>> widened(7.3, 5.1)
12.4
>>> single_and_wrong()
7.15
"""
IN_PYTHON = """
from collections import Counter, defaultdict
class Overdrawn(ValueError): pass
class Frozen(Overdrawn): pass
"""


def named(text, name):
    return text.replace("F(", f"{name}(").replace("F =", f"{name} =").replace(
        "F {", f"{name} {{").replace("F:", f"{name}:").replace("=F", f"={name}")


@pytest.fixture(scope="module")
def results(shared_grader):
    tests, cpp, python = (
        "".join(f"{prompt}{named(row[column], name)}\n" for name, row in PARTS.items())
        for column, prompt in enumerate([">>> ", "", ""]))
    assignment = shared_grader.assignment(tests + FLOAT_TESTS, "--declare", "declared() -> int")
    return shared_grader.grade(
        assignment, {"cpp": IN_CPP + cpp, "python": {"m.py": IN_PYTHON + python}})


@pytest.mark.parametrize("student", ["cpp", "python"])
def test_the_same_logic_gets_the_same_mark(results, student):
    marks = results.parts(student)
    assert marks.pop("used")[0] == 0
    wanted = {name: row[-1] for name, row in PARTS.items() if row[-1]}
    assert {name: marks[name] for name in wanted} == wanted


def test_a_float_is_held_to_its_own_precision(results):
    marks = results.parts("cpp")
    assert [marks[name] for name in ("single", "widened", "single_and_wrong")] == [
        RIGHT, RIGHT, WRONG]


@pytest.mark.parametrize("student", ["cpp", "python"])
def test_printing_gets_advice(results, student):
    assert "Give the result back with return" in results.checks(student, "declared")[0]["message"]
    (note,) = results.record(student)["exercises"][0]["notes"]
    assert "Account, debug_line printed something" in note


def marks_in_python(grader, assignment, *options, **students):
    results = grader.grade(assignment, students, *options, file="m.py")
    return {student: results.students[student]["score"] for student in students}


PRINTS, RETURNS = "def f(n): print(n)", "def f(n): return n"


@pytest.mark.parametrize("reference, printer", [(RETURNS, 0), (PRINTS, 1)])
@pytest.mark.parametrize("kept", ["reference", "options"])
def test_the_reference_says_whether_a_function_returns(grader, reference, printer, kept):
    solution = write(grader.folder / "solution" / "m.py", reference)
    assignment = grader.assignment(">>> f(4)\n4\n", "--reference", solution.parent)
    if kept == "options":
        solution.unlink()
    else:
        cases = json.loads((assignment / "tests.json").read_text())
        cases["cases"][0]["steps"][0].pop("options", None)
        write(assignment / "tests.json", json.dumps(cases))
    assert marks_in_python(grader, assignment, prints=PRINTS, returns=RETURNS) == {
        "prints": printer, "returns": 1}


@pytest.mark.parametrize("annotation, body", [(" -> int", ""), ("", "return n")])
def test_so_does_the_file_of_a_docstring(grader, annotation, body):
    text = f'def f(n){annotation}:\n """\n >>> f(4)\n 4\n """\n {body}'
    file = write(grader.folder / "m.py", text)
    grader.run("import", file, "-o", "assignment")
    assert marks_in_python(grader, "assignment", prints=PRINTS) == {"prints": 0}


@pytest.mark.parametrize("file", ["m.py", "m.py.txt", "m.PY"])
def test_the_name_of_a_file_does_not_decide_whether_it_may_print(grader, file):
    solution = write(grader.folder / "solution" / "m.py", RETURNS)
    assignment = grader.assignment(
        ">>> f(4)\n4\n", "--reference", solution.parent, "--declare", "f(n: int) -> None")
    results = grader.grade(assignment, {"prints": PRINTS, "returns": RETURNS}, file=file)
    assert [results.students[each]["score"] for each in ("prints", "returns")] == [0, 1]


def test_a_python_dict_that_is_listed_or_printed_keeps_its_order(grader):
    assignment = grader.assignment(
        ">>> f()\n{2: 0, 1: 0}\n>>> print(f())\n{2: 0, 1: 0}\n>>> list(f())\n[2, 1]\n"
        ">>> print(set(f()))\n{2, 1}\n")
    results = grader.grade(assignment, {"s": "f = lambda: {1: 0, 2: 0}"}, file="m.py")
    assert [check["verdict"] == "passed" for check in results.checks("s", "f")] == [
        True, False, False, True]


def test_numpys_values_are_the_plain_ones(grader):
    pytest.importorskip("numpy")
    assignment = grader.assignment(
        ">>> import numpy\n>>> f(True)\nTrue\n>>> f(3.0)\n3\n>>> f(3) == 3\nTrue\n>>> g()\n12.4\n")
    code = """
        import numpy as np
        f = lambda x: np.array([x])[0]
        g = lambda: np.float32(7.3) + np.float32(5.1) + np.float32(1e-6)
        """
    assert marks_in_python(grader, assignment, "--python", sys.executable, s=code) == {"s": 2}


def test_a_parts_tolerance_overrules_the_default(grader):
    assignment = grader.assignment(
        ">>> f()\n0.3\n>>> f() == 0.3\nTrue\n", parts={"f": {"tolerance": {"absolute": 0}}})
    assert marks_in_python(grader, assignment, s="f = lambda: .1 + .2") == {"s": 0}


AVERAGE = "input()\nv = [float(x) for x in input().split()]\ns = 0\nfor x in {}: s += x\nprint({})"


@pytest.fixture(scope="module")
def averages(tmp_path_factory, cache_home):
    grader = Grader(tmp_path_factory.mktemp("averages"), cache_home)
    trials = {"tie": ("4\n7.5 1.3 4.0 0.3", "3.28"), "padded": ("2\n1 2", "1.50"),
              "thirds": ("3\n0 1 1", "0.67"), "long": ("2\n0.1 0.2", "0.15")}
    for name, (numbers, answer) in trials.items():
        write(grader.folder / "m" / f"{name}.in", numbers + "\n")
        write(grader.folder / "m" / f"{name}.out", f"mean={answer}\n")
    grader.run("import", "m", "-o", "assignment")
    return grader.grade("assignment", {
        "backwards": AVERAGE.format("v[::-1]", "f'mean={s / len(v):.2f}'"),
        "truncates": AVERAGE.format("v", "f'mean={int(s / len(v) * 100) / 100:.2f}'"),
        "unformatted": AVERAGE.format("v", "f'mean={s / len(v)}'"),
        "in_doubt": AVERAGE.format("v", "f'mean={s / len(v):.2f}'.replace('67', '66')"),
        "library": "import uninstalled_library",
    }, file="m.py")


@pytest.mark.parametrize("student, failed", [
    ("backwards", {}),
    ("truncates", {"tie.in": "wrong_answer", "thirds.in": "wrong_answer"}),
    ("unformatted", dict.fromkeys(["tie.in", "padded.in", "thirds.in"], "wrong_answer")),
    ("in_doubt", {"thirds.in": "pending"}),
    ("library", dict.fromkeys(["tie.in", "padded.in", "thirds.in", "long.in"], "pending")),
])
def test_a_program_may_round_a_tie_either_way(averages, student, failed):
    assert {check["call"]: check["verdict"] for check in averages.checks(student, "m")
            if check["verdict"] != "passed"} == failed


def test_a_cpp_program_may_round_a_tie_or_use_a_float(grader):
    cases = {"tie": ("7.5 1.3 4.0 0.3\n", "3.28\n"), "long": ("0.1 0.2 0.3 0.2\n", "0.2\n")}
    grader.run("import", programs.trials(grader.folder / "m", cases), "-o", "assignment")
    code = """
        #include <cstdio>
        #include <iostream>
        int main() {
          REAL a, b, c, d;
          std::cin >> a >> b >> c >> d;
          printf(a > 1 ? "%.2f" : "%.9g", (d + c + b + a) / 4);
        }"""
    results = grader.grade(
        "assignment", {kind: code.replace("REAL", kind) for kind in ("double", "float")})
    assert programs.verdicts(results) == {"double": "passed", "float": "passed"}
