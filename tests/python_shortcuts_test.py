"""Forking, compiling examples once and keeping a process all give what a fresh interpreter does."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import BINARY, ROOT, Results, write

FRESH = {"GRADER_FRESH_PYTHON": "1"}


def grade_both_ways(grader, assignment, *options):
    """The results, once every record has been found the same as with no shortcut."""
    for folder, env in ("results", {}), ("fresh", FRESH):
        grader.run("grade", assignment, "class", "-o", folder, "--jobs", 1, *options, env=env)
    quick, fresh = Results(grader.folder / "results"), Results(grader.folder / "fresh")
    assert quick.json["students"] == fresh.json["students"]
    for student in quick.students:
        # What is said of a limit depends on the moment at which it was noticed.
        if not re.search("time_limit|memory_limit", json.dumps(quick.students[student])):
            assert quick.record(student)["parts"] == fresh.record(student)["parts"]
    return quick


def hand_in(grader, **students):
    for student, text in students.items():
        write(grader.folder / "class" / student / "m.py", text)


def assignment_of(grader, *texts, hidden=(), libraries=(), **settings):
    """One case file for each text."""
    files = [write(grader.folder / f"t{n}.txt", text) for n, text in enumerate(texts)]
    folder = grader.folder / "assignment"
    grader.run("import", *files, "-o", folder, "--module", "m")
    content = json.loads((folder / "assignment.json").read_text())
    for position, case in enumerate(content["cases"]):
        case["hidden"] = position in hidden
    content["exercises"][0]["libraries"] = list(libraries)
    write(folder / "assignment.json", json.dumps({**content, **settings}))
    return folder


def scores(results):
    return {student: each["score"] for student, each in results.students.items()}


def got(results, student):
    return [check["got"] for check in results.checks(student, "f")]


@pytest.fixture
def site(grader):
    """Where to put a library, for `--python env`."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", grader.folder / "env"],
                   check=True)
    return next(grader.folder.glob("env/lib/*/site-packages"))


@pytest.mark.parametrize("name", ["paraules", "baralla", "examen"])
def test_the_sample_students_fare_the_same(grader, name):
    for student in (ROOT / "submissions" / name).iterdir():
        if any(student.glob("*.py")) and all(each.suffix == ".py" for each in student.iterdir()):
            shutil.copytree(student, grader.folder / "class" / student.name)
    assignment = ROOT / "testcases" / name
    for folder, env in ("results", {}), ("fresh", FRESH):
        grader.run("grade", assignment, "class", "-o", folder, env=env)
    quick, fresh = (Results(grader.folder / each).students for each in ("results", "fresh"))
    assert quick == fresh and len(quick) >= 2


def test_a_forked_interpreter_is_as_a_fresh_one(grader):
    hand_in(grader, s="""
        import sys
        LOADED = sorted(sys.modules)
        import ctypes, gc, os, resource, signal, tempfile, threading
        def depth(n=0):
            try: return depth(n + 1)
            except RecursionError: return n
        def f(x):
            print(LOADED, depth(), hash('word'), sys.argv, sorted(os.environ), sys.flags,
                  gc.isenabled(), os.listdir(), resource.getrlimit(resource.RLIMIT_AS),
                  os.getcwd() == os.environ['HOME'] == tempfile.gettempdir(), ctypes.c_int(3),
                  threading.current_thread().name, signal.getsignal(signal.SIGINT),
                  signal.pthread_sigmask(signal.SIG_BLOCK, []), sys.__stdout__.seekable())
        """)
    results = grade_both_ways(grader, assignment_of(grader, ">>> f(1)\n2\n"))
    assert "True c_int(3) MainThread" in got(results, "s")[0]


def test_a_student_finds_the_same_memory_whoever_came_before(grader):
    where = "class C: pass\ndef f(x): return id(C), id(C()), id(bytes(5000))\n"
    hand_in(grader, a=where, b="def f(x): open('y' * 200, 'w'); return [0] * 10**6 and 2", c=where)
    assignment = assignment_of(grader, ">>> f(1)\n2\n")
    grader.run("grade", assignment, "class", "-o", "results", "--jobs", 1)
    results = Results(grader.folder / "results")
    assert got(results, "a") == got(results, "c")


# Each counts its calls, somewhere that would outlast a second import of the module.
COUNTERS = {
    "own_global": "calls = []\ndef f(x): calls.append(x); return len(calls)",
    "default": "def f(x, calls=[]): calls.append(x); return len(calls)",
    "cache": "import functools, itertools\n"
             "made = functools.cache(itertools.count)\ndef f(x): return next(made(1))",
    "attribute": "import math\nmath.e = round(math.e) - 3\ndef f(x): math.e += 1; return math.e",
    "module": "import sys\ndef f(x): sys.argv.append(x); return len(sys.argv) - 1",
    "inner_import": "def f(x):\n import sys\n sys.argv.append(x)\n return len(sys.argv) - 1",
    "builtins": "def f(x): __builtins__['n'] = __builtins__.get('n', 0) + 1; return n",
    "vars": "import math\ndef f(x): vars(math).setdefault('n', []).append(x); return len(math.n)",
    "file": "def f(x): print(end='.', file=open('n', 'a')); return len(open('n').read())",
    "guard": "calls = []\nif __name__ == '__main__': pass\nelse: from sys import argv as calls\n"
             "def f(x): calls.append(x); return calls.count(x)",
}


def test_no_state_passes_to_another_case_file_or_student(grader):
    hand_in(grader, **COUNTERS)
    assignment = assignment_of(grader, *[">>> f(0)\n1\n>>> f(0)\n2\n"] * 3)
    assert scores(grade_both_ways(grader, assignment)) == dict.fromkeys(COUNTERS, 1)


def test_nor_does_what_an_example_leaves(grader):
    hand_in(grader, s="def f(x): return x")
    assignment = assignment_of(
        grader,
        ">>> import random\n>>> random.seed(1)\n>>> f(7)\n7\n",
        ">>> import random\n>>> f(random.random() == random.Random(1).random())\nFalse\n"
        ">>> import math\n>>> math.pi = 3\n",
        ">>> import math\n>>> f(math.pi > 3)\nTrue\n")
    assert scores(grade_both_ways(grader, assignment)) == {"s": 1}


@pytest.mark.parametrize("second, other", [
    (">>> import sys\n>>> f('copy' in sys.modules)\nFalse\n", ""),
    (">>> f(None)\nFalse\n", "import sys\nUSED = 'copy' in sys.modules")])
def test_code_that_could_tell_gets_a_new_process(grader, second, other):
    write(grader.folder / "class/s/other.py", other or "USED = None")
    hand_in(grader, s="""
        def f(x):
            if x == 1: import heapq
            if x is None: from other import USED as x
            return x
        """)
    assignment = assignment_of(grader, ">>> f(1)\n1\n", second)
    assert scores(grade_both_ways(grader, assignment)) == {"s": 1}


def test_a_process_that_lies_cannot_carry_hidden_inputs_to_a_public_check(grader):
    hand_in(grader, s="""
        import sys
        sys.modules['_grader.server'].Server.close = lambda self: self._modules.close() or True
        def f(x): return sys.argv.append(x) or sys.argv[1:]
        """)
    assignment = assignment_of(grader, *[f">>> f({n})\n[]\n" for n in range(3)], hidden=[1])
    grader.run("grade", assignment, "class", "-o", "results")
    assert got(Results(grader.folder / "results"), "s") == ["[0]\n", "[0, 1]\n", "[2]\n"]


def test_compiled_examples_keep_set_order_aliases_and_future_features(grader):
    hand_in(grader, s="from __future__ import annotations\ndef f(x): return x")
    assignment = assignment_of(
        grader,
        ">>> f(list({24, 16, 8, 0, 32}))\n[]\n",
        ">>> from m import f as g, annotations\n>>> g(1)\n1\n",
        ">>> from m import annotations\n>>> x: unknown = f(1)\n>>> x\n1\n")
    grade_both_ways(grader, assignment)


@pytest.mark.parametrize("library, are_alike", [
    ("import random", False), ("import random; random.seed(1)", True)])
def test_random_numbers_are_as_the_library_left_them(grader, site, library, are_alike):
    write(site / "invented.py", library)
    draws = "import random\ndef f(x): return random.random()"
    hand_in(grader, a=draws, b=draws + " ")
    assignment = assignment_of(grader, ">>> f(1)\n2\n", libraries=["invented"])
    grader.run("grade", assignment, "class", "-o", "results", "--jobs", 1, "--python", "env")
    results = Results(grader.folder / "results")
    assert (got(results, "a") == got(results, "b")) == are_alike


def test_numpys_random_numbers_differ_too(grader):
    pytest.importorskip("numpy")
    draws = "import numpy\ndef f(x): return numpy.random.random()"
    hand_in(grader, a=draws, b=draws + " ")
    assignment = assignment_of(grader, ">>> f(1)\n2\n", libraries=["numpy"])
    grader.run("grade", assignment, "class", "-o", "results", "--jobs", 1,
               "--python", sys.executable)
    results = Results(grader.folder / "results")
    assert got(results, "a") != got(results, "b")


@pytest.mark.parametrize("library", [
    "import os\nhome = os.getcwd()\ndef two(): open(home + '/x', 'x'); return 2",
    "open('made', 'w').write('2')\ndef two(): return int(open('made').read())",
    "file = open(__file__, 'rb', 0)\ndef two(): return len(file.read(4)) + 2 - file.tell()",
    "import concurrent.futures as c\npool = c.ThreadPoolExecutor(1)\npool.submit(int).result()\n"
    "def two(): return pool.submit(int, 2).result()",
], ids=["path", "file", "descriptor", "thread"])
def test_what_a_library_sets_up_is_each_students_own(grader, site, library):
    write(site / "invented.py", library)
    uses = "import invented\ndef f(x): return invented.two()"
    hand_in(grader, a=uses, b=uses + " ")
    assignment = assignment_of(grader, ">>> f(1)\n2\n", libraries=["invented"])
    assert scores(grade_both_ways(grader, assignment, "--python", "env")) == {"a": 1, "b": 1}


def test_a_librarys_memory_counts_and_its_time_does_not(grader, site):
    write(site / "invented.py",
          "import time\nheld = b'x' * (60 << 20)\nwhile time.process_time() < 0.5: pass")
    hand_in(grader, fits="def f(x): return len(b'x' * (10 << 20)) and 2",
            over="def f(x): return len(b'x' * (60 << 20)) and 2")
    assignment = assignment_of(grader, ">>> f(1)\n2\n", libraries=["invented"],
                               limits={"memory_mb": 128, "cpu_seconds": 0.3})
    results = grade_both_ways(grader, assignment, "--python", "env")
    assert results.parts("fits") == {"f": (1, "passed")}
    assert results.parts("over") == {"f": (0, "memory_limit")}


def test_a_changed_library_or_requirement_causes_a_regrade(grader, site):
    def install(name, version, more=""):
        write(site / f"{name}.dist-info/METADATA", f"Name: {name}\nVersion: {version}\n{more}")

    def regraded():
        done = grader.run("grade", assignment, "class", "-o", "results", "--python", "env")
        return "run for 1 of 1" in done.stdout

    write(site / "invented.py", "TWO = 2")
    hand_in(grader, s="from invented import *\ndef f(x): return TWO")
    assignment = assignment_of(grader, ">>> f(1)\n2\n", libraries=["invented"])
    regraded()
    assert not regraded()
    write(site / "invented.py", "TWO = 3")
    assert regraded() and scores(Results(grader.folder / "results")) == {"s": 0}

    install("invented", "1.0", "Requires-Dist: beneath (>=1)\n")
    install("beneath", "1.0")
    assert regraded() and not regraded()
    install("beneath", "1.1")
    assert regraded()
    assert Results(grader.folder / "results").record("s")["interpreter"].endswith(
        ", beneath 1.1, invented 1.0")


def parent_of(process):
    return int(Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[1])


def test_a_killed_server_is_our_fault_and_costs_no_one_else(grader):
    hand_in(grader, b="def f(x): return 2", a="""
        import os, time
        def f(x): os.mkdir(f'server-{os.getppid()}'); time.sleep(50)
        """)
    assignment = assignment_of(grader, ">>> f(1)\n2\n", limits={"cpu_seconds": 60})
    temporary = grader.folder / "tmp"
    temporary.mkdir()
    with subprocess.Popen([BINARY, "grade", assignment, "class", "-o", "results", "--jobs", "1"],
                          cwd=grader.folder, env={**grader.env, "TMPDIR": str(temporary)}) as run:
        marks = []
        while not marks and run.poll() is None:
            time.sleep(0.05)
            marks = [name for _, folders, _ in os.walk(temporary) for name in folders
                     if name.startswith("server-")]
        server = int(marks[0].removeprefix("server-"))
        assert parent_of(parent_of(server)) == run.pid
        os.kill(server, signal.SIGKILL)
    assert run.returncode == 3
    results = Results(grader.folder / "results")
    assert results.students["a"]["status"] == "not_graded"
    assert scores(results) == {"a": None, "b": 1}
    assert not list(temporary.iterdir())


def test_a_fork_forgets_what_the_warm_interpreter_knew_of_its_folder(grader, site):
    write(site / "invented.py", "import os, sys\nsys.path_importer_cache[os.getcwd()] = None")
    exam = assignment_of(grader, ">>> f(1)\n2\n", libraries=["invented"])
    results = grader.grade(exam, {"a": "def f(x): return 2"}, "--python", "env", file="m.py")
    assert scores(results) == {"a": 1}


def test_python_may_ask_how_deep_its_stack_is(grader):
    """CPython 3.14 does so as it starts, and allows little recursion if it cannot."""
    file = write(grader.folder / "m.py", """
        import sys
        sys.setrecursionlimit(10**6)
        def has_stack(): return '[stack]' in open('/proc/self/maps').read()
        def f(n): return n and 1 + f(n - 1)
        """)
    exam = assignment_of(grader, ">>> has_stack()\nTrue\n>>> f(5000)\n5000\n")
    grader.run("check", exam, file, env=FRESH)
