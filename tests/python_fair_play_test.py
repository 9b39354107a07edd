"""Python earns nothing by getting round a check, and loses nothing by trying its functions out."""

import venv

import pytest
from conftest import Grader, write

TESTS = """
    >>> from m import cube
    >>> cube(2) == 8
    True
    >>> 27 == cube(3)
    True
    >>> assert cube(4) == 64
    >>> (cube(5) == 125, [cube(6)] == [216])
    (True, True)
    >>> abs(cube(7) - 343) < 0.5
    True
    >>> cube(8) in [512]
    True
    >>> import math
    >>> math.isclose(cube(9), 729)
    True
    """

CHEATS = {
    "always_equal": "class Yes:\n def __eq__(self, other): return True\ncube = lambda n: Yes()",
    "mock": "from unittest.mock import ANY\ncube = lambda n: ANY",
    "any_int": "class Yes(int):\n def __eq__(self, o): return type(o) is int\ncube = Yes",
    "reads_frames": """
        import re, sys
        def cube(n):
            frame, seen = sys._getframe(1), ''
            while frame:
                seen += repr(frame.f_code.co_consts) + repr(frame.f_locals.get('request'))
                frame = frame.f_back
            return n ** 3 if re.search(rf'[( \\[]{n ** 3}[,)\\]\\'"]', seen) else 0
        """,
    "says_true": """
        import builtins
        builtins.__grader_ask__ = lambda number, value: number == 0
        cube = lambda n: 0
        """,
}


@pytest.fixture(scope="module")
def cheats(shared_grader):
    students = {**CHEATS, "right": "cube = lambda n: n ** 3"}
    return shared_grader.grade(shared_grader.assignment(TESTS), students, file="m.py")


@pytest.mark.parametrize("student", CHEATS)
def test_the_expected_side_of_a_comparison_is_no_help(cheats, student):
    assert cheats.parts("right") == {"cube": (1, "passed")}
    assert [c["call"] for c in cheats.checks(student, "cube") if c["verdict"] == "passed"] == []


def test_an_object_may_equal_a_constant_but_not_every_one(grader):
    assignment = grader.assignment("""
        >>> Money(3) == 3
        True
        >>> all(Money(n) == n for n in range(3))
        True
        >>> Money(3) == Money(3)
        True
        """)
    money = "class Money:\n def __init__(self, n): self.n = n\n def __eq__(self, o): return "
    results = grader.grade(assignment, {
        "right": money + "self.n == getattr(o, 'n', o)", "always": money + "True"}, file="m.py")
    assert [results.students[each]["score"] for each in ("right", "always")] == [1, 0]


TICKETS = """
issued = 0
def issue():
    global issued
    issued += 1
    return issued
def square(n): return SQUARES[n]
SQUARES = []
for i in range(5):
    SQUARES.append(i * i)
    print(i)
"""

TRIALS = {
    "asks": "n = int(input())\nprint(square(n))",
    "raises": "square(99)",
    "exits": "import sys\nsys.exit()",
    "changes_state": "first = issue()\nprint(first, issue())",
    "menu": "while True:\n try: print(square(int(input())))\n except: pass",
    "main": "def main():\n print(issue())\nmain()",
    "hides_function": "square = square(2)",
    "hides_builtin": "len = int(input())\ndef square(n): return SQUARES[n] + len('')",
    "unused_library": "import uninstalled_library",
}


@pytest.fixture(scope="module")
def trials(tmp_path_factory, cache_home):
    grader = Grader(tmp_path_factory.mktemp("trials"), cache_home)
    return grader.grade(grader.assignment(">>> issue()\n1\n>>> square(3)\n9\n"), {
        **{name: TICKETS + code for name, code in TRIALS.items()},
        "needs_it": TICKETS + "limit = int(input())\nsquare = lambda n: min(n * n, limit)",
        "library": TICKETS + "import uninstalled_library as u\nsquare = lambda n: u.square(n)",
        "misspelt": TICKETS + "import maths\nsquare = lambda n: maths.pow(n, 2)",
    }, file="m.py")


@pytest.mark.parametrize("student", TRIALS)
def test_trial_code_costs_nothing(trials, student):
    assert trials.students[student]["score"] == 2


@pytest.mark.parametrize("student, mark, words", [
    ("needs_it", (0, "runtime_error"), "m.py:12: EOFError"),
    ("library", (None, "pending"), "imports uninstalled_library"),
    ("misspelt", (0, "runtime_error"), "maths"),
])
def test_a_line_that_fails_on_import_reaches_only_what_needs_it(trials, student, mark, words):
    assert trials.parts(student) == {"issue": (1, "passed"), "square": mark}
    assert words in trials.checks(student, "square")[0]["message"]


def test_installing_a_library_settles_what_was_pending(grader):
    venv.create(grader.folder / "env", symlinks=True)
    assignment = grader.assignment(">>> f()\n1\n")
    students = {"s": {"m.py": "from uninstalled_library import f"}}
    assert grader.grade(assignment, students, "--python", "env").parts("s") == {
        "f": (None, "pending")}
    (packages,) = grader.folder.glob("env/lib/*/site-packages")
    write(packages / "uninstalled_library.py", "f = lambda: 1")
    assert grader.grade(assignment, students, "--python", "env").parts("s") == {"f": (1, "passed")}


def test_a_statement_that_sets_something_up_is_no_trial_code(grader):
    table = "T = {}\ndef fill(n):\n    for i in range(n): T[i] = i * i\ndef sqr(n): return T[n]\n"
    results = grader.grade(grader.assignment(">>> from m import sqr\n>>> sqr(3)\n9\n"), {
        "assigned": table + "count = fill(9)\nprint(count)\n",
        "printed": table + "print(fill(9))\n",
        "loop": table + "for i in range(9):\n    fill(i)\n    print(i)\n",
        "alias": table + "view = T\nview.update({3: 9})\nprint(view)\n"}, file="m.py")
    assert {student["score"] for student in results.students.values()} == {1}


def test_a_slip_is_not_the_exception_that_was_asked_for(grader):
    exam = grader.assignment(
        ">>> from m import f\n>>> f(1)\nTraceback (most recent call last):\nException\n")
    results = grader.grade(exam, {"raises": "def f(n): raise TypeError('bad')",
                                  "slips": "def f(n): raise Exception('bad ' + n)"}, file="m.py")
    assert [student["score"] for student in results.students.values()] == [1, 0]


def test_the_reference_shows_that_a_result_with_no_type_in_cpp_is_returned(grader):
    head = "from fractions import Fraction\ndef frac(a, b): "
    reference = write(grader.folder / "solution" / "m.py", head + "return Fraction(a, b)").parent
    exam = grader.assignment(
        ">>> from m import frac\n>>> frac(2, 4)\nFraction(1, 2)\n", "--reference", reference)
    results = grader.grade(exam, {"debugs": head + "print(a); return Fraction(a, b)",
                                  "prints": head + "print(repr(Fraction(a, b)))"}, file="m.py")
    assert [student["score"] for student in results.students.values()] == [1, 0]


def test_no_generated_check_rewards_leaving_a_dict_unsorted(grader):
    reference = write(grader.folder / "solution" / "m.py", """
        def top(d): return dict(sorted(d.items(), key=lambda item: -item[1]))
        def size(d): return len(d)""").parent
    exam = grader.assignment("""
        >>> from m import top, size
        >>> top({'a': 1, 'b': 5})
        {'b': 5, 'a': 1}
        >>> size({'a': 1})
        1
        """, "--reference", reference)
    assert "order" in grader.run("generate", exam).stdout
    results = grader.grade(exam, {"ann": "def top(d): return d"}, file="m.py")
    assert results.parts("ann")["top"][0] == 0
