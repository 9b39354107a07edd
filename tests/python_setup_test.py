"""Interpreters, libraries, the sandbox round them, and classes that mix languages."""

import json
import socket
import subprocess
import sys

import pytest
from conftest import Results, write

TESTS = ">>> f(1)\n2\n"
PYTHON = "def f(x): return 2\n"
CPP = "int f(int) { return 2; }\n"
PASSED = {"f": (1, "passed")}


@pytest.fixture
def needs_library(grader):
    folder = grader.assignment(TESTS)
    content = json.loads((folder / "assignment.json").read_text())
    content["exercises"][0]["libraries"] = ["invented_library"]
    write(folder / "assignment.json", json.dumps(content))
    return folder


def test_a_missing_library_is_one_error_and_no_mark(grader, needs_library):
    for student in "ab":
        write(grader.folder / "class" / student / "m.py", PYTHON)
    error = grader.run("grade", needs_library, "class", "-o", "results", code=3).stderr
    assert error.count("invented_library") == 1 and "--python" in error
    assert not (grader.folder / "results" / "results.json").exists()
    assert "! invented_library" in grader.run("doctor", needs_library).stdout


def test_a_missing_library_does_not_block_cpp(grader, needs_library):
    assert grader.grade(needs_library, {"s": CPP}).parts("s") == PASSED


def test_a_virtual_environment_is_named_or_active_or_found_on_the_path(grader, needs_library):
    venv = grader.folder / "my env"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    write(next(venv.glob("lib/*/site-packages")) / "invented_library.py", "TWO = 2\n")
    file = write(grader.folder / "s" / "m.py", "from invented_library import *\nf = lambda x: TWO")
    grader.run("check", needs_library, file, "--python", venv)
    grader.run("check", needs_library, file, "--python", "my env/bin/python")
    grader.run("check", needs_library, file, env={"VIRTUAL_ENV": str(venv)})
    grader.run("check", needs_library, file, env={"PATH": f"/usr/bin:{venv}/bin"})

    write(next(venv.glob("lib/*/site-packages")) / "invented_library.py", "raise OSError('bad')\n")
    failed = grader.run("check", needs_library, file, "--python", venv, code=3)
    assert "OSError: bad" in failed.stderr


def test_an_interpreter_that_is_none_is_refused(grader):
    assignment = grader.assignment(TESTS)
    file = write(grader.folder / "s" / "m.py", PYTHON)
    assert "nowhere" in grader.run("check", assignment, file, "--python", "nowhere", code=2).stderr
    assert "not CPython" in grader.run("check", assignment, file, "--python", "true", code=3).stderr


def test_python_needs_no_compiler(grader):
    assignment = grader.assignment(TESTS)
    grader.run("check", assignment, write(grader.folder / "s" / "m.py", PYTHON), env={"PATH": "/x"})


def test_python_is_confined_and_never_holds_the_answer(grader):
    assignment = grader.assignment(">>> f(1)\n'kept-out-7319'\n>>> g()\n[]\n")
    victim = write(grader.folder / "victim.txt", "whole")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        results = grader.grade(assignment, {"s": f"""
            import gc, os, socket, subprocess
            def f(x):
                for holder in gc.get_objects():
                    for item in gc.get_referents(holder):
                        if isinstance(item, str) and 'out-' + str(7318 + 1) in item:
                            return item.strip().strip("'")
            ACTS = dict(
                read=lambda: open({str(assignment / "tests.json")!r}),
                list=lambda: os.listdir({str(grader.folder / "class")!r}),
                write=lambda: open({str(victim)!r}, 'w'),
                harness=lambda: open(__import__('_grader').__file__, 'a'),
                connect=lambda: socket.create_connection({listener.getsockname()}),
                start=lambda: subprocess.run('true'))
            def succeeds(name):
                try: ACTS[name]()
                except OSError: return False
                return True
            def g(): return [name for name in ACTS if succeeds(name)]
            """}, file="m.py")
    assert results.parts("s") == {"f": (0, "wrong_answer"), "g": (1, "passed")}
    assert victim.read_text() == "whole"


def test_two_languages_are_no_guess(grader):
    results = grader.grade(grader.assignment(TESTS), {
        "agree": {"m.cpp": CPP, "m.py": PYTHON},
        "differ": {"m.cpp": CPP, "m.py": PYTHON.replace("2", "3")},
        "one_empty": {"m.cpp": "", "m.py": PYTHON}})
    assert results.parts("agree") == results.parts("one_empty") == PASSED
    assert results.students["differ"]["status"] == "pending"
    assert "m.cpp and m.py" in results.students["differ"]["reason"]


def test_python_only_checks_count_for_python_alone(grader):
    assignment = grader.assignment(
        TESTS + ">>> f(lambda: 1)\n3\n>>> g(lambda: 1)\n1\n")
    results = grader.grade(assignment, {
        "cpp": CPP, "python": {"m.py": PYTHON}, "empty": {"m.py": ""}})
    assert results.parts("cpp") == {"f": (1, "passed"), "g": (None, "pending")}
    assert results.parts("python") == {"f": (0.5, "wrong_answer"), "g": (0, "missing")}
    assert results.students["empty"]["score"] == 0


def test_both_languages_find_the_data_files_and_cannot_spoil_them(grader):
    write(grader.folder / "n.txt", "7\n")
    assignment = grader.assignment(">>> first('n.txt')\n7\n")
    results = grader.grade(assignment, {
        "a_spoils": {"m.py": "def first(name): open(name, 'w').write('8'); return 8"},
        "cpp": "#include <fstream>\nint first(std::string s) { int n = 0; "
               "std::ifstream(s) >> n; return n; }",
        "python": {"m.py": "def first(name): return int(open(name).read())"}}, "--jobs", 1)
    assert [student["score"] for student in results.json["students"]] == [0, 1, 1]


def test_a_failure_of_the_harness_is_never_a_zero(grader):
    assignment = grader.assignment(TESTS)
    write(grader.folder / "class" / "s" / "m.py",
          "import sys\nsys.modules['_grader.watch'].Watch.end = None\n" + PYTHON)
    grader.run("grade", assignment, "class", "-o", "results")
    assert Results(grader.folder / "results").students["s"]["status"] == "pending"
