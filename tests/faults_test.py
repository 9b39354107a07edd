"""Code that crashes, hangs, floods or misbehaves gets a prompt, true and readable verdict."""

import csv
import json
import os
import signal
import subprocess
import sys

import pytest

from conftest import Grader, Results, write
from processes import eventually, processes_of, start

HEADERS = """
#include <sys/stat.h>
#include <unistd.h>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>
using namespace std;
"""

# What a function that should return 1 does first when it is given 1, and the verdict for that.
FAULTS = {
    "eats_memory": ("for (vector<string> all;;) all.emplace_back(1 << 20, 'x');", "memory_limit"),
    "exits": ("exit(0);", "runtime_error"),
    "floods_stdout": ('for (int i = 0; i < 1e7; ++i) printf("line %d\\n", i);', "output_limit"),
    "floods_stderr": ('for (int i = 0; i < 1e7; ++i) cerr << "line " << i << "\\n";',
                      "output_limit"),
    "prints_answer_and_aborts": ("cout << 1 << endl; abort();", "runtime_error"),
    "loops": ("while (n) {}", "time_limit"),
    "sleeps": ("sleep(999);", "time_limit"),
    "asks_for_input": ('cout << "n? "; cin >> ++n;', "wrong_answer"),
    "recurses_mutually": ("ping(n);", "runtime_error"),
    "indexes_out_of_range": ("return vector<int>(1)[n];", "runtime_error"),
    "divides_by_zero": ("return n / (n - 1);", "runtime_error"),
    "prints_bytes": ('cout << string("\\xff\\0\\x1b", 3); ++n;', "wrong_answer"),
    "prints_accents": ('for (; n < 9000; ++n) cout << "ú";', "wrong_answer"),
    "prints_shifted_accents": (
        'cout << "x"; for (; n < 9000; ++n) cout << "ú";', "wrong_answer"),
    "leaves_a_child": ("if (fork() == 0) { sleep(60); _exit(0); }", "passed"),
}

MANY = 30

OTHER_TESTS = """
>>> shout('núvol')
'núvol!'
>>> is_even(2)
True
>>> is_even(3)
False
>>> is_even(4)
True
>>> is_even(5)
False
""" + "".join(f">>> always_loops({n})\n0\n>>> always_sleeps({n})\n0\n" for n in range(MANY))

OTHER_CODE = """
int pong(int n);
int ping(int n) { return pong(n) + 1; }
int pong(int n) { return ping(n) + 1; }
string shout(string word) { return word + "!"; }
bool is_even(int) { return false; }
int always_loops(int) { while (true) {} }
int always_sleeps(int) { return sleep(999); }
"""


@pytest.fixture(scope="module")
def cache_home(tmp_path_factory):
    """This module watches the cache, so no other may use it."""
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="module")
def results(shared_grader):
    tests, code = OTHER_TESTS, HEADERS + OTHER_CODE
    for name, (fault, _) in FAULTS.items():
        tests += "".join(f">>> {name}({n})\n{n}\n" for n in range(3))
        code += f"int {name}(int n) {{ if (n == 1) {{ {fault} }} return n; }}\n"
    assignment = shared_grader.assignment(
        tests, limits={"cpu_seconds": 0.4, "memory_mb": 64, "output_kb": 32})
    shared_grader.env["LC_ALL"] = "C"
    return shared_grader.grade(assignment, {"ada": code})


@pytest.mark.parametrize("part", FAULTS)
def test_a_fault_on_one_input_fails_that_check_alone(results, part):
    assert [(check["call"], check["verdict"]) for check in results.checks("ada", part)] == [
        (f"{part}(0)", "passed"), (f"{part}(1)", FAULTS[part][1]), (f"{part}(2)", "passed")]


@pytest.mark.parametrize("part, phrases", {
    "eats_memory": ["64 MB"],
    "exits": ["exit code 0", "should return"],
    "floods_stdout": ["32 KB", "line 0", "line 1"],
    "floods_stderr": ["32 KB", "line 0", "line 1"],
    "loops": ["0.4 s of CPU"],
    "sleeps": ["stood waiting", "CPU 0.", "wall "],
    "asks_for_input": ["read from the keyboard"],
    "recurses_mutually": ["ran out of stack"],
    "indexes_out_of_range": ["index 1, which is out of range"],
    "divides_by_zero": ["dividing by zero"],
    "prints_bytes": ["\\xff", "\\x1b"],
}.items())
def test_the_feedback_is_short_and_says_what_happened(results, part, phrases):
    feedback = " ".join(results.checks("ada", part)[1]["feedback"].split())
    assert [phrase for phrase in phrases if phrase not in feedback] == []
    assert len(feedback) < 2000


def test_every_file_of_the_results_is_small_valid_text(results):
    for file in filter(lambda path: path.is_file(), results.folder.rglob("*")):
        text = file.read_bytes().decode("utf-8")
        assert "\0" not in text and "\x1b" not in text and len(text) < 200_000
        if file.suffix == ".json":
            json.loads(text)
        elif file.suffix == ".csv":
            assert len({len(row) for row in csv.reader(text.splitlines())}) == 1


@pytest.mark.parametrize("part", ["prints_accents", "prints_shifted_accents"])
def test_long_output_is_cut_between_characters(results, part):
    got = results.checks("ada", part)[1]["got"]
    assert 0 < got.count("ú") < 9000
    assert "\\x" not in got and "\ufffd" not in got


def test_accents_need_no_locale(results):
    assert results.parts("ada")["shout"] == (1, "passed")


def test_a_constant_answer_to_a_yes_or_no_question_earns_nothing(results):
    assert results.parts("ada")["is_even"] == (0, "wrong_answer")


@pytest.mark.parametrize("part, runs", [("always_loops", 5), ("always_sleeps", 3)])
def test_code_that_always_hangs_is_only_run_a_few_times(results, part, runs):
    skipped = [check["message"].startswith("Not run") for check in results.checks("ada", part)]
    assert skipped == [False] * runs + [True] * (MANY - runs)
    assert results.parts("ada")[part] == (0, "time_limit")


def test_no_process_outlives_the_grading(results, cache_home):
    assert eventually(lambda: not processes_of(cache_home))


# Its first run shows the test where it is, and waits for the test's word before it goes on.
TIMED = HEADERS + """
    bool told() { struct stat status; return stat("WORD", &status) == 0; }
    void work_until(double seconds) { while (clock() < seconds * CLOCKS_PER_SEC) {} }
    int f() {
      const bool is_first_run = !told();
      ofstream("waiting");
      while (!told()) usleep(1000);
      work_until(SECONDS);
      return 1;
    }
"""


class TimedRun:
    """`grade` of one student, held at the start of the only check until `go` is called."""

    def __init__(self, grader: Grader, seconds):
        self.folder = grader.folder
        assignment = grader.assignment(">>> f()\n1\n")
        code = TIMED.replace("WORD", str(self.folder / "word")).replace("SECONDS", seconds)
        write(self.folder / "class" / "ada" / "m.cpp", code)
        self.process = start(grader, "grade", assignment, "class", "-o", "results")

    def __enter__(self):
        assert eventually(lambda: any("waiting" in files for _, _, files in os.walk(self.folder)))
        return self

    def go(self):
        write(self.folder / "word", "")

    def mark(self):
        assert self.process.wait(timeout=300) == 0
        return Results(self.folder / "results").parts("ada")["f"]

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


@pytest.mark.parametrize("seconds, mark", [
    ("is_first_run ? 1.1 : 0", (1, "passed")),
    ("1.1", (0, "time_limit")),
])
def test_a_run_just_past_the_limit_is_tried_again(grader, seconds, mark):
    with TimedRun(grader, seconds) as run:
        run.go()
        assert run.mark() == mark


def test_time_in_which_the_grader_is_stopped_is_not_charged(grader):
    # A second run would hang, so being tried again cannot be what saves it.
    with TimedRun(grader, "is_first_run ? 0 : 9") as run:
        run.process.send_signal(signal.SIGSTOP)
        with pytest.raises(subprocess.TimeoutExpired):
            run.process.wait(timeout=2)
        run.process.send_signal(signal.SIGCONT)
        run.go()
        assert run.mark() == (1, "passed")


def test_a_busy_machine_does_not_fail_a_run_near_its_limit(grader):
    spin = "import time\nend = time.monotonic() + 30\nwhile time.monotonic() < end: pass"
    with TimedRun(grader, "0.8") as run:
        cpu = {min(os.sched_getaffinity(0))}
        rivals = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(2)]
        try:
            for pid in [rival.pid for rival in rivals] + processes_of(grader.folder):
                os.sched_setaffinity(pid, cpu)
            run.go()
            assert run.mark() == (1, "passed")
        finally:
            for rival in rivals:
                rival.kill()
                rival.wait()


def test_an_executable_with_address_sanitizer_runs(grader):
    source = write(grader.folder / "server.cpp", r"""
        #include <cstdio>
        #include <cstring>
        int main() {
          FILE* requests = fdopen(3, "r");
          dprintf(4, "{\"protocol\": 1}\n");
          for (char line[200]; fgets(line, sizeof line, requests);) {
            int* item = new int[1]{1};
            dprintf(4, "{\"result\": %d}\n", item[strstr(line, "overruns") != nullptr]);
          }
        }
    """)
    (grader.folder / "class" / "ada").mkdir(parents=True)
    subprocess.run(["g++", "-fsanitize=address", source, "-o", grader.folder / "class/ada/m"],
                   check=True)
    results = grader.grade(grader.assignment(">>> sound()\n1\n>>> overruns()\n1\n"), {})
    assert results.parts("ada") == {"sound": (1, "passed"), "overruns": (0, "runtime_error")}
    assert "heap-buffer-overflow" in results.checks("ada", "overruns")[0]["feedback"]
