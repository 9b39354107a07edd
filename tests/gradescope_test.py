"""The autograder zip, unpacked and run as Gradescope does, in a folder that is its /autograder."""

import json
import os
import shutil
import subprocess
import zipfile

import pytest
from ci_systems import scores_in
from conftest import write
from containment_test import WITHOUT_LANDLOCK
from programs import edit, trials
from strangers import open_folder

EXAMPLES = """
    >>> twice(2)
    4
    >>> twice(70707)  # grader: hidden
    141414
"""
RIGHT = "int twice(int n) { return 2 * n; }\n"

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="Gradescope runs an autograder as root")


def image_of(archive, root):
    with zipfile.ZipFile(archive) as contents:
        contents.extractall(root / "source")
    shutil.copy(root / "source" / "run_autograder", root)
    (root / "run_autograder").chmod(0o755)
    subprocess.run(["bash", root / "source" / "setup.sh"], cwd=root, env={"PATH": os.defpath},
                   check=True)
    return root


def submit(root, files, launcher=(), code=0):
    """What the teacher and the student would see."""
    for folder in ("submission", "results"):
        shutil.rmtree(root / folder, ignore_errors=True)
        (root / folder).mkdir()
    for name, text in files.items():
        write(root / "submission" / name, text)
    done = subprocess.run([*launcher, root / "run_autograder"], cwd=root, env={"PATH": os.defpath},
                          capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout + done.stderr, json.loads((root / "results" / "results.json").read_text())


@pytest.fixture(scope="module")
def image(shared_grader):
    exam = shared_grader.assignment(EXAMPLES, reference=RIGHT)
    write(exam / "last-year" / "anna" / "m.cpp", RIGHT)
    script = write(shared_grader.folder / "more.sh", "echo done > ran\n")
    printed = shared_grader.run("pack", exam, "--for", "gradescope", "--with", script, "-o", "out")
    assert '"Autograder Points" to 1' in printed.stdout
    with open_folder() as root:
        yield image_of(shared_grader.folder / "out" / "autograder.zip", root)


@pytest.fixture(scope="module")
def without_landlock(tmp_path_factory):
    source = write(tmp_path_factory.mktemp("launcher") / "launcher.cpp", WITHOUT_LANDLOCK)
    subprocess.run(["g++", source, "-o", source.with_suffix("")], check=True)
    return [source.with_suffix("")]


def test_the_image_has_only_what_grading_needs(image):
    assert not list(image.rglob("m.cpp")) and (image / "source" / "extra" / "ran").exists()


def test_the_program_loads_none_of_the_systems_libraries(image):
    listed = subprocess.run([image / "grader/bin/grader"], env={"LD_TRACE_LOADED_OBJECTS": "1"},
                            capture_output=True, encoding="utf-8", check=True).stdout
    paths = [word for word in listed.split() if word.startswith("/")]
    assert len(paths) > 2 and all(path.startswith(str(image)) for path in paths)


def test_only_the_teacher_sees_the_hidden_check_that_failed(image):
    log, results = submit(image, {"work/m.py": "def twice(n):\n    return n * n\n"})
    assert results["score"] == 0.5 and results["stdout_visibility"] == "hidden"
    assert "70707" in log and "70707" not in json.dumps(results)


def test_a_broken_image_gives_no_score(image):
    tests = image / "source" / "assignment"
    tests.rename(image / "aside")
    try:
        _, results = submit(image, {"m.cpp": RIGHT}, code=2)
    finally:
        (image / "aside").rename(tests)
    assert scores_in(results) == [] and "the grader had a fault" in results["output"]


@as_root
def test_without_landlock_cpp_is_graded(image, without_landlock):
    log, results = submit(image, {"m.cpp": RIGHT}, without_landlock)
    assert "no Landlock" in log and results["score"] == 1


@as_root
def test_without_landlock_the_tests_and_the_results_are_still_out_of_reach(image, without_landlock):
    _, results = submit(image, {"m.py": f"""
        def twice(n):
            reached = []
            for name, mode in [("source/assignment/assignment.json", "r"), ("run_autograder", "a"),
                               ("results/results.json", "a"), ("grader/bin/grader", "a"),
                               ("run_autograder", "r")]:
                try:
                    open("{image}/" + name, mode).close()
                    reached.append(name + " " + mode)
                except PermissionError:
                    pass
            return 2 * n if reached == ["run_autograder r"] else reached
    """}, without_landlock)
    assert results["score"] == 1, results


def test_a_validator_is_packed_and_needs_landlock(grader, without_landlock):
    grader.run("import", trials(grader.folder / "echo", {"1": ("a\n", "b\n")}), "-o", "exam")
    write(grader.folder / "exam" / "judge.py", "exit(42 if input() == 'a' else 43)\n")
    edit(grader.folder / "exam", {"validator": "judge.py"})
    warnings = grader.run("pack", "exam", "--for", "gradescope", "-o", "exam.zip").stderr
    assert "needs Landlock" in warnings and "no reference" in warnings

    root = image_of(grader.folder / "exam.zip", grader.folder / "autograder")
    work = {"echo.py": "print(input())\n"}
    assert submit(root, work)[1]["score"] == 1
    assert scores_in(submit(root, work, without_landlock, code=3)[1]) == []


def test_the_zip_stays_out_of_the_students_pack(grader):
    exam = grader.assignment(">>> twice(2)\n4\n")
    grader.run("pack", exam, "-o", "handout")
    done = grader.run("pack", exam, "--for", "gradescope", "-o", "handout", code=2)
    assert "students' pack" in done.stderr and not list(grader.folder.rglob("*.zip"))
