"""What goes wrong with the machine or the assignment is never a student's zero."""

import json
import os
import resource
import signal
import subprocess

import pytest
from conftest import BINARY, Results, needs_ordinary_memory, write
from processes import eventually, processes_of, start, waiting_files

TWICE = "int twice(int n) { return 2 * n; }"
COUNT_UP = """
    #include "generator.hpp"
    Generator<int> count_up(int n) { while (true) co_yield n++; }
"""


@pytest.mark.parametrize("limit, option", [
    pytest.param(resource.RLIMIT_DATA, "-d", marks=needs_ordinary_memory),
    (resource.RLIMIT_FSIZE, "-f")])
def test_a_ulimit_that_starves_the_compiler_is_a_fault_and_is_not_remembered(grader, limit, option):
    exam = grader.assignment(">>> twice(2)\n4\n")
    grader.run("check", exam, write(grader.folder / "m.cpp", TWICE))  # The self-test has passed.
    write(grader.folder / "class" / "a" / "m.cpp", f"{TWICE}  // {option}")
    starved = subprocess.run(
        [BINARY, "grade", exam, "class", "-o", "results", "-j", "1"], cwd=grader.folder,
        env=grader.env, preexec_fn=lambda: resource.setrlimit(limit, (200 << 20, 200 << 20)))

    student = Results(grader.folder / "results").students["a"]
    assert (starved.returncode, student["status"], student["score"]) == (3, "not_graded", None)
    assert f"ulimit {option}" in student["reason"]
    assert grader.grade(exam, {}).students["a"]["score"] == 1


def test_a_given_header_that_does_not_compile_is_the_teachers_to_mend(grader):
    exam = grader.assignment(">>> it = count_up(3)\n>>> next(it)\n3\n")
    before = grader.grade(exam, {"a": COUNT_UP}).json
    header = exam / "given" / "generator.hpp"
    write(header, header.read_text() + "oops\n")

    complaint = grader.run("grade", exam, "class", "-o", "results", code=2).stderr
    assert "generator.hpp" in complaint and "oops" in complaint
    assert Results(grader.folder / "results").json == before


def test_an_interface_that_does_not_fit_the_examples_is_the_teachers_to_mend(grader):
    exam = grader.assignment(">>> twice(2)\n4\n")
    file = exam / "assignment.json"
    content = json.loads(file.read_text())
    content["exercises"][0]["interface"] = ["twice(n: str) -> int"]
    write(file, json.dumps(content))
    write(grader.folder / "class" / "a" / "m.cpp", TWICE)

    complaint = grader.run("grade", exam, "class", "-o", "results", code=2).stderr
    assert "tests.txt:1:" in complaint and "twice" in complaint


def test_absent_misnamed_and_zero_stay_distinct(grader):
    exam = grader.assignment(">>> twice(2)\n4\n")
    results = grader.grade(exam, {"absent": {}, "nested": {"work/m.cpp": TWICE}, "zero": "\n"})
    assert {name: (s["status"], s["score"]) for name, s in results.students.items()} == {
        "absent": ("absent", None), "nested": ("graded", 1), "zero": ("graded", 0)}
    assert results.record("nested")["exercises"][0]["file"] == "work/m.cpp"


def test_a_program_that_something_else_kills_is_run_again(grader):
    exam = grader.assignment(">>> twice(2)\n4\n", limits={"cpu_seconds": 20})
    write(grader.folder / "class" / "a" / "m.cpp", """
        #include <unistd.h>
        #include <cstdio>
        int twice(int n) { std::fopen("waiting", "w"); sleep(3); return 2 * n; }
    """)
    with start(grader, "grade", exam, "class", "-o", "results") as grading:
        assert eventually(lambda: waiting_files(grader.folder))
        (mark,) = waiting_files(grader.folder)
        (program,) = [pid for pid in processes_of(mark.parent)
                      if os.readlink(f"/proc/{pid}/exe").endswith("/program")]
        os.kill(program, signal.SIGKILL)
    assert grading.returncode == 0
    assert Results(grader.folder / "results").students["a"]["score"] == 1


def test_an_exception_derived_from_the_right_one_is_right(grader):
    exam = grader.assignment("""
        >>> root(4)
        2
        >>> root(-1)
        Traceback (most recent call last):
        ValueError: negative
    """)
    source = """
        #include <stdexcept>
        struct Negative : std::BASE { Negative() : std::BASE("negative") {} };
        int root(int n) { if (n < 0) throw Negative(); return n / 2; }
    """
    results = grader.grade(exam, {
        base: source.replace("BASE", base) for base in ("invalid_argument", "out_of_range")})
    assert [student["score"] for student in results.students.values()] == [1, 0.5]
