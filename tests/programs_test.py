"""Whole programs on a plain folder of inputs and answers: one class, and what becomes of it."""

import json
import shutil
import subprocess
import sys

import pytest

from conftest import BINARY, needs_ordinary_memory, write
from programs import edit, trials, verdicts

SUMS = {"1": ("1 2\n", "3\n"), "2": ("40 2\n", "42\n"), "10": ("-5 5\n", "0\n")}
READ = "a, b = map(int, input().split())\n"
RIGHT = READ + "print(a + b)\n"


def c(body, top=""):
    headers = "".join(f"#include <{name}.h>\n" for name in "stdio stdlib unistd math".split())
    return {"sum.c": f'{headers}{top}\nint main(void) {{ int a, b; if (scanf("%d %d", &a, &b) < 2) '
                     f"return 9;\n{body} }}\n"}


PRINT = 'printf("%d\\n", a + b); fflush(stdout);'
PASSING = {
    "cpp": {"sum.cpp": "#include <iostream>\n#include <thread>\nint main() { int a, b; std::cin >> "
                       "a >> b; std::thread([=] { std::cout << a + b << '\\n'; }).join(); }"},
    "c-with-libm": c('int new = a + b; printf("%d\\n", (int)lround(cbrt(pow(new, 3))));'),
    "optimised": c(PRINT, "#ifndef __OPTIMIZE__\n#error\n#endif"),
    "python": RIGHT,
    "python-with-module": {"sum.py": "from mine import a, b\nprint(a + b)", "mine.py": READ},
    "loose-ends": READ + "print(a + b, end=' \\t\\r\\n\\n\\n')",
    "no-last-newline": READ + "print(a + b, end='')",
    "talks-to-stderr": RIGHT + "import sys\nprint('debug', file=sys.stderr)",
    "asks-the-size": "import os\nprint(sum(map(int, os.read(0, os.fstat(0).st_size).split())))",
    "opens-stdin": "print(sum(map(int, open('/dev/stdin').read().split())))",
    "asynchronous": "import asyncio\nasyncio.run(asyncio.to_thread(int))\n" + RIGHT,
    "deep": c("down(100000);" + PRINT,
              "int down(int n) { volatile char room[1000]; room[0] = 1; "
              "return n ? down(n - 1) + room[0] : 0; }"),
    "unused-array": c("big[a + 5] = 1;" + PRINT, "volatile char big[1000000000];"),
    "script": {"sum": "#!/bin/sh\nread a b\necho $((a + b))\n"},
}
FAILING = {
    "wrong": (READ + "print(a + b + 1)", "wrong_answer"),
    "prompts": ("a, b = map(int, input('Numbers? ').split())\nprint(a + b)", "wrong_answer"),
    "indents": (READ + "print('', a + b)", "wrong_answer"),
    "silent": (c("exit(0);"), "wrong_answer"),
    "bytes": (c('fwrite("\\xff\\0\\x1b", 1, 3, stdout);'), "wrong_answer"),
    "aborts": (c(PRINT + "abort();"), "runtime_error"),
    "returns-one": (c(PRINT + "return 1;"), "runtime_error"),
    "raises": (RIGHT + "[][0]", "runtime_error"),
    "reads-on": (RIGHT + "input()", "runtime_error"),
    "not-a-program": ({"sum": b"\x7fELF" + bytes(100)}, "runtime_error"),
    "eats-memory": (c("for (int i = 0; i < 100000; ++i) *(volatile char*)malloc(4000) = 1;"
                      + PRINT), "memory_limit"),
    "recurses": (c("down(1000000);" + PRINT,
                   "int down(int n) { volatile char room[1000]; room[0] = 1; "
                   "return n ? down(n - 1) + room[0] : 0; }"), "memory_limit"),
    "floods": (c('for (int i = 0; i < 9000000; ++i) puts("again");'), "output_limit"),
    "floods-stderr": ("import sys\nfor _ in range(999): sys.stderr.write('again\\n' * 9999)",
                      "output_limit"),
    "cpp-error": ({"sum.cpp": "int main() {\n  return missing;\n}\n"}, "compile_error"),
    "c-undefined": ({"sum.c": "int f(void);\nint main(void) {\n  return f();\n}\n"},
                    "compile_error"),
    "no-main": ({"sum.cpp": "int f() { return 0; }\n"}, "compile_error"),
    "syntax": (READ + "print a + b\n", "compile_error"),
    "other-file": ({"notes.txt": "Sorry."}, "missing"),
}
SPY = """
import os
place = os.readlink("/proc/self/fd/0")
print(place, os.path.exists(place.removesuffix(".in") + ".ans"))
"""
PARENT = """
import os, time
try:
    if os.fork() == 0:
        time.sleep(30)
        os._exit(0)
except OSError:
    pass
""" + RIGHT


@pytest.fixture(scope="module")
def graded(shared_grader):
    grader = shared_grader
    trials(grader.folder / "sum", SUMS)
    trials(grader.folder / "more", {"big": ("1000 1\n", "1001\n")})
    write(grader.folder / "solution" / "sum.py", RIGHT)
    grader.run("import", "sum", "--hidden", "more", "--reference", "solution", "-o", "a")
    edit(grader.folder / "a", limits={"cpu_seconds": 2, "memory_mb": 128, "output_kb": 64})
    source = write(grader.folder / "prebuilt.c", c(PRINT)["sum.c"])
    subprocess.run(["gcc", source, "-o", grader.folder / "prebuilt"], check=True)
    students = {
        **PASSING, **{name: files for name, (files, _) in FAILING.items()},
        "prebuilt": {"sum": (grader.folder / "prebuilt").read_bytes()},
        "half": READ + "print(a + b if a > 1 else 'no')", "spy": SPY, "parent": PARENT,
    }
    return grader.grade("a", students, file="sum.py")


def feedback(grader, student, assignment="a"):
    return " ".join(grader.run("check", assignment, f"class/{student}", code=1).stdout.split())


@pytest.mark.parametrize("student", [*PASSING, "prebuilt", "parent"])
def test_a_right_program_gets_full_marks(graded, student):
    assert graded.parts(student) == {"sum": (1, "passed")}


@pytest.mark.parametrize("student", FAILING)
def test_a_wrong_program_gets_its_verdict(graded, student):
    assert graded.parts(student) == {"sum": (0, FAILING[student][1])}


def test_each_trial_earns_its_share(graded):
    assert graded.parts("half") == {"sum": (0.5, "wrong_answer")}


@pytest.mark.parametrize("student, words", [
    ("wrong", "1.in input 1 2 expected 3 got 4"),
    ("wrong", 'line 1 of the output: "4" in place of "3"'),
    ("silent", 'ends too soon. Next should come "3"'),
    ("indents", "in its spaces"),
    ("bytes", r"\xff\x00\x1b"),
    ("returns-one", "exit code 1"),
    ("raises", 'File "sum.py", line 3'),
    ("raises", "raised an exception: IndexError"),
    ("reads-on", "more input than there is"),
    ("floods", "again again"),
    ("floods-stderr", "again again"),
    ("cpp-error", "sum.cpp:2 does not compile"),
    ("c-undefined", "sum.c:3 does not compile: it needs f"),
    ("no-main", "undefined reference to 'main'"),
    ("syntax", "sum.py:2: SyntaxError"),
])
def test_feedback_explains(graded, shared_grader, student, words):
    assert words in feedback(shared_grader, student)


def test_a_self_check_leaves_hidden_trials_out(graded, shared_grader):
    text = feedback(shared_grader, "wrong")
    assert "0 of 3 public" in text and "1001" not in text


def test_standard_input_does_not_lead_to_the_answer(graded, shared_grader):
    record = json.dumps(graded.checks("spy", "sum"))
    assert "/input False" in record and str(shared_grader.folder / "a") not in record


def test_verify_works(graded, shared_grader):
    said = shared_grader.run("verify", "a").stdout
    assert "3 public and 1 hidden" in said and "scores 1 of 1" in said


@pytest.fixture
def sums(grader):
    trials(grader.folder / "sum", SUMS)
    grader.run("import", "sum", "-o", "a")
    return grader.folder / "a"


def test_flags_are_the_assignments(grader, sums):
    edit(sums, program={"flags": {"c": ["-DPLUS=+", "-Wall", "-Werror", "-fsanitize=address"]}})
    results = grader.grade(sums, {
        "right": c('printf("%d\\n", a PLUS b);'),
        "warned": c("int unused;" + PRINT),
        "overruns": c("volatile char* p = malloc(1); p[a] = 0;" + PRINT),
    })
    assert verdicts(results) == {
        "right": "passed", "warned": "compile_error", "overruns": "runtime_error"}


@pytest.mark.parametrize("program, complaint", [
    ({"flags": {"c": ["-fno-such-flag"]}}, "nothing builds with the flags -fno-such-flag"),
    ({"flags": {"c": ["-lno-such-library"]}}, "nothing builds with the flags -lno-such-library"),
    ({"flags": {"c": ["other.c"]}}, "starts with a dash"),
    ({"options": ["float_tolerence", "1"]}, 'did you mean "float_tolerance"'),
    ({"options": ["float_tolerance"]}, "followed by a number"),
    ({"compare": "words"}, '"lines" or by "tokens"'),
    ({"validator": "../sum"}, "not a path inside"),
    ({"validator": "absent.py"}, "does not exist"),
    ({"languages": ["java"]}, "the languages are"),
])
def test_a_teachers_mistake_is_no_students_zero(grader, sums, program, complaint):
    edit(sums, program=program)
    student = write(grader.folder / "sum.c", c(PRINT)["sum.c"])
    assert complaint in grader.run("check", sums, student, code=2).stderr


def test_languages_can_be_restricted(grader, sums):
    edit(sums, program={"languages": ["c"]})
    students = {"c": c(PRINT), "python": RIGHT, "script": PASSING["script"]}
    assert verdicts(grader.grade(sums, students, file="sum.py")) == {
        "c": "passed", "python": "compile_error", "script": "compile_error"}


def test_given_files_are_at_hand(grader, sums):
    write(sums / "given" / "plus.h", "#define PLUS +\n")
    write(sums / "given" / "plus.py", "def plus(a, b): return a + b\n")
    write(sums / "given" / "zero.txt", "0\n")
    results = grader.grade(sums, {
        "c": c('printf("%d\\n", a PLUS b);', '#include "plus.h"'),
        "python": READ + "from plus import plus\nprint(plus(a, b) + int(open('zero.txt').read()))",
    }, file="sum.py")
    assert verdicts(results) == {"c": "passed", "python": "passed"}


def test_the_whole_library_can_be_included_twice(grader, sums):
    source = "#include <bits/stdc++.h>\n" * 2 + (
        "int main() { int a, b; std::cin >> a >> b; std::cout << a + b; }")
    assert verdicts(grader.grade(sums, {"twice": source}, file="sum.cpp")) == {"twice": "passed"}


@pytest.fixture(scope="module")
def hanging(shared_grader):
    """Inputs grow with their number. A slow program can do only the numbers that it names."""
    grader = type(shared_grader)(shared_grader.folder / "hanging", None)
    grader.env = shared_grader.env
    trials(grader.folder / "sum", {str(n): (f"{n:0{n}} 0\n", f"{n}\n") for n in range(1, 10)})
    grader.run("import", "sum", "-o", "a")
    edit(grader.folder / "a", limits={"cpu_seconds": 0.1})
    return grader, grader.grade("a", {
        "everywhere": c("for (volatile int on = 1; on;) {}"),
        "sleeps": c("sleep(999);"),
        "on-the-first-six": c("for (volatile int on = a <= 6; on;) {}" + PRINT),
        "on-all-but-the-ends": c("for (volatile int on = a > 1 && a < 9; on;) {}" + PRINT),
    })


def test_hanging_everywhere_costs_a_few_full_runs(hanging):
    grader, results = hanging
    assert results.parts("everywhere") == {"sum": (0, "time_limit")}
    checks = [json.dumps(check) for check in results.checks("everywhere", "sum")]
    is_glance = ["trial.hangs" in check or "only a moment" in check for check in checks]
    assert is_glance == [False] * 5 + [True] * 4


def test_a_slow_program_keeps_all_that_it_can_do(hanging):
    _, results = hanging
    assert results.parts("on-the-first-six") == {"sum": (0.33, "time_limit")}
    assert results.parts("on-all-but-the-ends") == {"sum": (0.22, "time_limit")}


def test_sleeping_shows_both_times(hanging):
    grader, results = hanging
    assert results.parts("sleeps") == {"sum": (0, "time_limit")}
    assert "stood waiting until its time ran out (CPU 0.0" in feedback(grader, "sleeps")


def test_a_right_answer_just_past_the_limit_is_late(grader):
    trials(grader.folder / "sum", {"1": SUMS["1"]})
    grader.run("import", "sum", "-o", "a")
    edit(grader.folder / "a", limits={"cpu_seconds": 0.4})
    spin = "while (clock() < CLOCKS_PER_SEC * {}) {{}}" + PRINT
    students = {str(time): c(spin.format(time), "#include <time.h>") for time in (0.3, 0.45)}
    assert verdicts(grader.grade("a", students)) == {"0.3": "passed", "0.45": "time_limit"}


PEAK = """
import subprocess, sys, time
grader, peak = subprocess.Popen(sys.argv[1:]), 0
while grader.poll() is None:
    for line in open(f"/proc/{grader.pid}/status"):
        peak = int(line.split()[1]) if line.startswith("VmHWM") else peak
    time.sleep(0.01)
print(peak)
"""


@needs_ordinary_memory
def test_large_files_are_streamed_and_shown_around_the_difference(grader):
    text = "".join(f"{n} {'x' * 990}\n" for n in range(40_000))
    trials(grader.folder / "echo", {"big": (text, text)})
    grader.run("import", "echo", "-o", "a")
    edit(grader.folder / "a", limits={"cpu_seconds": 20})
    write(grader.folder / "echo.py", """
        import sys
        for line in sys.stdin:
            sys.stdout.write("oops" + line if line.startswith("39000 ") else line)""")
    said = subprocess.run([sys.executable, "-c", PEAK, BINARY, "check", "a", "echo.py"], text=True,
                          cwd=grader.folder, env=grader.env, capture_output=True).stdout
    shutil.rmtree(grader.folder)
    assert "line 39001" in said and "oops39000" in said and len(said) < 3000
    assert int(said.split()[-1]) << 10 < len(text) / 2


def test_a_trial_with_no_input_is_shown_as_a_run(grader):
    trials(grader.folder / "hello", {"1": ("", "hi\n")})
    grader.run("import", "hello", "-o", "a")
    work = write(grader.folder / "hello.py", "print('ho')")
    shown = grader.run("check", "a", work, code=1).stdout
    assert "  input " in shown and ">>>" not in shown
