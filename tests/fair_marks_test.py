"""A fault costs only the parts whose own code reaches it, and a right answer counts as right."""

import pytest

from conftest import Grader

FULL = (1, "passed")


def new_grader(tmp_path_factory, cache_home):
    return Grader(tmp_path_factory.mktemp("class"), cache_home)


def verdicts(results, student, part):
    return [check["verdict"] for check in results.checks(student, part)]


DECK_TESTS = """
    >>> deck(3)
    [3, 2, 1]
    >>> xs = deck(4)
    >>> drop(xs, 9)
    Traceback (most recent call last):
    ValueError: too many
    >>> total(xs)
    10
    >>> ys = [1, 2]
    >>> order(ys)
    >>> total(ys)
    3
    >>> zs = deck(2)
    >>> order(zs)
    >>> zs
    [1, 2]
    >>> triangle(3)
    6
    >>> total(deck(2))  # grader: part=triangle
    3
    >>> ws = deck(2)
    >>> top(ws)
    2
    >>> total(ws)  # grader: part=top
    3
    >>> size(evens(4))
    2
    >>> evens(2)
    {0}
    >>> size(evens(6))  # grader: part=evens
    3
    >>> enrol(7)
    True
    >>> enrol(7)
    False
    >>> set_step(5)
    >>> stepped(1)
    6
    >>> ticket = issue()
    >>> is_valid(ticket)
    True
    >>> issue()
    2
"""

DECK = {
    "deck": "vector<int> deck(int n) { vector<int> v; while (n) v.push_back(n--); return v; }",
    "drop": """void drop(vector<int>& xs, size_t n) {
                 if (n > xs.size()) throw invalid_argument("too many");
                 xs.resize(xs.size() - n);
               }""",
    "total": "int total(vector<int> xs) { int sum = 0; for (int x : xs) sum += x; return sum; }",
    "order": "void order(vector<int>& xs) { sort(xs.begin(), xs.end()); }",
    "triangle": "int triangle(int n) { return n * (n + 1) / 2; }",
    "top": "int top(vector<int> xs) { return xs[0]; }",
    "evens": "set<int> evens(int n) { set<int> s; while (n) s.insert(n -= 2); return s; }",
    "size": "int size(set<int> s) { return s.size(); }",
    "globals": """set<int> enrolled;
                  bool enrol(int id) { return enrolled.insert(id).second; }
                  int step = 0, issued = 0;
                  void set_step(int n) { step = n; }
                  int stepped(int n) { return n + step; }
                  int issue() { return ++issued; }
                  bool is_valid(int ticket) { return ticket <= issued; }""",
}


def deck_source(**changes):
    headers = "".join(f"#include <{name}>\n" for name in
                      ("algorithm", "set", "stdexcept", "unordered_set", "vector"))
    return headers + "using namespace std;\n" + "\n".join({**DECK, **changes}.values())


def without_deck(verdict):
    """`triangle` has a tagged check that never calls it, so there the student's own deck runs."""
    return {"deck": (0, verdict), "triangle": (0.5, verdict)}


# Each student's departures from the reference, and the parts that do not get full marks.
DECK_CLASS = {
    "reference": ({}, {}),
    "wrong_builder": (
        {"deck": "vector<int> deck(int) { return {}; }"}, without_deck("wrong_answer")),
    "missing_builder": ({"deck": ""}, without_deck("missing")),
    "crashing_builder": (
        {"deck": "vector<int> deck(int) { abort(); }"}, without_deck("runtime_error")),
    "uncompilable_builder": (
        {"deck": "vector<int> deck(int) { return nothing; }"}, without_deck("compile_error")),
    "calls_own_wrong_function": (
        {"deck": "vector<int> deck(int n) { return vector<int>(n, 1); }",
         "triangle": "int triangle(int n) { return total(deck(n)); }"},
        {"deck": (0, "wrong_answer"), "triangle": (0, "wrong_answer")}),
    "missing_changer_that_had_nothing_to_change": ({"order": ""}, {"order": (0, "missing")}),
    "spoils_input_instead_of_throwing": (
        {"drop": "void drop(vector<int>& xs, int) { xs.clear(); }"}, {"drop": (0, "wrong_answer")}),
    "missing_function_with_tagged_check": ({"top": ""}, {"top": (0, "missing")}),
    "own_set_in_another_order": (
        {"evens": """unordered_set<int> evens(int n) {
                       unordered_set<int> s; for (int i = 0; i < n; i += 2) s.insert(i); return s;
                     }""",
         "size": "int size(set<int>) { return -1; }"},
        {"size": (0, "wrong_answer")}),
}


@pytest.fixture(scope="module")
def deck_results(shared_grader):
    # A tag makes its part cover what the check calls, which the teacher then takes back.
    shared_grader.assignment(
        DECK_TESTS, "--declare", "drop(xs: inout list[int], n: int) -> None",
        parts={name: {"covers": [name]} for name in ("triangle", "top", "evens")})
    assignment = shared_grader.assignment(DECK_TESTS, reference=deck_source())
    students = {name: deck_source(**changes) for name, (changes, _) in DECK_CLASS.items()}
    return shared_grader.grade(assignment, {**students, "nothing": "int unrelated;"})


@pytest.mark.parametrize("student", DECK_CLASS)
def test_a_fault_costs_only_the_parts_that_reach_it(deck_results, student):
    lost = {name: mark for name, mark in deck_results.parts(student).items() if mark != FULL}
    assert lost == DECK_CLASS[student][1]


def test_stand_ins_alone_earn_nothing(deck_results):
    assert deck_results.students["nothing"]["score"] == 0


STATE_TESTS = """
    >>> xs = make(0)
    >>> len(xs) >= 0
    True
    >>> make(1)
    [0]
    >>> n = loud(1)
    one
    >>> n
    1
    >>> loud(2)
    two
    2
    >>> c = Counter(10)
    >>> c.add(1)
    11
    >>> c.risk(0)
    0
    >>> c.add(1)
    12
    >>> c.risk(1)
    1
    >>> c.add(1)
    13
    >>> g = upward(5)
    >>> next(g)
    5
    >>> next(upward(-1))
    -1
    >>> next(g)
    6
    >>> tally(1)
    1
    >>> tally(0)
    1
    >>> tally(1)
    2
    >>> stack = [1, 2, 3]
    >>> pop(stack, 1)
    3
    >>> pop(stack, 0)
    2
    >>> pop(stack, 1)
    2
"""

STATE = """
    #include <cstdlib>
    #include <iostream>
    #include <vector>
    #include "generator.hpp"
    std::vector<int> make(int n) { if (n == 0) throw 0; return std::vector<int>(n); }
    int loud(int n) { std::cout << "two\\n"; return n; }
    struct Counter {
      int n;
      Counter(int start) : n(start) {}
      int add(int k) { return n += k; }
      int risk(int hang) { while (hang) {} std::abort(); }
    };
    Generator<int> upward(int n) { if (n < 0) std::abort(); while (true) co_yield n++; }
    int tally(int n) { static int sum = 0; if (n == 0) std::abort(); return sum += n; }
    int pop(std::vector<int>& xs, int count) {
      if (count == 0) std::abort();
      const int last = xs.back();
      xs.pop_back();
      return last;
    }
"""


@pytest.fixture(scope="module")
def state_results(tmp_path_factory, cache_home):
    grader = new_grader(tmp_path_factory, cache_home)
    assignment = grader.assignment(STATE_TESTS, limits={"cpu_seconds": 0.3})
    return grader.grade(assignment, {"ada": STATE})


def test_a_check_that_needs_a_failed_set_up_fails_and_names_it(state_results):
    needy, independent = state_results.checks("ada", "make")
    assert (needy["verdict"], independent["verdict"]) == ("runtime_error", "passed")
    assert needy["failed_step"]["call"] == "xs = make(0)"


def test_a_check_that_uses_the_result_of_a_failed_check_fails(state_results):
    assert verdicts(state_results, "ada", "loud") == ["wrong_answer", "wrong_answer", "passed"]


@pytest.mark.parametrize("part, expected", [
    ("Counter", ["passed", "runtime_error", "passed", "time_limit", "passed"]),
    ("upward", ["passed", "runtime_error", "passed"]),
    ("tally", ["passed", "runtime_error", "passed"]),
    ("pop", ["passed", "runtime_error", "passed"]),
])
def test_state_is_rebuilt_after_a_crash_or_a_hang(state_results, part, expected):
    assert verdicts(state_results, "ada", part) == expected


ABSOLUTE, RELATIVE = {"absolute": 0.01}, {"relative": 0.01}

# The example's end, its expected output, the tolerance, the result in C++, and whether it passes.
FLOATS = {
    "exact_if_asked": ("", "0.3", {"absolute": 0}, "0.1 + 0.2", False),
    "rounding_error": ("", "0.3", {"absolute": 1e-9}, "0.1 + 0.2", True),
    "within_absolute": ("", "1000.0", ABSOLUTE, "1000.005", True),
    "beyond_absolute": ("", "1000.0", ABSOLUTE, "1000.02", False),
    "within_relative": ("", "1000.0", RELATIVE, "1005.0", True),
    "beyond_relative": ("", "0.001", RELATIVE, "0.002", False),
    "within_either": ("", "0.001", ABSOLUTE | RELATIVE, "0.002", True),
    "in_list": ("", "[0.3, 1.0]", ABSOLUTE, "vector{0.1 + 0.2, 1.001}", True),
    "beyond_in_list": ("", "[0.3, 1.0]", ABSOLUTE, "vector{0.3, 1.1}", False),
    "in_dict": ("", "{1: (2, 0.3)}", ABSOLUTE, "map<int, pair<int, double>>{{1, {2, .301}}}", True),
    "in_comparison": (" == [0.3]", "True", ABSOLUTE, "vector{0.301}", True),
    "beyond_in_comparison": (" == [0.3]", "True", ABSOLUTE, "vector{0.4}", False),
    "not_a_number": ("", "1.5", ABSOLUTE | RELATIVE, "double(NAN)", False),
    "not_a_number_in_comparison": (" == 1.5", "True", ABSOLUTE, "double(NAN)", False),
    "infinite": ("", "1.5", RELATIVE, "double(INFINITY)", False),
}

# The expected traceback's last line, what the C++ does, and the verdict.
EXCEPTIONS = {
    "counterpart": ("ValueError: empty", 'throw invalid_argument("empty");', "passed"),
    "own_class": ("Empty: none", 'throw Empty("none");', "passed"),
    "other_message": ("ValueError: empty", 'throw invalid_argument("full");', "wrong_answer"),
    "other_type": ("ValueError: empty", 'throw out_of_range("empty");', "wrong_answer"),
    "no_exception": ("ValueError: empty", "", "wrong_answer"),
    "only_prints_it": ("ValueError: empty", 'puts("ValueError: empty");', "wrong_answer"),
    "crashes_instead": ("ValueError: empty", "abort();", "runtime_error"),
}

ANSWER_TESTS = """
>>> any_message()  # doctest: +IGNORE_EXCEPTION_DETAIL
Traceback (most recent call last):
IndexError: list index out of range
>>> unexpected()
1
>>> xs = [1, 2]
>>> half_done(xs)
Traceback (most recent call last):
ValueError: no
>>> xs
[1, 2]
"""

ANSWERS = """
#include <cmath>
#include <cstdio>
#include <map>
#include <stdexcept>
#include <vector>
using namespace std;
struct Empty : runtime_error { using runtime_error::runtime_error; };
int any_message() { return vector<int>().at(1); }
int unexpected() { throw invalid_argument("surprise"); }
void half_done(vector<int>& xs) { xs.pop_back(); throw invalid_argument("no"); }
"""


@pytest.fixture(scope="module")
def answer_results(tmp_path_factory, cache_home):
    tests, code, parts = ANSWER_TESTS, ANSWERS, {}
    for name, (comparison, want, tolerance, result, _) in FLOATS.items():
        tests += f">>> {name}(){comparison}\n{want}\n"
        code += f"auto {name}() {{ return {result}; }}\n"
        parts[name] = {"tolerance": tolerance} if tolerance else {}
    for name, (last_line, body, _) in EXCEPTIONS.items():
        tests += f">>> {name}()\nTraceback (most recent call last):\n{last_line}\n"
        code += f"void {name}() {{ {body} }}\n"
    grader = new_grader(tmp_path_factory, cache_home)
    return grader.grade(grader.assignment(tests, parts=parts), {"ada": code})


@pytest.mark.parametrize("part", FLOATS)
def test_tolerance(answer_results, part):
    assert answer_results.parts("ada")[part] == (FULL if FLOATS[part][-1] else (0, "wrong_answer"))


@pytest.mark.parametrize("part", EXCEPTIONS)
def test_expected_exception(answer_results, part):
    assert verdicts(answer_results, "ada", part) == [EXCEPTIONS[part][-1]]


def test_a_test_may_leave_the_message_open(answer_results):
    assert answer_results.parts("ada")["any_message"] == FULL


def test_an_unexpected_exception_is_a_runtime_error_that_shows_its_message(answer_results):
    [check] = answer_results.checks("ada", "unexpected")
    assert check["verdict"] == "runtime_error"
    assert "std::invalid_argument: surprise" in check["message"]


def test_what_a_call_changed_before_it_threw_stays_changed(answer_results):
    throws, afterwards = answer_results.checks("ada", "half_done")
    assert (throws["verdict"], afterwards["got"]) == ("passed", "[1]\n")
