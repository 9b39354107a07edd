"""Results that a release wrote open whole in this version.

released/0.1.0 has an assignment and its results, as that version left them after importing,
grading, regrading and one override. Never edit them: add a folder for each later release.
The students are invented.
"""

import json
import shutil

import pytest
from conftest import ROOT, write
from lms import Moodle
from regrading import Course

RELEASED = ROOT / "tests" / "released" / "0.1.0"
RIGHT = "int twice(int n) { return 2 * n; }\nint half(int n) { return n / 2; }\n"
CLASS = {
    "11/m.cpp": RIGHT.replace("2 * n", "n * n"),
    "12/m.cpp": RIGHT.replace("n / 2", "n /"),
    "13/m.py": "def twice(n):\n    return 2 * n\n\n\ndef half(n):\n    return n - 2\n",
    "14/a/m.cpp": RIGHT,
    "14/b/m.cpp": RIGHT.replace("2 * n", "n + n"),
}
PEOPLE = {11: "Núria Puig", 12: "Marc Vidal", 13: "Laia Roca", 14: "Pau Mas", 15: "Eva Pla"}
MARKS = {"11": 1.75, "12": 1, "13": 1.5, "14": None, "15": None}
SENTENCES = {"doubts", "hints", "message", "notes", "rescues"}


@pytest.fixture
def course(tmp_path, cache_home):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    Moodle(PEOPLE).download(tmp_path / "sheet.csv")
    return Course(tmp_path, cache_home)


def assert_holds(new, old):
    """Keys may be added, and sentences reworded."""
    if isinstance(old, dict):
        for key, value in old.items():
            if key in SENTENCES or (key == "reason" and "status" in old):
                assert bool(new[key]) == bool(value)
            else:
                assert_holds(new[key], value)
    elif isinstance(old, list):
        assert len(new) == len(old)
        for pair in zip(new, old):
            assert_holds(*pair)
    else:
        assert new == old


def test_explain_has_the_evidence_the_override_and_the_earlier_mark(course):
    said = course.explain("Núria", "--replay", "--assignment", "exam").stdout
    for fact in ["11 (Núria Puig): 1.75 of 2", "Right idea, wrong operator", "twice(3)",
                 "The tests are the same", "The replay agrees"]:
        assert fact in said
    assert "Before the last regrade that moved it: absent" in course.explain("13").stdout
    assert course.marks() == MARKS


def test_export_gives_the_marks(course):
    course.run("export", "results", "--to", "moodle", "--sheet", "sheet.csv", "-o", "marks.csv")
    moodle = Moodle(PEOPLE)
    moodle.upload(course.folder / "marks.csv")
    assert moodle.grades == {11: 8.75, 12: 5, 13: 7.5}


def test_an_override_writes_every_file_again_with_nothing_lost(course):
    before = course.contents()
    course.override("12", "half", 0.5)
    assert course.marks() == {**MARKS, "12": 1.5}
    course.run("override", "results", "12", "half", "--remove")
    after = course.contents()
    assert after.keys() >= before.keys()
    for name, old in before.items():
        if name.endswith(".json"):
            assert_holds(json.loads(after[name]), json.loads(old))
        elif name == "overrides.csv":  # Its title gains a version.
            assert after[name].splitlines()[1:] == old.splitlines()[1:]
        elif name.endswith(".csv"):
            assert after[name] == old


@pytest.mark.parametrize("handed_in", [CLASS, {"11/m.cpp": CLASS["11/m.cpp"]}],
                         ids=["from the submissions", "from the copies"])
def test_a_regrade_moves_nobody_and_keeps_the_override(course, handed_in):
    before = course.results.json
    for name, source in handed_in.items():
        write(course.folder / "class" / name, source)
    said = course.grade("--roster", "sheet.csv").stdout
    assert "Marks that moved: 0" in said and "With 1.5 or more: 2" in said
    assert_holds(course.results.json, before)


def test_a_missing_file_removes_no_override(course):
    course.overrides.unlink()
    assert "twice stays overridden with 0.75" in course.explain("11").stderr
    assert course.marks() == MARKS and "Right idea" in course.overrides.read_text()


def test_the_released_file_is_current_until_there_is_a_newer_one(course):
    released = course.overrides.read_text()
    write(course.overrides, "".join(released.splitlines(keepends=True)[:2]))
    assert "(Right idea, wrong operator) is removed" in course.explain("11").stderr
    course.override("12", "half", 0.5)
    write(course.overrides, released)
    course.explain("11")
    assert course.marks() == {**MARKS, "11": 1.33, "12": 1.5}


def test_a_damaged_ledger_is_rebuilt_with_everyone_and_their_overrides(course):
    write(course.folder / "results" / "evidence" / "ledger.json", "")
    course.overrides.unlink()
    write(course.folder / "class" / "11" / "m.cpp", CLASS["11/m.cpp"])
    assert "Marks that moved: 0" in course.grade().stdout
    assert course.marks() == MARKS


def test_a_mark_that_this_version_would_change_stands_until_a_regrade_says_why(course):
    file = course.folder / "results" / "evidence" / "ledger.json"
    ledger = json.loads(file.read_text())
    ledger["kept"]["students"][2]["run"]["tallies"][1]["share"] = "0"  # As if it was stricter.
    write(file, json.dumps(ledger))
    course.override("12", "half", 0.5)
    course.run("export", "results", "--to", "junit", "-o", "report.xml")
    assert course.marks()["13"] == 1
    write(course.folder / "class" / "13" / "m.py", CLASS["13/m.py"])
    said = course.grade("--roster", "sheet.csv").stdout
    assert "Marks that moved: 1" in said and course.marks()["13"] == 1.5
    assert "half 0 → 0.5: the compiler, the interpreter or the grader changed" in said
