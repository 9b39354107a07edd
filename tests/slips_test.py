"""What `check` says of a name that is nearly right, and of one check or a long signature."""

import pytest
from conftest import write


@pytest.fixture(scope="module")
def student(shared_grader):
    exam = shared_grader.assignment(">>> twice(2)\n4\n")
    shared_grader.run("pack", exam, "-o", "handout", "--language", "python")
    (shared_grader.folder / "handout" / "notes").mkdir()
    return shared_grader


@pytest.mark.parametrize("folder, arguments, meant", [
    (".", "handuot", "handout"), (".", "handuot/ .", "handout"),
    (".", "handout m.py", "handout/m.py"), ("handout", "m.pi", "m.py"),
    ("handout/notes", "m.py", "../m.py")])
def test_a_name_that_is_nearly_right_gets_a_suggestion(student, folder, arguments, meant):
    done = student.run("check", *arguments.split(), cwd=student.folder / folder, code=2)
    assert done.stderr.endswith(f"Did you mean {meant}?\n")


def test_a_file_of_another_name_is_to_be_renamed_and_one_check_is_singular(student):
    write(student.folder / "work" / "solution.py", "def double(n):\n    return 2 * n\n")
    printed = " ".join(student.run("check", "handout", "work", code=1).stdout.split())
    assert "it needs the exercise's name" in printed and "0 of 1 public check " in printed


def test_a_long_signature_is_broken_between_parameters(grader):
    exam = grader.assignment(">>> f(['a'], {'b': [1]}, ['c'], 2)\n4\n")
    printed = grader.run("check", exam, write(grader.folder / "m.cpp", "int x;\n"), code=1).stdout
    signature = [line for line in printed.splitlines() if line.startswith(" " * 6)]
    assert len(signature) > 1 and max(map(len, signature)) <= 80
    assert all(line.count("<") == line.count(">") for line in signature)
