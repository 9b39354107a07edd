"""Overrides, late work and the teacher's own files survive accidents. Everyone here is invented."""

import os
import resource
import shutil
import stat
import subprocess

import pytest
from conftest import BINARY, write
from downloads import GREET_PY, make_exam, rescues, unpacked
from regrading import Course

TWICE = "def twice(n):\n    return 2 * n\n"
WRONG = "def twice(n):\n    return n\n"
MARKS = {"ada": 1, "bo": 1}


@pytest.fixture(scope="module")
def original(tmp_path_factory, cache_home):
    """Ada has not done ex2, and Bo has it wrong."""
    course = Course(tmp_path_factory.mktemp("lost"), cache_home)
    make_exam(course.grader)
    unpacked(course.folder / "class",
             {"ada/ex1.py": GREET_PY, "bo/ex1.py": GREET_PY, "bo/ex2.py": WRONG})
    course.grade()
    return course


@pytest.fixture
def course(original, tmp_path, cache_home):
    return original.copy(tmp_path, cache_home)


def grade_late(course, files, *options):
    shutil.rmtree(course.folder / "late", ignore_errors=True)
    unpacked(course.folder / "late", files)
    return course.run("grade", "exam", "late", "-o", "results", *options)


# Overrides

COMMANDS = {
    "grade": lambda course: course.grade(),
    "explain": lambda course: course.explain("ada"),
    "export": lambda course: course.run("export", "results", "--to", "junit", "-o", "out.xml"),
    "override": lambda course: course.override("ada", "greet", 1),
}


@pytest.mark.parametrize("accident, command", [
    ("missing", "grade"), ("missing", "override"), ("older copy", "export"),
    ("made anew", "explain")])
def test_a_file_that_is_not_the_current_one_removes_no_override(course, accident, command):
    older = course.overrides.read_bytes()
    course.override("bo", "twice", 1, "Appeal upheld")
    course.overrides.unlink()
    if accident != "missing":
        write(course.overrides, older if accident == "older copy" else "student,part,points,reason")
    assert "bo: twice stays overridden with 1 (Appeal upheld)" in COMMANDS[command](course).stderr
    assert course.marks() == {**MARKS, "bo": 2} and "Appeal upheld" in course.overrides.read_text()
    assert course.explain("bo").stderr == ""


def test_an_older_copy_undoes_nothing_and_its_new_rows_count(course):
    course.override("bo", "twice", 0.25)
    course.override("bo", "greet", 0)
    older = course.overrides.read_text()
    course.override("bo", "twice", 0.75)
    course.run("override", "results", "bo", "greet", "--remove")
    write(course.overrides, older + "ada,,twice,0.5,On paper\n")
    said = course.explain("bo").stderr
    assert "twice stays overridden with 0.75" in said and "stays removed" in said
    assert course.marks() == {"ada": 1.5, "bo": 1.75}


def test_nor_does_one_whose_reasons_were_reworded(course):
    course.override("bo", "twice", 0.25, "Frist thought")
    older = course.overrides.read_text()
    course.override("bo", "twice", 0.75, "Appeal upheld")
    write(course.overrides, older.replace("Frist", "First"))
    assert "twice stays overridden with 0.75" in course.explain("bo").stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_deleting_a_row_removes_its_override_and_the_log_keeps_it(course, command):
    course.override("bo", "twice", 0.5, "First thought")
    course.override("bo", "twice", 1, "Appeal upheld")
    kept = course.overrides.read_text("utf-8-sig").splitlines()[:2]
    write(course.overrides, "\r\n".join(kept).replace(",", ";").encode("cp1252"))
    said = COMMANDS[command](course).stderr
    assert "bo: the override of twice with 1 (Appeal upheld) is removed" in said
    assert course.marks() == MARKS
    log = course.explain("bo").stdout.split("Overrides so far:\n")[1].splitlines()
    assert [line.split("UTC  ")[1] for line in log] == [
        "twice set to 0.5: First thought", "twice set to 1: Appeal upheld",
        "twice: override removed"]


def test_a_script_that_writes_the_whole_file_adds_changes_and_removes(course):
    for rows, mark in [("bo,twice,0.5,r", 1.5), ("bo,twice,1,r", 2), ("bo,twice,0.5,r", 1.5),
                       ("", 1)]:
        write(course.overrides, "student,part,points,reason\n" + rows)
        course.explain("bo")
        assert course.marks()["bo"] == mark


def test_any_name_can_be_overridden(grader):
    names = ["علی\u200cرضا کریمی", "\u200eJoan Roca", "Ona\u00adMas\t", "=Pol\u200d"]
    ids = ["ada", "ada ", "b\u200co"]
    folders = [f"{name}_{n}_assignsubmission_file" for n, name in enumerate(names, 1)] + ids
    grader.grade(make_exam(grader), dict.fromkeys(folders, WRONG), file="ex2.py")
    for student in ["1", "2", "3", "4", *ids]:
        said = grader.run("override", "results", student, "twice", 1, "--reason", "Agreed")
        assert ": 1 of 2" in said.stdout and said.stderr == ""
    results = grader.grade("exam", {})
    assert [student["score"] for student in results.students.values()] == [1] * 7


@pytest.mark.parametrize("folder", ["pages", "students", "."])
def test_an_override_that_cannot_be_written_whole_does_not_apply(course, folder):
    before = course.contents()
    (course.folder / "results" / folder).chmod(0o555)
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    done = subprocess.run(
        [*as_a_user, BINARY, "override", "results", "bo", "twice", "1", "--reason", "r"],
        cwd=course.folder, capture_output=True, text=True)
    (course.folder / "results" / folder).chmod(0o755)
    assert done.returncode == 3
    assert "cannot write: Permission denied" in done.stderr and "drafts" not in done.stderr
    assert course.contents() == before and course.explain("bo").stdout.startswith("bo: 1 of 2")


def test_a_write_past_the_limit_on_file_size_is_an_error_that_says_so(course):
    before = course.contents()
    done = subprocess.run(
        [BINARY, "override", "results", "bo", "twice", "1", "--reason", "r"], cwd=course.folder,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        capture_output=True, text=True)
    assert done.returncode == 3 and "File too large; see ulimit -f" in done.stderr
    assert course.contents() == before


# Late work

@pytest.mark.parametrize("other", [{}, {"ada/ex1.py": "\n"}], ids=["lacking", "empty"])
def test_an_exercise_that_a_later_download_lacks_keeps_its_file(course, other):
    grade_late(course, {"ada/ex2.py": TWICE, **other})
    assert course.marks() == {**MARKS, "ada": 2}
    (note,) = rescues(course.results, "ada")
    assert note.startswith("ex1.py is from an earlier hand-in")
    assert "Marks that moved: 0" in course.grade().stdout
    course.grade("--drop-missing")
    assert course.marks() == MARKS


def test_a_late_file_that_may_be_any_exercises_does_not_displace_earlier_work(course):
    grade_late(course, {"ada/scan.pdf": "%PDF-1.4"})
    assert course.results.parts("ada") == {"greet": (1, "passed"), "twice": (None, "pending")}
    assert "were not: scan.pdf" in rescues(course.results, "ada")[1]


def test_the_first_download_does_not_undo_a_later_one(course):
    course.grade()
    grade_late(course, {"bo/ex2.py": TWICE})
    assert "Marks that moved: 0" in course.grade().stdout and course.marks()["bo"] == 2
    write(course.folder / "class" / "bo" / "ex2.py", WRONG + "# Again.\n")
    course.grade()
    assert course.marks()["bo"] == 1


def test_nor_does_it_once_it_has_been_moved(course):
    course.grade()
    grade_late(course, {"bo/ex2.py": TWICE})
    moved = (course.folder / "class").rename(course.folder / "renamed")
    course.run("grade", "exam", moved, "-o", "results")
    assert course.marks()["bo"] == 2


def test_a_damaged_late_archive_does_not_lose_the_earlier_work(course):
    grade_late(course, {"ada/work.zip": b"PK cut short"})
    assert course.marks()["ada"] is None
    grade_late(course, {"ada/ex2.py": TWICE})
    assert course.marks()["ada"] == 2


def test_a_chosen_file_is_needed_only_once_and_a_choice_of_none_wins(course):
    sent = write(course.folder / "mail" / "sent.py", TWICE)
    course.grade("--choose", f"ada:ex2={sent}")
    sent.unlink()
    course.grade()
    assert course.marks()["ada"] == 2
    course.grade("--choose", "ada:ex2=")
    assert course.marks()["ada"] == 1


# The ledger

@pytest.mark.parametrize("damaged, content", [
    (["ledger.json"], None), (["ledger.json", "ledger-copy.json"], None),
    (["ledger.json", "ledger-copy.json"], '{"format": 1, "kept": {"par')])
def test_a_lost_ledger_is_rebuilt_and_nobody_is_dropped(course, damaged, content):
    grade_late(course, {"ada/ex2.py": TWICE, "cy/ex1.py": GREET_PY})
    course.override("cy", "twice", 0.5)
    for file in (course.folder / "results" / "evidence" / name for name in damaged):
        file.unlink()
        if content is not None:
            write(file, content)
    done = course.grade()
    assert "was rebuilt" in done.stderr and "Marks that moved: 0" in done.stdout
    assert course.marks() == {"ada": 2, "bo": 1, "cy": 1.5}
    assert "agrees with the record" in course.explain("cy", "--replay").stdout


def test_the_ledgers_copy_has_the_settings(course):
    course.grade("--pass-mark", 1)
    write(course.folder / "results" / "evidence" / "ledger.json", "")
    assert "rebuilt from its copy" in course.explain("bo").stderr
    done = course.grade()
    assert "With 1 or more: 2" in done.stdout and done.stderr == ""


def test_without_any_evidence_a_late_student_is_pending(course):
    grade_late(course, {"cy/ex1.py": GREET_PY})
    shutil.rmtree(course.folder / "results" / "evidence")
    course.grade()
    assert course.marks() == {**MARKS, "cy": None}
    assert "no longer in the results" in course.results.students["cy"]["reason"]


# The teacher's files

def test_only_the_graders_files_are_removed_and_modes_are_kept(course):
    results = course.folder / "results"
    mine = [write(results / name, "Mine.") for name in (
        "pages/ada.pdf", "pages/sent/ada.html", "students/notes.txt", "evidence/runs/notes.json")]
    mine.append(shutil.copy(results / "pages" / "ada.html", results / "pages" / "ada-old.html"))
    modes = {"pages": 0o700, "pages/bo.html": 0o600, "grades.csv": 0o640, "overrides.csv": 0o660}
    for name, mode in modes.items():
        (results / name).chmod(mode)
    course.override("bo", "twice", 1)
    shutil.rmtree(course.folder / "class" / "ada")
    course.grade("--drop-missing")
    assert all(file.exists() for file in mine) and not (results / "pages" / "ada.html").exists()
    assert {name: stat.S_IMODE((results / name).stat().st_mode) for name in modes} == modes


def test_a_link_to_a_file_of_the_graders_stays_a_link(course):
    shared = course.overrides.rename(course.folder / "shared.csv")
    course.overrides.symlink_to(shared)
    course.override("bo", "twice", 1, "Appeal upheld")
    assert course.overrides.is_symlink() and "Appeal upheld" in shared.read_text()


@pytest.mark.parametrize("name", ["report.html", "results.json", "grades.csv"])
def test_a_file_of_the_teachers_with_one_of_our_names_is_refused(course, name):
    write(course.folder / "mine" / name, '{"assignment": "exam"}')
    assert f"mine/{name}: is in the way" in course.grade(to="mine", code=2).stderr
    assert course.contents("mine") == {name: b'{"assignment": "exam"}'}


def test_a_new_students_page_does_not_replace_the_teachers_file(course):
    page = write(course.folder / "results" / "pages" / "cy.html", "Mine.")
    write(course.folder / "class" / "cy" / "ex1.py", GREET_PY)
    assert "cy.html: is in the way" in course.grade(code=2).stderr
    assert page.read_text() == "Mine." and course.marks() == MARKS
