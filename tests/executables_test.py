"""An executable handed in without its source is run as it is, and nothing it says is trusted."""

import json
import re
import shutil
from pathlib import Path

import pytest

from conftest import ROOT, write

FULL = (1, "passed")

TESTS = """
    >>> total([1, 2, 3])
    6
    >>> xs = [7]
    >>> grow(xs)
    >>> xs
    [7, 1]
"""

SOURCE = """
    #include <vector>
    int total(std::vector<int> xs) { int sum = 0; for (int x : xs) sum += x; return sum; }
    void grow(std::vector<int>& xs) { xs.push_back(xs.size()); }
"""

DOCUMENTED_SCRIPT = re.search(
    r"```python\n(.*?)```", (ROOT / "docs/reference/protocol.md").read_text(), re.DOTALL)[1]


def script_that_replies(expression):
    return f"""#!/usr/bin/python3 -S
import os
replies = os.fdopen(4, "wb")
replies.write(b'{{"protocol": 1}}\\n')
replies.flush()
for line in os.fdopen(3):
    replies.write({expression} + b"\\n")
    replies.flush()
"""


# A Python expression for the bytes of every reply, and the verdict that they earn.
BAD_REPLIES = {
    "garbage": (r"b'\xff\x00 six'", "runtime_error"),
    "bare_value": ("b'6'", "runtime_error"),
    "cut_short": ("""b'{"result": 6'""", "runtime_error"),
    "huge": ("""b'{"result": "' + b'x' * 5_000_000 + b'"}'""", "output_limit"),
    "deep": ("""b'{"result": ' + b'[' * 100_000 + b']' * 100_000 + b'}'""", "runtime_error"),
    "second_greeting": ("""b'{"protocol": 1}'""", "runtime_error"),
    "end_of_no_iterator": ("""b'{"done": true}'""", "runtime_error"),
    "pull_from_no_input": ("""b'{"pull": 0}'""", "runtime_error"),
    "change_to_no_argument": ("""b'{"result": 6, "changed": {"5": 1}}'""", "runtime_error"),
    "exception_with_that_change": ("""b'{"raised": "E", "changed": {"5": 1}}'""", "runtime_error"),
    "undeclared_class": ("""b'{"result": {"object": 0, "class": "X"}}'""", "runtime_error"),
    "flood_of_events": (r"""b'{"event": "input"}\n' * 100_000""", "output_limit"),
}

# What was handed in, and what its feedback says.
NOT_SERVERS = {
    "text_file": (b"Sorry, I ran out of time.\n", "not a program"),
    "ordinary_program": (Path(shutil.which("true")).read_bytes(), "without greeting"),
    "unknown_interpreter": (b"#!/no/such/python\n", "not a program"),
    "forbidden_interpreter": (b"#!/etc/passwd\n", "not a program"),
    "truncated_program": (Path(shutil.which("true")).read_bytes()[:40], "not a program"),
}


@pytest.fixture(scope="module")
def assignment(shared_grader):
    return shared_grader.assignment(TESTS, limits={"cpu_seconds": 5})


@pytest.fixture(scope="module")
def executable(shared_grader, assignment):
    """As it comes out of a zip: without its run bit."""
    source = write(shared_grader.folder / "m.cpp", SOURCE)
    shared_grader.run("build", assignment, source, "-o", "built")
    built = shared_grader.folder / "built" / "m"
    assert built.stat().st_mode & 0o100
    built.chmod(0o644)
    return built


@pytest.fixture(scope="module")
def results(shared_grader, assignment, executable):
    executables = {
        "built": executable.read_bytes(),
        "script": DOCUMENTED_SCRIPT,
        "script_without_grow": DOCUMENTED_SCRIPT.replace('"grow"', '"other"'),
        **{name: script_that_replies(reply) for name, (reply, _) in BAD_REPLIES.items()},
        **{name: content for name, (content, _) in NOT_SERVERS.items()},
    }
    both = {"m": executable.read_bytes(), "m.cpp": SOURCE.replace("sum = 0", "sum = 1")}
    return shared_grader.grade(assignment, {**executables, "both": both}, file="m")


@pytest.mark.parametrize("student", ["built", "script"])
def test_a_right_executable_gets_full_marks_and_a_note(results, student):
    assert results.parts(student) == {"total": FULL, "grow": FULL}
    assert "no source" in results.record(student)["exercises"][0]["notes"][0]


def test_check_runs_an_executable_with_no_compiler_and_leaves_it_alone(
        shared_grader, assignment, executable):
    done = shared_grader.run("check", assignment, executable.parent, "--json", env={"PATH": ""})
    assert [part["verdict"] for part in json.loads(done.stdout)["parts"]] == ["passed", "passed"]
    assert executable.stat().st_mode & 0o777 == 0o644


def test_source_wins_over_an_executable(results):
    assert results.parts("both") == {"total": (0, "wrong_answer"), "grow": FULL}


def test_a_function_that_a_script_lacks_costs_only_its_part(results):
    assert results.parts("script_without_grow") == {"total": FULL, "grow": (0, "missing")}


@pytest.mark.parametrize("student", BAD_REPLIES)
def test_a_bad_reply_is_the_students_failure(results, student):
    assert results.parts(student)["total"] == (0, BAD_REPLIES[student][1])
    assert results.students[student]["score"] == 0


@pytest.mark.parametrize("student", NOT_SERVERS)
def test_a_file_that_serves_no_calls_scores_nothing_and_is_told_why(results, student):
    assert results.students[student]["score"] == 0
    assert NOT_SERVERS[student][1] in results.checks(student, "total")[0]["message"]
