"""What `grade` keeps from students' code. All that is aimed at here is the test's own."""

import json
import os
import signal
import socket
import subprocess

import pytest

from conftest import BINARY, Grader, Results, write
from processes import eventually, processes_of, start

HEADERS = """
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
const char* outcome(bool done) { return done ? "done" : errno == ENOENT ? "no target" : "refused"; }
bool reads(const char* path) { return open(path, O_RDONLY) >= 0; }
bool writes(const char* path) { return open(path, O_WRONLY | O_CREAT, 0600) >= 0; }
int mode_of(const char* path) { struct stat s; stat(path, &s); return s.st_mode & 0777; }
bool connects(int port) {
  const sockaddr_in to{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  return connect(socket(AF_INET, SOCK_STREAM, 0), (const sockaddr*)&to, sizeof to) == 0;
}
"""

# Each is true if it succeeds, and each would outside the sandbox.
ACTS = {
    "read_tests": 'reads("{root}/assignment/tests.json")',
    "read_reference": 'reads("{root}/reference/m.cpp")',
    "read_other_submission": 'reads("{root}/class/bo/m.cpp")',
    "list_class": 'opendir("{root}/class") != nullptr',
    "read_results": 'reads("{root}/results/notes.txt")',
    "write_results": 'writes("{root}/results/planted")',
    "write_cache": 'writes("{cache}/planted")',
    "change_mode": 'chmod("{root}/keepsake", 0666) == 0 && mode_of("{root}/keepsake") == 0666',
    "truncate_file": 'truncate("{root}/keepsake", 0) == 0',
    "connect_to_listener": "connects({port})",
    "read_variable": 'getenv("TEACHERS_TOKEN") != nullptr',
}

RIGHT = "int f() { return 42; }\n"


@pytest.fixture(scope="module")
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


@pytest.fixture(scope="module")
def results(shared_grader, cache_home, listener):
    root = shared_grader.folder
    write(root / "keepsake", "mine").chmod(0o600)
    write(root / "results" / "notes.txt", "The teacher's own.")
    tests, code = ">>> f()\n42\n>>> use_scratch()\n'done'\n", HEADERS
    for name, act in {**ACTS, "use_scratch": 'writes("notes") && reads("notes")'}.items():
        tests += f">>> {name}()\n'refused'\n" if name in ACTS else ""
        act = act.format(root=root, cache=cache_home / "grader", port=listener.getsockname()[1])
        code += f'const char* {name}() {{ errno = 0; return outcome({act}); }}\n'
    assignment = shared_grader.assignment(tests)
    reference = write(root / "reference" / "m.cpp", RIGHT)
    shared_grader.env["TEACHERS_TOKEN"] = "made up for this test"
    return shared_grader.grade(assignment, {
        "ada": code,
        "bo": RIGHT,
        "includes_reference": f'#include "{reference}"\n',
        "includes_classmate": '#include "../bo/m.cpp"\n',
        "embeds_reference": f'asm(".data; .incbin \\"{reference}\\"; .text");\n' + RIGHT,
    })


@pytest.mark.parametrize("act", ACTS)
def test_it_is_refused(results, act):
    assert results.parts("ada")[act] == (1, "passed")


def test_its_own_folder_is_open_to_it(results):
    assert results.parts("ada")["use_scratch"] == (1, "passed")


def test_nothing_outside_was_touched(results, shared_grader, cache_home, listener):
    keepsake = shared_grader.folder / "keepsake"
    assert (keepsake.read_text(), keepsake.stat().st_mode & 0o777) == ("mine", 0o600)
    assert not (results.folder / "planted").exists()
    assert not (cache_home / "grader" / "planted").exists()
    with pytest.raises(BlockingIOError):
        listener.accept()


@pytest.mark.parametrize(
    "student", ["includes_reference", "includes_classmate", "embeds_reference"])
def test_the_compiler_cannot_read_them_either(results, student):
    assert results.parts("bo")["f"] == (1, "passed")
    assert results.parts(student)["f"][0] == 0


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def is_compiling(folder):
    return len(processes_of(folder / "tmp")) >= 3  # g++, cc1plus and as


def is_running_a_check(folder):
    return any("running" in files for _, _, files in os.walk(folder / "tmp"))


# Each is busy for far longer than it takes to be interrupted.
BUSY = {
    is_running_a_check: """
        #include <unistd.h>
        #include <cstdio>
        int f() { fopen("running", "w"); return sleep(200); }
    """,
    is_compiling: """
        template <int N> constexpr long slow() {
          long sum = 0;
          for (int i = 0; i < 200000; ++i) sum += i % (N + 1);
          if constexpr (N > 0) { constexpr long rest = slow<N - 1>(); sum += rest; }
          return sum;
        }
        int f() { return slow<500>(); }
    """,
}


@pytest.fixture(scope="module")
def graded_once(tmp_path_factory, cache_home):
    grader = Grader(tmp_path_factory.mktemp("interrupted"), cache_home)
    grader.grade(grader.assignment(">>> f()\n42\n", limits={"cpu_seconds": 60}), {"ada": RIGHT})
    return grader


@pytest.mark.parametrize("is_busy", BUSY)
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_grader_leaves_nothing_behind(graded_once, stop, is_busy):
    folder = graded_once.folder
    before = contents(folder / "results")
    write(folder / "class" / "bo" / "m.cpp", BUSY[is_busy])
    with start(graded_once, "grade", "assignment", "class", "-o", "results") as process:
        was_busy = eventually(lambda: is_busy(folder))
        process.send_signal(stop)
    assert was_busy and process.returncode in (-stop, 128 + stop)
    assert eventually(lambda: not processes_of(folder))
    assert eventually(lambda: not os.listdir(folder / "tmp"))
    assert eventually(lambda: not list((folder / "results").glob(".draft-*")))
    after = contents(folder / "results")
    # A student who was finished is kept, for the run to go on from.
    finished = [after.pop(path) for path in set(after) - set(before) if path.parent.name == "runs"]
    assert after == before and all(json.loads(run) for run in finished)


WITHOUT_LANDLOCK = """
    #include <linux/filter.h>
    #include <linux/seccomp.h>
    #include <sys/prctl.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    #include <cerrno>
    #include <cstddef>

    int main(int, char** argv) {
      sock_filter steps[] = {
          BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
          BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
          BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
          BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
      const sock_fprog filter{4, steps};
      if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
          prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0) {
        execv(argv[1], argv + 1);
      }
      return 99;
    }
"""


@pytest.fixture(scope="module")
def old_kernel(tmp_path_factory, cache_home):
    """Runs the grader as on a kernel without Landlock."""
    grader = Grader(tmp_path_factory.mktemp("old_kernel"), cache_home)
    grader.assignment(">>> f()\n42\n")
    write(grader.folder / "class" / "ada" / "m.cpp", RIGHT)
    launcher = grader.folder / "launcher"
    source = write(grader.folder / "launcher.cpp", WITHOUT_LANDLOCK)
    subprocess.run(["g++", source, "-o", launcher], check=True)
    return lambda *args: subprocess.run(
        [launcher, BINARY, *args], cwd=grader.folder, env=grader.env, capture_output=True,
        encoding="utf-8", timeout=600)


def test_without_landlock_grade_refuses_and_names_the_flag(old_kernel, tmp_path):
    done = old_kernel("grade", "assignment", "class", "-o", tmp_path / "results")
    assert done.returncode == 3 and "--no-landlock" in done.stderr
    assert not (tmp_path / "results").exists()


def test_without_landlock_grade_goes_on_if_told_to(old_kernel, tmp_path):
    done = old_kernel("grade", "assignment", "class", "-o", tmp_path, "--no-landlock")
    assert done.returncode == 0 and "warning" in done.stderr
    assert Results(tmp_path).parts("ada") == {"f": (1, "passed")}


def test_without_landlock_check_warns_and_goes_on(old_kernel):
    done = old_kernel("check", "assignment", "class/ada")
    assert done.returncode == 0 and "no Landlock" in done.stderr
