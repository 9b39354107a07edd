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
