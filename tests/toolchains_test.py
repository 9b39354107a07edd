"""Another GCC gives the same marks, and one that cannot is found out before it marks anybody."""

import shutil
import subprocess
import sys
from pathlib import Path

import conftest
import pytest
from conftest import BINARY, Results, write
from programs import trials, verdicts

EXAMPLES = ">>> from m import twice, thrice\n>>> twice(2)\n4\n>>> thrice(2)\n6\n"
TWICE = "int twice(int n) { return 2 * n; }\n"
RIGHT = TWICE + "int thrice(int n) { return 3 * n; }\n"
RIGHT_PYTHON = "def twice(n): return 2 * n\ndef thrice(n): return 3 * n\n"


def ask(*arguments):
    return Path(subprocess.check_output(["/usr/bin/g++", *arguments], text=True).strip())


@pytest.fixture
def other_prefix(tmp_path):
    """The system's GCC as `module load` would offer it: with its own C++ library, and no gold."""
    prefix = tmp_path / "gcc"
    support = ask("-print-libgcc-file-name").parent
    own = prefix / support.relative_to("/usr")
    for folder in {support, ask("-print-prog-name=cc1plus").parent}:
        (prefix / folder.relative_to("/usr")).mkdir(parents=True)
        for file in folder.iterdir():
            (prefix / file.relative_to("/usr")).symlink_to(file.resolve())
    (prefix / "include").symlink_to("/usr/include")
    (prefix / "bin").mkdir()
    for name in ("g++", "as", "ld.bfd", "objcopy", "addr2line"):
        shutil.copy(f"/usr/bin/{name}", prefix / "bin")
    (own / "ld").symlink_to(prefix / "bin" / "ld.bfd")
    shutil.copy(ask("-print-file-name=libstdc++.so.6"), own)
    specs = subprocess.check_output(["/usr/bin/g++", "-dumpspecs"], text=True)
    (own / "specs").write_text(specs.replace("*link:\n", f"*link:\n-L {own} "))  # As two words.
    return prefix


def test_a_gcc_under_another_prefix_and_without_gold_works(grader, other_prefix):
    exam = grader.assignment(EXAMPLES)
    grader.env["PATH"] = f"{other_prefix}/bin:/usr/bin"
    results = grader.grade(exam, {
        "undefined": "int helper(int);\n" + TWICE + "int thrice(int n) { return helper(n); }\n",
        "own-library": TWICE + f"""
            #include <dlfcn.h>
            #include <exception>
            #include <string>
            int thrice(int n) {{
              Dl_info found;
              dladdr(dlsym(RTLD_NEXT, "_ZSt9terminatev"), &found);
              return std::string(found.dli_fname).starts_with("{other_prefix}") ? 3 * n : 0;
            }}"""})
    assert results.students["own-library"]["score"] == 2
    assert results.parts("undefined") == {"twice": (1, "passed"), "thrice": (0, "compile_error")}
    explained = grader.run("explain", "results", "undefined").stdout
    assert "m.cpp:3" in explained and "helper" in explained


@pytest.fixture
def own_copy(tmp_path, monkeypatch):
    """Makes the tests run a copy of the grader, and gives a way to damage its harness."""
    home = tmp_path / "installed"
    shutil.copytree(BINARY.parent.parent / "lib", home / "lib")
    (home / "bin").mkdir()
    monkeypatch.setattr(conftest, "BINARY", shutil.copy(BINARY, home / "bin"))

    def damage(file, old, new):
        path = home / "lib/grader/harness" / file
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
    return damage


def test_a_harness_that_the_compiler_refuses_stops_every_command(grader, own_copy):
    exam = grader.assignment(EXAMPLES)
    own_copy("call.hpp", "  using Positions =", "  typename Target::Absent x;\n  using Positions =")
    work = write(grader.folder / "class" / "ann" / "m.cpp", RIGHT)
    for command in (["grade", exam, "class", "-o", "results", "--force"], ["check", exam, work],
                    ["doctor"]):
        done = grader.run(*command, code=3)
        assert "fails the grader's self-test" in done.stdout + done.stderr
        assert "g++" in done.stdout + done.stderr
    assert not (grader.folder / "results" / "results.json").exists()


def test_a_call_that_only_our_own_header_cannot_compile_costs_no_mark(grader, own_copy):
    exam = grader.assignment(">>> add(1, 2)\n3\n")
    own_copy("call.hpp", "  using Positions =",
             "  static_assert(sizeof...(D) != 2);\n  using Positions =")
    write(grader.folder / "class" / "ann" / "m.cpp", "int add(int a, int b) { return a + b; }")
    grader.run("grade", exam, "class", "-o", "results", code=3)
    student = Results(grader.folder / "results").students["ann"]
    assert student["status"] == "not_graded" and "add(int" in student["reason"]


def test_an_interpreter_that_gives_wrong_verdicts_is_found_out(grader, own_copy):
    exam = grader.assignment(EXAMPLES)
    work = write(grader.folder / "m.py", RIGHT_PYTHON)
    grader.run("check", exam, work, "--python", sys.executable)
    own_copy("python/modules.py", "if name not in self._names:", "if True:")
    complaint = grader.run("check", exam, work, "--python", sys.executable, code=3).stderr
    assert sys.executable in complaint and "self-test" in complaint


def test_the_self_test_is_remembered(grader, tmp_path):
    exam = grader.assignment(EXAMPLES)
    work = write(grader.folder / "m.py", RIGHT_PYTHON)

    def entries():
        grader.run("check", exam, work, "--cache", tmp_path / "cache")
        return [(file, file.stat().st_ino) for file in tmp_path.glob("cache/selftest-*/passed")]
    first = entries()
    assert len(first) == 1 and entries() == first


def test_a_reference_that_loses_marks_stops_grading_unless_forced(grader):
    exam = grader.assignment(EXAMPLES, reference=RIGHT)
    write(grader.folder / "reference" / "m.cpp", RIGHT.replace("3 * n", "n"))
    write(grader.folder / "class" / "ann" / "m.cpp", RIGHT)
    complaint = grader.run("grade", exam, "class", "-o", "results", code=3).stderr
    assert "thrice: wrong_answer" in complaint and "--force" in complaint
    assert "twice" not in complaint and not (grader.folder / "results" / "results.json").exists()
    assert grader.grade(exam, {}, "--force").students["ann"]["score"] == 2

    shutil.rmtree(grader.folder / "reference")
    assert grader.grade(exam, {}).students["ann"]["score"] == 2


def test_a_student_cannot_pass_for_the_toolchain(grader):
    results = grader.grade(grader.assignment(EXAMPLES), {
        "driver": '#error g++: fatal error: Killed signal terminated program cc1plus\n',
        "assembler": 'asm(".error \\"\\\\ng++: fatal error: Killed signal\\"");\n' + RIGHT,
        "file-name": '#line 1 "g++: fatal error: Killed signal"\nint x = y;\n',
        "own-pipe": '#include "/proc/self/fd/2"\n',
        "loader": "#include <unistd.h>\nint early = (_exit(127), 0);\n" + RIGHT})
    assert {student["status"] for student in results.students.values()} == {"graded"}


def test_nor_for_the_python_harness(grader):
    forged = """import os; os.write(4, b'{"event": "fault", "detail": "x"}\\n')"""
    results = grader.grade(grader.assignment(EXAMPLES), {
        "ann": RIGHT_PYTHON.replace("return 3 * n", forged)}, file="m.py")
    assert results.parts("ann") == {"twice": (1, "passed"), "thrice": (None, "pending")}


def test_an_executable_that_needs_another_machines_library_is_left_to_the_teacher(grader):
    write(grader.folder / "own.c", "int own(void) { return 0; }")
    write(grader.folder / "m.c", "int own(void); int main(void) { return own(); }")
    for arguments in (["-shared", "own.c", "-o", "libown.so"], ["m.c", "-L.", "-lown", "-o", "m"]):
        subprocess.run(["gcc", *arguments], cwd=grader.folder, check=True)
    executable = (grader.folder / "m").read_bytes()
    exam = grader.assignment(EXAMPLES)
    grader.run("import", trials(grader.folder / "sum", {"1": ("1 2\n", "3\n")}), "-o", exam)
    results = grader.grade(exam, {"ann": {"m": executable, "sum": executable}})
    assert results.parts("ann") == dict.fromkeys(["twice", "thrice", "sum"], (None, "pending"))


def test_what_one_gcc_accepts_of_a_whole_program_they_all_do(grader):
    grader.run("import", trials(grader.folder / "sum", {"1": ("1 2\n", "3\n")}), "-o", "exam")
    read = 'int a, b; scanf("%d %d", &a, &b);'
    results = grader.grade("exam", {
        "old-c": {"sum.c": f'#include <stdio.h>\nmain() {{ {read} printf("%d", add(a, b)); }}\n'
                           "add(int a, int b) { return a + b; }\n"},
        "void-main": {"sum.c": f'#include <stdio.h>\nvoid main() {{ {read} printf("%d", a+b); }}'},
        "void-main-exits": {"sum.c": '#include <stdio.h>\n#include <stdlib.h>\n'
                                     'void main() { puts("3"); exit(4); }'},
        "odd-main": {"sum.c": '#include <stdio.h>\nint main(int n) { puts("3"); return 1; }'},
        "other-headers": {"sum.cpp": "#include <iostream>\nint main() { uint64_t v[2]; std::cin >> "
                                     "v[0] >> v[1]; std::sort(v, v + 2); std::cout << *v + v[1]; }"}
    })
    assert verdicts(results) == {
        "old-c": "passed", "void-main": "passed", "odd-main": "runtime_error",
        "void-main-exits": "runtime_error", "other-headers": "passed"}


def test_a_students_file_cannot_hide_a_module_that_python_starts_with(grader):
    grader.env["GRADER_FRESH_PYTHON"] = "1"
    results = grader.grade(grader.assignment(EXAMPLES), {
        "ann": {"m.py": "import linecache\n" + RIGHT_PYTHON, "linecache.py": "own = True\n"}})
    assert results.students["ann"]["score"] == 2
