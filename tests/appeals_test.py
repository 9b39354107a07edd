"""`explain` and `override`."""

import csv
import hashlib
import shutil
import subprocess

import pytest
from conftest import BINARY, write
from regrading import HALF, MARKS, RIGHT, SQUARES, TWICE, Course

HEADER = "student,name,part,points,reason\n"
ROSTER = "id,name\nada,Ada Puig Roca\nbo,Núria Puig\ncy,Cy Vidal\ndi,Cy Vidal\n007,Gal·la d'Ors\n"


@pytest.fixture(scope="module")
def original(tmp_path_factory, cache_home):
    return Course.graded(tmp_path_factory.mktemp("appeals"), cache_home)


@pytest.fixture
def course(original, tmp_path, cache_home):
    return original.copy(tmp_path, cache_home)


@pytest.fixture
def named(course):
    course.grade("--roster", write(course.folder / "roster.csv", ROSTER))
    return course


def test_explain_shows_the_evidence(course):
    shown = course.explain("bo").stdout
    record = course.results.record("bo")
    for fact in ["bo: 1.33 of 2", hashlib.sha256(SQUARES.encode()).hexdigest(), record["compiler"],
                 record["tests_version"], "✗ twice: 0.33 of 1 (1 of 3 checks passed)",
                 "Hidden check, wrong answer", ">>> twice(3)", "expected  6", "got       9"]:
        assert fact and fact in shown
    assert "half(10)" not in shown and "half(10)" in course.explain("bo", "--all").stdout


def test_explain_says_why_there_is_no_mark(course):
    assert course.explain("di").stdout.startswith("di: absent\nNothing was handed in.")
    assert "nothing to replay" in course.explain("di", "--replay", code=2).stderr


def test_a_student_is_found_by_id_or_by_an_unambiguous_name(named):
    for text, student in [("nuria puig", "bo"), ("Puig, Núria", "bo"), ("roca", "ada"),
                          ("7", "007"), ("ADA", "ada")]:
        assert named.explain(text).stdout.startswith(student + " (")
    for text in ["Puig", "Cy Vidal"]:
        assert "fits 2 students, so give the id" in named.explain(text, code=2).stderr
    assert 'did you mean "Núria Puig"' in named.explain("Núria Puigg", code=2).stderr


def test_a_replay_needs_neither_the_download_nor_the_assignment_in_its_place(course):
    course.grade()
    before = course.contents()
    shown = course.explain("bo", "--replay").stdout
    assert "are the ones that were graded" in shown and "The tests are the same" in shown
    course.hand_in("bo", RIGHT)
    shown = course.explain("bo", "--replay").stdout
    assert "have changed since they were graded" in shown and "agrees with the record" in shown

    shutil.rmtree(course.folder / "class")
    (course.folder / "exam").rename(course.folder / "moved")
    assert "--assignment" in course.explain("bo", "--replay", code=2).stderr
    shown = course.explain("bo", "--replay", "--assignment", "moved").stdout
    assert "are no longer in" in shown and "agrees with the record" in shown
    assert course.contents() == before


def test_a_replay_says_when_the_tests_changed_and_what_follows(course):
    course.set_tests(twice=TWICE.replace("    6", "    9"))
    shown = course.explain("bo", "--replay", "--assignment", "exam", code=1).stdout
    assert "The tests have changed" in shown and "twice 0.33 → 0.67" in shown
    assert "wrong_answer → passed" in shown


def test_an_executable_can_be_replayed(course):
    course.run("build", "exam", "class/bo", "-o", "class/ed")
    course.grade()
    shutil.rmtree(course.folder / "class")
    shown = course.explain("ed", "--replay").stdout
    assert "ed: 1.33 of 2" in shown and "agrees with the record" in shown


def test_an_override_shows_everywhere_and_can_be_removed(course):
    before = course.contents(skip="evidence")
    no_compiler = {"PATH": "/nowhere"}
    said = course.override("bo", "twice", "0,75", "Right idea", env=no_compiler).stdout
    assert said == "bo: 1.75 of 2\n  twice is now 0.75 of 1. The tests give 0.33.\n"
    assert course.marks() == {**MARKS, "bo": 1.75}
    assert course.results.students["bo"]["parts"][0]["override"] == {
        "reason": "Right idea", "automatic": 0.33, "stale": False}
    assert "where the tests give 0.33: Right idea" in course.explain("bo").stdout

    course.override("bo", "twice", 1)
    assert course.marks()["bo"] == 2 and course.overrides.read_text().count("twice") == 1
    course.run("override", "results", "bo", "twice", "--remove")
    assert course.contents(skip="evidence") == before


@pytest.mark.parametrize("arguments, complaint", [
    (["bo", "twice", "1.01", "--reason", "r"], "1.01 is not between 0 and 1"),
    (["bo", "twice", "-1", "--reason", "r"], "-1 is not between 0 and 1"),
    (["bo", "twice", "0.333", "--reason", "r"], "more than two decimals"),
    (["bo", "twice", "nan", "--reason", "r"], "not a number"),
    (["bo", "twice", "1"], "needs a --reason"),
    (["bo", "twice", "1", "--reason", " "], "needs a --reason"),
    (["bo", "twice", "--reason", "r"], "either POINTS or --remove"),
    (["bo", "twice", "--remove"], "bo has no override of twice"),
    (["bo", "thrice", "1", "--reason", "r"], "the parts are twice, half"),
    (["zoe", "twice", "1", "--reason", "r"], 'no student "zoe"')])
def test_a_bad_override_changes_nothing(course, arguments, complaint):
    before = course.contents()
    assert complaint in course.run("override", "results", *arguments, code=2).stderr
    assert course.contents() == before


def test_a_folder_without_results_is_left_alone(course):
    for command in (["explain", "class", "bo"], ["override", "class", "bo", "half", "--remove"]):
        assert "class: no results here" in course.run(*command, code=2).stderr
    assert not (course.folder / "class" / "evidence").exists()


def test_an_override_survives_a_regrade(course):
    course.override("cy", "half", 0.9)
    course.set_tests(half=HALF + "    >>> half(8)\n    4\n")
    shown = course.grade().stdout
    assert course.marks()["cy"] == 1.9 and "Marks that moved: 0" in shown
    assert "cy: the override of half stays at 0.9; the tests gave 0.5, and now give 0.33" in shown


@pytest.mark.parametrize("by_hand", [False, True])
def test_an_override_warns_once_the_files_change_until_it_is_given_again(course, by_hand):
    warning = "The files have changed since twice was overridden"
    if by_hand:
        write(course.overrides, HEADER + "bo,,twice,0.5,Agreed\n")
    else:
        course.override("bo", "twice", 0.5)
    course.hand_in("bo", RIGHT)
    for _ in range(2):
        assert "bo: " + warning in course.grade().stdout
    assert course.marks()["bo"] == 1.5 and warning in course.explain("bo").stdout
    course.override("bo", "twice", 0.5)
    assert warning not in course.grade().stdout


def test_an_override_is_checked_against_new_points(course):
    course.override("bo", "twice", 1)
    course.edit_part("twice", points=0.5)
    assert "overrides.csv:3: 1 is not between 0 and 0.5" in course.grade(code=2).stderr
    course.edit_part("twice", points=4)
    assert "bo: twice was worth 1 when it was overridden" in course.grade().stdout


def test_a_part_marked_by_hand_is_pending_until_it_is(course):
    course.edit(lambda it: it["parts"].append(
        {"name": "style", "exercise": "m", "points": 1, "manual": True}))
    assert "ada, bo, cy: The teacher marks the part style by hand." in course.grade().stdout
    assert course.results.students["bo"]["status"] == "pending"
    assert course.results.parts("bo")["style"] == (None, "pending")
    assert "style still needs a mark" in course.override("bo", "half", 1).stdout
    course.override("bo", "style", 1)
    assert course.marks() == {"ada": None, "bo": 2.33, "cy": None, "di": None}
    assert course.results.parts("bo")["style"] == (1, "passed")


def test_an_absent_student_with_an_override_earns_nothing_elsewhere(course):
    course.override("di", "half", 1, "Handed in on paper")
    assert (course.results.students["di"]["status"], course.marks()["di"]) == ("graded", 1)
    assert course.results.parts("di")["twice"] == (0, "missing")


def test_work_that_cannot_be_read_is_settled_part_by_part(course):
    (course.folder / "class" / "di" / "m.cpp").symlink_to("../ada/m.cpp")
    course.grade()
    course.override("di", "twice", 1)
    assert (course.results.students["di"]["status"], course.marks()["di"]) == ("pending", None)
    course.override("di", "half", 0.5)
    assert course.marks()["di"] == 1.5


@pytest.mark.parametrize("saved", [
    b"Reviews;;;\r\n;;;\r\nStudent;Part;Points;Reason\r\nbo;twice;0,5;Revisi\xf3\r\n;;;\r\n",
    "reason\tpoints\tpart\tstudent\nRevisió\t0.50\tTwice\t bo \n".encode("utf-16"),
    (HEADER + 'bo,,twice,"0,5",Revisió').encode("utf-8-sig")])
def test_a_hand_edit_takes_effect_in_the_next_command(course, saved):
    write(course.overrides, saved)
    assert "Revisió" in course.explain("bo").stdout
    assert course.marks() == {**MARKS, "bo": 1.5}
    assert course.overrides.read_bytes() == saved


@pytest.mark.parametrize("rows, complaint", [
    ("bo,,twice,7,r", ":2: 7 is not between 0 and 1"),
    ("bo,,twice,,r", ':2: "" is not a number'),
    ("bo,,twice,1,", ":2: the override needs a reason"),
    ("bo,,twice,0,5,r", ":2: 6 cells under 5 headings"),
    ("\nzoe,,twice,1,r", ':3: there is no student "zoe"'),
    ("bo,,twice,1,r\nBo,,twice,0,r", ":3: line 2 already overrides twice for bo")])
def test_a_bad_row_stops_every_command_and_names_its_line(course, rows, complaint):
    write(course.overrides, HEADER + rows)
    before = course.contents()
    for failed in (course.explain("ada", code=2), course.grade(code=2),
                   course.override("ada", "half", 0, code=2)):
        assert "results/overrides.csv" + complaint in failed.stderr
    assert course.contents() == before


def test_a_row_whose_id_and_name_are_of_two_students_is_refused(named):
    write(named.overrides, HEADER + "ada,Núria Puig,twice,0,Copied from the row above\n")
    assert ":2: the id is that of ada" in named.explain("ada", code=2).stderr


def test_an_export_has_the_hand_edits(course):
    write(course.overrides, HEADER + "bo,,twice,0.5,Agreed\n")
    write(course.folder / "book.csv",
          "Student,ID,Section,exam (1)\nPoints Possible,,,2\n"
          + "".join(f"{name},{name},A,\n" for name in MARKS))
    course.run("export", "results", "--to", "canvas", "--sheet", "book.csv", "-o", "up.csv")
    assert "bo,bo,A,1.5" in (course.folder / "up.csv").read_text()
    assert course.marks()["bo"] == 1.5


def test_a_newer_format_is_refused(course):
    write(course.overrides, course.overrides.read_text().replace("format 1", "format 2"))
    assert "overrides.csv:1: this was written by a newer" in course.explain("ada", code=2).stderr


def test_the_teachers_own_columns_stay_and_a_reason_stays_text(course):
    write(course.overrides, "student;part;points;reason;seen by\ncy;half;0,75;Fair;Marta\n")
    reason = '=1+1, "said" she\nlater'
    course.override("bo", "twice", 1, reason)
    with course.overrides.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[2:] == [
            ["cy", "half", "0,75", "Fair", "Marta"], ["bo", "twice", "1", "'" + reason, ""]]
    assert course.results.students["bo"]["parts"][0]["override"]["reason"] == reason


def test_overrides_given_at_once_are_all_kept(course):
    commands = [
        subprocess.Popen([BINARY, "override", "results", student, part, "0.25", "--reason", "r"],
                         cwd=course.folder, stdout=subprocess.DEVNULL)
        for student in MARKS for part in ("twice", "half")]
    assert [command.wait() for command in commands] == [0] * 8
    assert course.marks() == dict.fromkeys(MARKS, 0.5)
