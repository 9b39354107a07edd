"""What goes wrong in a Python submission costs its own part, and is explained."""

import pytest
from conftest import write

TESTS = """
    >>> from m import first, second, Box
    >>> first(1)
    1
    >>> first(2)
    2
    >>> second(1)
    2
    >>> box = Box()
    >>> box.one()
    1
    >>> box.two()
    2
    """

FIRST = "def first(x):\n    return x\n"
SECOND = 'def second(x):\n    """Adds one."""\n    return x + 1\n'
BOX = "class Box:\n    def one(self):\n        return 1\n    def two(self):\n        return 2\n"
REST = SECOND + BOX

DOES_NOT_COMPILE = {
    "colon": ("def first(x)\n    return x\n", 1),
    "bracket": ("def first(x):\n    return (x\n", 2),
    "stray_bracket": ("def first(x):\n    return x)\n", 2),
    "string": ("def first(x):\n    y = 'a\n    return x\n", 2),
    "docstring": ('def first(x):\n    """Never closed.\n    return x\n', None),
    "no_body": ("def first(x):\n", 1),
    "indent": ("def first(x):\n    y = x\n      return y\n", 3),
    "dedent": ("def first(x):\n    y = x\n  return y\n", 3),
    "fell_out": ("def first(x):\n    y = x\ny += 0\n    return y\n", 4),
    "return_at_margin": ("def first(x):\n    y = x\n\nreturn y\n", 4),
    "tabs": ("def first(x):\n\ty = x\n        return y\n", 3),
    "python2": ("def first(x):\n    print x\n    return x\n", 2),
    "late": ("def first(x):\n    break\n    return x\n", 2),
    "decorated": ("@staticmethod\ndef first(x):\n    return x +\n", 3),
    "keyword": ("deff first(x):\n    return x\n", 1),
    "text_at_margin": ('def first(x):\n    s = """\nat the margin\n"""\n    return x +\n', 5),
    "long_header": ("def first(\n    x,\n):\n    return x +\n", 4),
    "helper": ("def aid(x):\n    return x +\ndef first(x):\n    return aid(x)\n", 2),
    "caught": ("def aid(:\n    pass\ndef first(x):\n    try: aid()\n    except: return x\n", 1),
    "constant": ("TABLE = [0, 1,, 2]\ndef first(x):\n    return TABLE[x]\n", 1),
    "redefined": (FIRST + "def first(x):\n    return x +\n", 4),
    "tried_out": ("def first(x):\n    return x +\nprint(first(1))\n", 2),
}


def on_two(statement):
    return f"import os, sys, time\ndef first(x):\n if x == 2:\n  {statement}\n return x\n"


FAILS_ON_ONE_INPUT = {
    "raises": (on_two("[][0]"), "runtime_error", "m.py:4: it stopped with IndexError"),
    "exit": (on_two("exit(0)"), "runtime_error", "SystemExit"),
    "hard_exit": (on_two("os._exit(0)"), "runtime_error", "exit code 0"),
    "abort": (on_two("print(2); os.abort()"), "runtime_error", "aborted"),
    "loop": (on_two("while True: pass"), "time_limit", "CPU"),
    "sleep": (on_two("time.sleep(999)"), "time_limit", "wall"),
    "memory": (on_two("[0] * 10**9"), "memory_limit", "memory"),
    "prints": (on_two("for _ in range(10**6): print('x' * 99)"), "output_limit", "xxx"),
    "stderr": (on_two("sys.stderr.write('x' * 10**7)"), "output_limit", "printed"),
    "recursion": (on_two("first(x)"), "runtime_error", "base case"),
    "input": (on_two("input()"), "runtime_error", "keyboard"),
    "breakpoint": (on_two("breakpoint()"), "runtime_error", "m.py:4: it stopped at a breakpoint"),
    "bytes": (on_two("x = sys.stdout.buffer.write(b'\\xff\\0\\x1b')"), "wrong_answer", "\\xff"),
    "forged": (on_two("os.write(4, b'[[\\n')"), "runtime_error", "could not be understood"),
}

STUDENTS = {
    **{name: source + REST for name, (source, *_) in DOES_NOT_COMPILE.items()},
    **{name: source + REST for name, (source, *_) in FAILS_ON_ONE_INPUT.items()},
    "last": REST + "def first(x):\n    return (x",
    "misplaced": SECOND + " def first(x):\n    return x\n" + BOX,
    "two_errors": "def first(x)\n    return x\n" + SECOND.replace("+ 1", "+") + BOX,
    "method": FIRST + SECOND + BOX.replace("return 1", "return 1 +"),
    "method_misplaced": FIRST + SECOND + BOX.replace("    def two", "   def two"),
    "class_header": FIRST + SECOND + BOX.replace("Box:", "Box"),
    "unused": FIRST + "def spare(:\n    pass\n" + REST + "if __name__ = '__main__':\n    pass\n",
    "trying_out": REST + FIRST + "\nprint(first(1))\n  print(first(2))\n",
    "lacks_first": REST,
    "lacks_method": FIRST + SECOND + BOX.replace("two", "too"),
    "comment_only": "# Later.\n",
    "asks_on_import": FIRST + REST + "name = input()\n",
    "hangs_on_import": FIRST + REST + "n = 0\nwhile n < 1: n *= 2\n",
    "noisy": "print('hello')\nsys = json = t = 0\n" + FIRST + REST,
    "own_modules": {"m.py": "import doctest\nfrom json import first\n" + REST,
                    "json.py": FIRST, "doctest.py": "", "ast.py": "raise SystemExit"},
    "windows": {"m.py": ("# núvol\n" + FIRST + REST).replace("\n", "\r\n").encode("utf-16")},
}

PASSED = (1, "passed")


@pytest.fixture(scope="module")
def results(shared_grader):
    assignment = shared_grader.assignment(TESTS, limits={"cpu_seconds": 0.4})
    return shared_grader.grade(assignment, STUDENTS, file="m.py")


@pytest.mark.parametrize("student", [*DOES_NOT_COMPILE, "last", "misplaced"])
def test_a_syntax_error_costs_only_the_function_that_reaches_it(results, student):
    assert results.parts(student) == {
        "first": (0, "compile_error"), "second": PASSED, "Box": PASSED}
    _, line = DOES_NOT_COMPILE.get(student, (None, None))
    assert f"m.py:{line or ''}" in results.checks(student, "first")[0]["message"]


@pytest.mark.parametrize("student", FAILS_ON_ONE_INPUT)
def test_a_failure_on_one_input_costs_that_check(results, student):
    _, verdict, words = FAILS_ON_ONE_INPUT[student]
    assert results.parts(student) == {"first": (0.5, verdict), "second": PASSED, "Box": PASSED}
    assert words in " ".join(results.checks(student, "first")[1]["feedback"].split())


@pytest.mark.parametrize("student, first, second, box", [
    ("two_errors", (0, "compile_error"), (0, "compile_error"), PASSED),
    ("method", PASSED, PASSED, (0.5, "compile_error")),
    ("method_misplaced", PASSED, PASSED, (0.5, "compile_error")),
    ("class_header", PASSED, PASSED, (0, "compile_error")),
    ("unused", PASSED, PASSED, PASSED),
    ("trying_out", PASSED, PASSED, PASSED),
    ("lacks_first", (0, "missing"), PASSED, PASSED),
    ("lacks_method", PASSED, PASSED, (0.5, "missing")),
    ("comment_only", *[(0, "missing")] * 3),
    ("asks_on_import", PASSED, PASSED, PASSED),
    ("hangs_on_import", *[(0, "time_limit")] * 3),
    ("noisy", PASSED, PASSED, PASSED),
    ("own_modules", PASSED, PASSED, PASSED),
    ("windows", PASSED, PASSED, PASSED),
])
def test_each_part_gets_what_its_own_code_earns(results, student, first, second, box):
    assert results.parts(student) == {"first": first, "second": second, "Box": box}


def test_what_was_set_aside_is_noted_even_if_nothing_needs_it(results):
    (exercise,) = results.record("unused")["exercises"]
    places = [note.splitlines()[1].split(": ")[0] for note in exercise["notes"]]
    assert places == ["m.py:3", "m.py:13"]


def test_input_at_the_top_level_is_explained(results):
    (note,) = results.record("asks_on_import")["exercises"][0]["notes"]
    assert "m.py:11" in note and "name = input()" in note


def test_an_assignment_can_make_one_error_cost_the_file(grader):
    assignment = grader.assignment(TESTS, partial_compile=False)
    results = grader.grade(assignment, {"s": STUDENTS["colon"]}, file="m.py")
    assert set(results.parts("s").values()) == {(0, "compile_error")}


def test_code_that_hangs_everywhere_is_given_up_on(grader):
    tests = "".join(f">>> f({n})\n{n}\n" for n in range(30))
    assignment = grader.assignment(tests, limits={"cpu_seconds": 0.1})
    results = grader.grade(assignment, {"s": "def f(x):\n    while True: pass"}, file="m.py")
    assert sum("Not run" in check["message"] for check in results.checks("s", "f")) == 25


DECK = """
    >>> from m import fresh, drop, cut
    >>> fresh()
    [1, 2, 3]
    >>> deck = fresh()
    >>> drop(deck)
    >>> deck
    [1, 2]
    >>> cut(fresh(), 1)
    [2, 3, 1]
    >>> cut(deck, 1) == [2, 1]
    True
    """
FRESH = "def fresh(): return [1, 2, 3]\n"
DROP = "def drop(deck): deck.pop()\n"
CUT = "def cut(deck, n): return deck[n:] + deck[:n]\n"
DECK_IN_CPP = """
    #include <algorithm>
    #include <vector>
    using Deck = std::vector<int>;
    Deck fresh() { return {1, 2, 3}; }
    void drop(Deck& deck) { deck.pop_back(); }
    Deck cut(Deck deck, int n) { std::rotate(&deck[0], &deck[n], &deck.back() + 1); return deck; }
    """


@pytest.mark.parametrize("file, text", [("m.py", FRESH + DROP + CUT), ("m.cpp", DECK_IN_CPP)])
def test_a_function_that_builds_others_input_costs_only_its_own_part(grader, file, text):
    reference = write(grader.folder / "solution" / file, text).parent
    assignment = grader.assignment(DECK, "--reference", reference, limits={"cpu_seconds": 0.2})
    results = grader.grade(assignment, {
        "wrong": "def fresh(): return []\n" + DROP + CUT,
        "missing": DROP + CUT,
        "broken": "def fresh(: return\n" + DROP + CUT,
        "hangs": "def fresh():\n    while True: pass\n" + DROP + CUT,
        "idle_drop": FRESH + "def drop(deck): pass\n" + CUT,
        "leans_on_it": "def fresh(): return []\n" + DROP + "cut = lambda d, n: fresh()",
        "cpp": {"m.cpp": DECK_IN_CPP.replace("{1, 2, 3}", "{}")},
    }, file="m.py")
    scores = {student: [score for score, _ in results.parts(student).values()]
              for student in results.students}
    assert scores == {
        "wrong": [0, 1, 1], "missing": [0, 1, 1], "broken": [0, 1, 1], "hangs": [0, 1, 1],
        "idle_drop": [1, 0, 1], "leans_on_it": [0, 1, 0], "cpp": [0, 1, 1]}


def test_a_check_fails_with_the_step_whose_result_it_uses(grader):
    assignment = grader.assignment(">>> xs = [2, 1]\n>>> order(xs)\n>>> len(xs)\n2\n")
    results = grader.grade(assignment, {"s": "def order(xs): xs.srot()"}, file="m.py")
    assert results.parts("s") == {"order": (0, "runtime_error")}


def test_tolerance_reaches_printed_and_compared_floats_but_not_nan(grader):
    assignment = grader.assignment(
        ">>> f(0.1)\n[0.3]\n>>> f(0.1) == [0.3]\nTrue\n>>> f(0.1) != [0.4]\nTrue\n",
        parts={"f": {"tolerance": {"absolute": 1e-9}}})
    results = grader.grade(assignment, {
        "near": "f = lambda x: [x + 0.2]", "nan": "f = lambda x: [float('nan')]"}, file="m.py")
    assert results.parts("near") == {"f": PASSED}
    first, second, _ = results.checks("nan", "f")
    assert first["verdict"] == "wrong_answer"
    assert (second["left"], second["right"]) == ("[nan]", "[0.3]")


def test_functions_may_share_a_representation_that_is_not_the_references(grader):
    reference = write(grader.folder / "solution" / "m.py", """
        def make(a, b): return (a, b)
        def top(r): return r[0]
        """).parent
    assignment = grader.assignment(
        ">>> make(1, 2) == make(1, 2)\nTrue\n>>> top(make(1, 2))\n1\n", "--reference", reference,
        "--declare", "make(a: int, b: int) -> tuple[int, int]",
        "--declare", "top(r: tuple[int, int]) -> int")
    own = "def make(a, b): return {'top': a}\ndef top(r): return r['top']\n"
    assert grader.grade(assignment, {"s": own}, file="m.py").students["s"]["score"] == 2
