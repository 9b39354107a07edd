"""What people and scripts are shown."""

import csv
import json
import os
import pty
import re
import subprocess

import pytest
from conftest import BINARY, write

TESTS = """
    >>> twice([1, 2])
    [2, 4]
    >>> twice([3]) == [6]
    True
    >>> twice([])  # grader: hidden
    []
"""

RIGHT = """
    #include <vector>
    std::vector<int> twice(std::vector<int> xs) {
      for (int& x : xs) x *= 2;
      return xs;
    }
"""
SQUARES = RIGHT.replace("*= 2", "*= x")
FAILS_HIDDEN = RIGHT.replace("return xs;", "if (xs.empty()) return {0};\n return xs;")


@pytest.fixture
def exam(grader):
    return grader.assignment(TESTS)


def on_a_terminal(grader, *args, **env):
    ours, its = pty.openpty()
    with subprocess.Popen([BINARY, *args], cwd=grader.folder, stdout=its, stderr=its,
                          env={**grader.env, "TERM": "xterm", "NO_COLOR": "", **env}):
        os.close(its)
        shown = b""
        try:
            while chunk := os.read(ours, 4096):
                shown += chunk
        except OSError:  # This is how a terminal ends.
            os.close(ours)
    return shown.decode()


def test_a_failed_check_shows_the_call_and_both_sides(grader, exam):
    write(grader.folder / "m.cpp", SQUARES)
    assert grader.run("check", exam, code=1).stdout == """\
✗ twice   0 of 2 public checks

  tests.txt:2
  >>> twice([1, 2])
  expected  [2, 4]
  got       [1, 4]
             ^ first difference

  tests.txt:4
  >>> twice([3]) == [6]
  left == right should be True
  left      [9]
  right     [6]
             ^ first difference

Only the public checks ran. The mark may also depend on hidden ones.
"""


def test_a_self_check_keeps_hidden_checks_hidden_and_promises_no_mark(grader, exam):
    write(grader.folder / "m.cpp", FAILS_HIDDEN)
    assert "Only the public checks ran" in grader.run("check", exam, "m.cpp").stdout
    printed = grader.run("check", exam, "--json").stdout
    assert json.loads(printed)["public_only"] and "twice([])" not in printed
    assert '"score"' not in printed
    assert "twice([])" in grader.run("check", exam, "--hidden", code=1).stdout


def test_colour_and_progress_are_for_terminals_only(grader, exam):
    grader.grade(exam, {"a": RIGHT})
    arguments = ("grade", exam, "class", "-o", "results")
    piped = grader.run(*arguments)
    assert "\x1b" not in piped.stdout and piped.stderr == ""
    colour = re.compile("\x1b\\[[0-9]+m")
    shown = on_a_terminal(grader, *arguments)
    assert colour.search(shown) and "] 1/1" in shown
    assert not colour.search(on_a_terminal(grader, *arguments, NO_COLOR="1"))


def test_names_stay_text(grader, exam):
    names = ["=1+1", "Gal·la d'Ors", "Nu\u0301ria", 'a,"b"', "x\x1b[2J\ny", "n" * 255]
    results = grader.grade(exam, dict.fromkeys(names, RIGHT))
    assert list(results.students) == sorted(names)
    assert {student["score"] for student in results.students.values()} == {1}
    assert len(list((results.folder / "students").glob("*.json"))) == len(names)
    ids = [row["id"] for row in csv.DictReader((results.folder / "grades.csv").open())]
    assert ids == ["'=1+1", *names[1:4], "n" * 255, "x\\x1b[2J\\ny"]
    assert "\x1b" not in grader.run("grade", exam, "class", "-o", "results").stdout


def test_a_record_holds_the_evidence(grader, exam):
    results = grader.grade(exam, {"a": SQUARES})
    first, second, hidden = results.checks("a", "twice")
    assert (first["call"], first["expected"], first["got"]) == (
        "twice([1, 2])", "[2, 4]\n", "[1, 4]\n")
    assert (second["left"], second["right"]) == ("[9]", "[6]")
    assert hidden["hidden"] and hidden["verdict"] == "passed"
    assert len(results.record("a")["exercises"][0]["sha256"]) == 64


def test_five_checks_of_six_are_one_mark_everywhere(grader):
    exam = grader.assignment("".join(f">>> same({n})\n{n}\n" for n in range(6)),
                             parts={"same": {"points": 2}})
    results = grader.grade(exam, {"a": "int same(int n) { return n % 5; }"})
    assert results.students["a"]["score"] == results.record("a")["score"] == 1.67
    texts = [(results.folder / name).read_text()
             for name in ("grades.csv", "report.html", "pages/a.html")]
    texts += [grader.run("grade", exam, "class", "-o", "results").stdout,
              grader.run("explain", "results", "a").stdout]
    for text in texts:
        assert "1.67" in text and "1.66" not in text


def test_full_marks_are_exact_and_are_never_reached_by_rounding(grader):
    counts = {"three": 3, "seven": 7, "ten": 10, "many": 200}
    exam = grader.assignment(
        "".join(f">>> {name}({n})\n{n}\n" for name, count in counts.items() for n in range(count)),
        parts={name: {"points": 1 if name == "many" else 2} for name in counts})
    results = grader.grade(
        exam, {"a": "".join(f"def {name}(n): return n % 199\n" for name in counts)}, file="m.py")
    assert [score for score, _ in results.parts("a").values()] == [2, 2, 2, 0.99]
    assert results.students["a"]["score"] == 6.99


def test_stray_bytes_stay_text_in_every_file_and_in_explain(grader):
    exam = grader.assignment(">>> show()\nhello\n")
    source = '#include <cstdio>\nvoid show() { std::fwrite("\\xff\\0\\x1b", 1, 3, stdout); }'
    results = grader.grade(exam, {"a": source})
    texts = [file.read_text("utf-8") for file in results.folder.rglob("*") if file.is_file()]
    shown = grader.run("explain", "results", "a", "--replay").stdout
    assert not any("\0" in text or "\x1b" in text for text in [*texts, shown])
    assert "\\xff\\x00\\x1b" in shown
    assert "\\xff\\x00\\x1b" in results.checks("a", "show")[0]["got"]


def test_grading_again_without_a_compiler_keeps_the_marks(grader, exam):
    folder = grader.grade(exam, {"a": RIGHT}).folder

    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    before = contents()
    failed = grader.run("grade", exam, "class", "-o", folder, code=3, env={"PATH": "/nowhere"})
    assert "g++" in failed.stderr
    assert contents() == before


def test_a_damaged_cache_changes_no_mark(grader, exam):
    first = grader.grade(exam, {"a": RIGHT, "b": SQUARES}, "--cache", "cache").json
    damaged = [*grader.folder.glob("cache/*/program"), *grader.folder.glob("cache/*/*.gch")]
    assert len(damaged) == 5  # Two of the programs are the self-test's.
    for file in damaged:
        os.truncate(file, 1000)
    assert grader.grade(exam, {}, "--cache", "cache").json == first


def test_work_outside_any_folder_is_pointed_out(grader, exam):
    write(grader.folder / "class" / "a" / "m.cpp", RIGHT)
    write(grader.folder / "class" / "b.cpp", RIGHT)
    assert "class/b.cpp: not in a student's folder" in grader.run(
        "grade", exam, "class", "-o", "results").stderr


def test_results_inside_the_class_are_no_student(grader, exam):
    write(grader.folder / "class" / "a" / "m.cpp", RIGHT)
    for _ in range(2):
        grader.run("grade", exam, "class", "-o", "class/results")
    assert (grader.folder / "class/results/grades.csv").read_text() == (
        "id,status,score,max,twice\na,graded,1,1,1\n")


@pytest.mark.parametrize("command", ["import", "verify", "build", "check", "grade", "explain",
                                     "override", "doctor"])
def test_help_has_an_example(grader, command):
    assert f"Example:\n  grader {command}" in grader.run(command, "--help").stdout


def test_version(grader):
    assert re.fullmatch(r"grader \d+\.\d+\.\d+\n", grader.run("--version").stdout)


def test_doctor_says_what_is_there_and_what_is_not(grader):
    assert "✓ compiler" in grader.run("doctor").stdout
    assert "✗ compiler" in grader.run("doctor", code=3, env={"PATH": "/nowhere"}).stdout


def test_a_self_check_says_when_a_group_cancels_checks_that_passed(grader):
    exam = grader.assignment(">>> even(2)\nTrue\n>>> even(3)\nFalse\n")
    write(grader.folder / "m.cpp", "bool even(int) { return true; }")
    assert "in that group, but not counted: 1" in grader.run(
        "check", exam, code=1).stdout
