import os
from pathlib import Path

import pytest

from .conftest import Teacher, lines

BOTH = "from deck import deal; from game import score; "
FILES = {"deck.py": "def deal(n): return [n]", "game.py": "def score(hand): return 1"}


def write_all(teacher: Teacher, files: dict[str, str]) -> None:
    for name, text in files.items():
        teacher.write(name, text)


@pytest.mark.parametrize(
    "examples, files, options, reason",
    [
        ("score(deal(1)) => 1", {}, [], "examples only use it to build their input"),
        ("h = deal(1); score(h) => 1", {}, [], "examples only use it to build their input"),
        ("deal(1) => [1]; score([1]) => 1", {}, ["--module", "game"], "--module names game"),
        (
            "deal(1) => [1]; score([1]) => 1",
            {"solution/game.py": ""},
            ["--reference", "solution"],
            "the reference has no file of that name",
        ),
        (
            "deal(1) => [1]; score([1]) => 1\n\nSave it in game.py.",
            {"game.py": "import deck\ndef score(hand): return 1"},
            [],
            "the texts ask for game, which imports it",
        ),
        ("score(deal(1)) => 1", {}, ["--reference", "."], "examples only use it"),
    ],
)
def test_a_helper_is_told_from_the_solution_beside_it(
    teacher: Teacher, examples: str, files: dict[str, str], options: list[str], reason: str
) -> None:
    write_all(teacher, FILES | files)
    teacher.imports(lines(BOTH + examples), *options, module=None)
    assert teacher.given == ["deck.py"] and teacher.exercises == ["game"]
    assert f"deck.py is a helper, since {reason}" in teacher.summary


@pytest.mark.parametrize(
    "examples, files",
    [
        (BOTH + "deal(1) => [1]; score([1]) => 1", {}),
        (BOTH + "score(deal(1)) => 1", {"test-deck.txt": ""}),
        (BOTH + "score(deal(1)) => 1", {"deck.cpp": ""}),
        (BOTH + "score(deal(1)) => 1", {"game.py": "def score(hand): print(hand)"}),
        (BOTH + "score(deal(1)) => 1", {"deck.py": "import game\ndef deal(n): return [n]"}),
        ("import ex1, ex2; ex2.g(ex1.f()) => 1", {"ex1.py": "", "ex2.py": ""}),
        ("from utils import f; f(1) => 1", {"utils.py": "def f(n): return n"}),
        ("from queue import Line; Line().size() => 0", {"queue.py": "class Line: pass"}),
    ],
)
def test_what_may_be_a_solution_is_never_given(
    teacher: Teacher, examples: str, files: dict[str, str]
) -> None:
    write_all(teacher, FILES | files)
    teacher.imports(lines(examples), module=None)
    assert teacher.given == [] and "if it is a helper, pass it with --given" in teacher.summary


def test_given_has_the_last_word(teacher: Teacher) -> None:
    write_all(teacher, FILES | {"more/a/b.txt": "", "more/.hidden": ""})
    text = lines(BOTH + "deal(1) => [1]; score([1]) => 1")
    teacher.imports(text, "--given", "deck.py", "--given", "more", module=None)
    assert teacher.given == ["deck.py", "more/a/b.txt"] and teacher.exercises == ["game"]


@pytest.mark.parametrize(
    "path, cause", [("t.txt", "it has tests"), ("m.py", "it has the name"), ("x", "no such file")]
)
def test_given_refuses_what_students_must_not_get(teacher: Teacher, path: str, cause: str) -> None:
    teacher.write("m.py", "")
    assert f"{path}: {cause}" in teacher.fails(lines("f(1) => 1"), "--module", "m", "--given", path)


def test_helpers_bring_their_imports_and_libraries(teacher: Teacher) -> None:
    files = {
        "m.py": "import shapes",
        "shapes.py": "try: import numpy\nexcept ImportError: pass",
        "kit/__init__.py": "",
        "kit/make.py": "from .parts import wheel\nimport pygame\nSIZES = 'sizes.csv'",
        "kit/parts.py": "",
        "kit/sizes.csv": "",
        "kit/unused.py": "",
    }
    write_all(teacher, files)
    teacher.imports(lines("from kit import make; f(make.car()) => 1"))
    assert teacher.given == sorted(files.keys() - {"m.py", "kit/unused.py"})
    assert teacher.assignment["exercises"][0]["libraries"] == ["pygame"]


def test_a_solution_within_a_package_is_replaced_by_a_pointer(teacher: Teacher) -> None:
    write_all(teacher, {"course/__init__.py": "", "course/stats.py": "SECRET = 1"})
    teacher.imports(lines("from course.stats import mean; mean([1]) => 1"), module=None)
    assert teacher.exercises == ["stats"]
    assert "SECRET" not in Path("out/given/course/stats.py").read_text()


def test_the_reference_says_where_a_function_lives(teacher: Teacher) -> None:
    write_all(teacher, {"s/a.py": "def f(): pass", "s/b.py": "def g(): pass"})
    teacher.imports(lines("f() => 1; g() => 1"), "--reference", "s", module=None)
    assert teacher.cases("t")[0]["modules"] == teacher.exercises == ["a", "b"]


@pytest.mark.parametrize(
    "helper, is_folded",
    [
        ("import os\nN = 2\ndef make(n: Any): return [n] * N", True),
        ("import random\ndef make(n): return [random.Random(n).randint(1, 1)] * 2", True),
        ("import random\ndef make(n): return [random.random()]", False),
        ("seen = []\ndef make(n): seen.append(n); return seen", False),
        ("def make(n, seen=[]): seen.append(n); return seen", False),
        ("k = 0\ndef bump():\n global k\n k += 1\ndef make(n): return [k]", False),
        ("def make(n): return open('x').read()", False),
    ],
)
def test_a_helper_without_state_is_folded(teacher: Teacher, helper: str, is_folded: bool) -> None:
    teacher.write("helper.py", helper)
    check = teacher.imports(lines("from helper import *; f(make(1)) => 1"))[-1]
    assert check["part"] == "f" and ("code" in check) == is_folded
    assert ('["value", [1, 1]]' in Path("out/t.json").read_text()) == is_folded


@pytest.mark.parametrize(
    "helper, examples, part",
    [
        ("calls = []", "import helper; f(1) => 1; helper.calls => [1]", "f"),
        ("import m\ndef run(n): return m.f(n)", "from helper import run; run(1) => 1", "m"),
    ],
)
def test_student_code_may_act_through_a_helper(
    teacher: Teacher, helper: str, examples: str, part: str
) -> None:
    teacher.write("helper.py", helper)
    check = teacher.imports(lines(examples))[-1]
    assert (check["check"], check["part"]) == (True, part) and check["python_only"]


def test_data_files_are_those_that_strings_name(teacher: Teacher) -> None:
    wanted = ["a.csv", "cases/1.txt", "in/b.txt", "mixed/c.txt", "words.txt"]
    write_all(teacher, dict.fromkeys([*wanted, "other.csv", "mixed/old.py", ".env", "log.txt"], ""))
    teacher.write("m.py", "W = 'words.txt'\nopen('log.txt', 'w')\nopen('hidden.txt')")
    teacher.write("hidden.txt", lines("f('') => 1"))
    calls = ["'a.csv'", "'./in/b.txt'", "'mixed' + '/' + 'c.txt'", "f'cases/{1}.txt'", "'m.py'"]
    calls += ["'t.txt'", "'.env'", "'../t.txt'", "'out'", "'.'", repr("x" * 300)]
    steps = teacher.imports(lines("; ".join(f"f({each}) => 1" for each in calls)))
    assert teacher.given == wanted and all("code" in step for step in steps)


def test_a_file_that_the_student_must_write_is_not_given(teacher: Teacher) -> None:
    write_all(teacher, {"in.txt": "a", "copy.txt": "a"})
    teacher.imports(lines("copy('in.txt', 'copy.txt'); open('copy.txt').read() => 'a'"))
    assert teacher.given == ["in.txt"] and "copy.txt is for the student's code" in teacher.summary


def test_of_two_versions_the_newer_is_kept(teacher: Teacher) -> None:
    text, copy = lines("f('a.csv') => 1"), Path("out/given/a.csv")
    write_all(teacher, {"a.csv": "beside", str(copy): "edited"})
    os.utime("a.csv", (0, 0))
    teacher.imports(text)
    assert copy.read_text() == "edited" and "kept, since it is newer than a.csv" in teacher.errors
    os.utime(copy, (0, 0))
    teacher.imports(text)
    assert copy.read_text() == "beside"


def documented(name: str) -> str:
    return f'def {name}(n):\n    ">>> {name}(1)\\n1"\n'


@pytest.mark.parametrize(
    "other, options, is_given",
    [
        ("primes", [], False),
        ("primes", ["--given", "primes.py"], True),
        ("primes", ["--reference", "ref"], True),
        ("utils", [], True),
    ],
)
def test_doctests_of_its_own_are_a_sign_of_an_exercise(
    teacher: Teacher, other: str, options: list[str], is_given: bool
) -> None:
    write_all(teacher, {f"{other}.py": documented("prime"), "ref/twins.py": ""})
    source = f"import {other}\n{documented('twin')}"
    teacher.imports_files(teacher.write("twins.py", source), *options)
    assert bool(teacher.given) == is_given
    assert ("students do not get it" in teacher.errors) != is_given


@pytest.mark.parametrize("imported", ["{}", "checker"])
@pytest.mark.parametrize(
    "name, function, sign",
    [
        ("solution", "g", "is named like a solution"),
        ("m_solution", "g", "is named like a solution"),
        ("PrimesSol2", "g", "is named like a solution"),
        ("oracle", "f", "defines f, which is graded"),
    ],
)
def test_a_solution_that_examples_need_is_given_only_on_request(
    teacher: Teacher, imported: str, name: str, function: str, sign: str
) -> None:
    write_all(teacher, {f"{name}.py": f"def {function}(n): pass", "checker.py": f"import {name}"})
    text = lines(f"import {imported.format(name)}; f(1) => 1")
    message = teacher.fails(text, "--module", "m")
    assert message.startswith(f"{name}.py: ") and sign in message and teacher.given == []
    teacher.imports(text, "--given", f"{name}.py")
    teacher.imports(text)
    assert f"{name}.py" in teacher.given


def test_a_solution_that_only_yours_imports_is_held_back(teacher: Teacher) -> None:
    write_all(teacher, {"m.py": "import m_solution, solver", "m_solution.py": "", "solver.py": ""})
    teacher.imports(lines("f(1) => 1"))
    assert teacher.given == ["solver.py"] and "students do not get it" in teacher.errors


def test_a_solution_taken_for_an_exercise_is_reported(teacher: Teacher) -> None:
    write_all(teacher, {"solution.py": "def f(n): return n"})
    teacher.imports(lines("import m, solution; m.f(1) => 1; solution.f(1) => 1"), module=None)
    assert teacher.given == [] and "students must hand in their own" in teacher.errors
