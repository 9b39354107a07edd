"""Grading into results that exist."""

import json
import os
import random
import re
import resource
import shutil
import signal
import subprocess
import time

import pytest
from conftest import BINARY, needs_ordinary_memory, write
from processes import eventually, start, waiting_files
from regrading import HALF, MARKS, RIGHT, SQUARES, STUDENTS, TWICE, Course

GRADE = ("grade", "exam", "class", "-o", "results")
NINE = TWICE.replace("    6", "    9")

# Each run of twice(3) answers something else, so a record shows whether it was run again.
RANDOM = RIGHT.replace("2 * n", "n == 3 ? int(std::random_device()() >> 1) : 2 * n").replace(
    "int twice", "#include <random>\nint twice")


@pytest.fixture(scope="module")
def original(tmp_path_factory, cache_home):
    return Course.graded(tmp_path_factory.mktemp("regrade"), cache_home)


@pytest.fixture
def course(original, tmp_path, cache_home):
    return original.copy(tmp_path, cache_home)


def judged(done):
    return int(re.search(r"Code was run for (\d+) of", done.stdout)[1])


def grade_with_limit(course, limit, size, *options):
    def starve():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)  # So that write() fails, as on a full disk.
        resource.setrlimit(limit, (size, size))

    return subprocess.run([BINARY, *GRADE, *options], cwd=course.folder, env=course.grader.env,
                          preexec_fn=starve, capture_output=True, text=True)


def test_with_no_change_nothing_is_run_and_nothing_moves(course):
    before = course.contents(skip="evidence")
    write(course.folder / "class" / "ada" / "notes.pdf", "Not code.")
    course.edit(lambda content: None)  # Only its layout changes.
    done = course.grade()
    assert judged(done) == 0 and "Marks that moved: 0" in done.stdout
    assert course.contents(skip="evidence") == before


def test_new_points_run_nothing(course):
    course.edit_part("twice", points=3)
    done = course.grade()
    assert judged(done) == 0 and course.marks() == {"ada": 4, "bo": 2, "cy": 3.5, "di": None}
    assert "  bo: 1.33 of 2 → 2 of 4\n    twice 0.33 → 1: it was worth 1 and is worth 3\n" in (
        done.stdout)


def test_the_same_score_out_of_another_maximum_has_moved(course):
    course.override("bo", "half", 0.5)
    course.edit_part("half", points=2)
    assert "bo: 0.83 of 2 → 0.83 of 3" in course.grade().stdout


def test_new_files_run_that_student_alone_and_the_earlier_marks_are_kept(course):
    earlier = course.contents()["grades.csv"]
    course.hand_in("bo", RIGHT)
    course.hand_in("di", SQUARES)
    course.hand_in("ed", RIGHT)
    done = course.grade()
    assert judged(done) == 3 and course.marks() == {**MARKS, "bo": 2, "di": 1.33, "ed": 2}
    for line in ["twice 0.33 → 1: the student's files changed", "di: absent → 1.33 of 2",
                 "New in the class: ed", "results/history/grades-001.csv"]:
        assert line in done.stdout

    course.grade()
    assert course.contents("results/history") == {"grades-001.csv": earlier}
    assert course.results.record("bo")["previous"] == {"status": "graded", "score": 1.33, "max": 2}
    assert "Before the last regrade that moved it: 1.33 of 2" in course.explain("bo").stdout


def test_a_changed_test_runs_its_own_part_alone(course):
    def drawn():
        return course.results.checks("ada", "twice")[2]["got"]

    course.hand_in("ada", RANDOM)
    course.grade()
    first = drawn()
    course.set_tests(half=HALF + "    >>> half(8)\n    4\n")
    assert "half 0.5 → 0.33: its tests changed" in course.grade().stdout
    assert drawn() == first
    assert judged(course.grade("--rerun")) == 3 and drawn() != first


CHANGES = {
    "an expected value": lambda course: course.set_tests(twice=NINE),
    "a hidden flag": lambda course: course.edit(lambda it: it["cases"][0].update(hidden=True)),
    "a rule": lambda course: course.edit_part("half", rules=[{"rule": "recursive"}]),
    "a tolerance": lambda course: course.edit_part("half", tolerance={"absolute": 5}),
    "a limit": lambda course: course.edit(lambda it: it.update(limits={"cpu_seconds": 2})),
    "partial_compile": lambda course: course.edit(lambda it: it.update(partial_compile=False)),
    "a given file": lambda course: write(course.folder / "exam/given/data/words.csv", "a,b"),
    "a given header": lambda course: write(course.folder / "exam/given/extra.hpp", "// Empty."),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_regrade_gives_what_grading_afresh_gives(course, change):
    CHANGES[change](course)
    assert judged(course.grade()) == 3
    course.grade(to="fresh")
    for name in ("results.json", "grades.csv"):
        assert course.contents()[name] == course.contents("fresh")[name]
    for student in STUDENTS:
        fresh = json.loads(course.contents("fresh")[f"students/{student}.json"])
        assert course.results.record(student)["parts"] == fresh["parts"]


def test_a_students_own_header_counts_as_their_work(course):
    course.hand_in("ada", '#include "mine.hpp"\n')
    for source, mark in [(RIGHT, 2), (SQUARES, 1.33)]:
        write(course.folder / "class" / "ada" / "mine.hpp", source)
        assert judged(course.grade()) == 1 and course.marks()["ada"] == mark


def test_python_is_regraded_part_by_part_too(course):
    write(course.folder / "class" / "di" / "m.py",
          "def twice(n): return n * n\ndef half(n): return n // 2\n")
    course.grade()
    course.set_tests(twice=NINE)
    assert "di: 1.33 of 2 → 1.67 of 2" in course.grade().stdout
    course.grade(to="fresh")
    fresh = json.loads(course.contents("fresh")["students/di.json"])
    assert fresh.items() <= course.results.record("di").items()
    assert fresh["interpreter"] in course.explain("di", "--replay").stdout


def test_a_whole_programs_data_counts_as_its_tests(grader):
    write(grader.folder / "double" / "1.in", "2\n")
    write(grader.folder / "double" / "1.ans", "4\n")
    grader.run("import", "double", "-o", "exam")
    students = {"ada": "print(2 * int(input()))"}
    assert grader.grade("exam", students, file="double.py").students["ada"]["score"] == 1
    (answer,) = (grader.folder / "exam").rglob("*.ans")
    write(answer, "5\n")
    assert grader.grade("exam", {}).students["ada"]["score"] == 0


def test_parts_can_be_put_in_another_order_without_running_anything(course):
    course.edit(lambda it: it["parts"].reverse())
    assert judged(course.grade()) == 0 and course.marks() == MARKS
    assert list(course.results.parts("cy").items()) == [
        ("half", (0.5, "wrong_answer")), ("twice", (1, "passed"))]
    assert course.results.checks("cy", "half")[1]["got"] == "8\n"


def test_a_dry_run_previews_and_changes_nothing(course):
    before = course.contents()
    course.set_tests(twice=NINE)
    shown = course.grade("--dry-run", "--pass-mark", 1).stdout
    assert "Marks that would move: 3" in shown and "bo: 1.33 of 2 → 1.67 of 2" in shown
    assert course.contents() == before
    course.grade("--dry-run", to="fresh")
    assert not (course.folder / "fresh").exists()


def test_a_student_who_left_the_input_is_kept_and_regraded_until_dropped(course):
    shutil.rmtree(course.folder / "class" / "bo")
    (course.folder / "class" / "cy" / "m.cpp").unlink()
    done = course.grade()
    assert "bo, cy: No longer in the submissions" in done.stdout
    assert judged(done) == 0 and course.marks() == MARKS
    course.set_tests(twice=NINE)
    course.grade()
    assert course.marks()["bo"] == 1.67

    shown = course.grade("--drop-missing").stdout
    assert "Dropped from the class: bo" in shown and "cy: 1.17 of 2 → absent" in shown
    assert course.marks() == {"ada": 1.67, "cy": None, "di": None}
    assert not (course.results.folder / "students" / "bo.json").exists()


def test_an_id_that_is_not_utf8_is_the_same_student_next_time(course):
    course.hand_in(os.fsdecode(b"n\xfaria"), RIGHT)
    course.grade()
    done = course.grade()
    assert judged(done) == 0 and "No longer" not in done.stdout and "of 5 students" in done.stdout


def test_another_assignments_results_are_refused(course):
    before = course.contents()
    course.edit(lambda it: it.update(name="resit"))
    assert 'results of another assignment, "exam"' in course.grade(code=2).stderr
    assert course.contents() == before
    assert judged(course.grade("--force")) == 0 and course.results.json["assignment"] == "resit"


@pytest.mark.parametrize("name", ["students", "pages", "evidence"])
def test_a_folder_of_the_teachers_is_never_replaced(course, name):
    write(course.folder / "mine" / name / "thesis.txt", "Years of work.")
    assert "is in the way" in course.grade(to="mine", code=2).stderr
    assert list(course.contents("mine")) == [f"{name}/thesis.txt"]


def test_settings_are_remembered_until_they_are_given_again(course):
    roster = write(course.folder / "roster.csv", "id,name\nada,Ada Puig\nzoe,Zoe Gil\n")
    course.grade("--roster", roster, "--pass-mark", "1,5")
    shown = course.grade().stdout
    assert "With 1.5 or more: 2." in shown and "ada (Ada Puig)" in shown
    roster.unlink()
    assert "give --roster FILE, or --roster none" in course.grade(code=2).stderr
    assert "or more" not in course.grade("--roster", "none", "--pass-mark", "none").stdout
    assert "not between 0 and 2" in course.grade("--pass-mark", 5, code=2).stderr


def test_evidence_that_a_power_cut_left_blank_is_made_again(course):
    course.grade()
    before = course.contents(skip="published")
    evidence = course.folder / "results" / "evidence"
    (evidence / "ledger.json").unlink()  # It is written only once the rest is on the disk.
    for file in (evidence / "runs").iterdir():
        file.write_bytes(bytes(file.stat().st_size))
    course.grade()
    assert course.contents(skip="published") == before


def test_what_was_deleted_or_damaged_is_made_again(course):
    course.grade()
    before = course.contents(skip="published")
    (course.folder / "results" / "students" / "bo.json").unlink()
    course.grade()
    assert course.contents(skip="published") == before
    for file in (course.folder / "results" / "evidence" / "runs").iterdir():
        os.truncate(file, 50)
    assert "damaged; delete it and grade again" in course.explain("bo", code=2).stderr
    assert judged(course.grade()) == 3 and course.contents(skip="published") == before

    os.truncate(course.folder / "results" / "evidence" / "ledger.json", 50)
    assert "rebuilt from its copy" in course.grade().stderr
    assert course.contents(skip="published") == before


@needs_ordinary_memory
def test_a_fault_takes_no_mark_away_unless_forced_and_is_retried(course):
    course.grade()
    before = course.contents(skip="runs")
    course.hand_in("bo", RIGHT + f"// {course.folder}: in no cache")
    starved = grade_with_limit(course, resource.RLIMIT_DATA, 200 << 20, "-j", "1")
    assert starved.returncode == 3 and "cannot be now: bo" in starved.stderr
    assert course.contents(skip="runs") == before

    assert grade_with_limit(
        course, resource.RLIMIT_DATA, 200 << 20, "-j", "1", "--force").returncode == 3
    assert course.results.students["bo"]["status"] == "not_graded"
    for part in ("twice", "half"):
        course.override("bo", part, 0.5)
    assert course.marks()["bo"] == 1
    write(course.overrides, "".join(course.overrides.read_text().splitlines(keepends=True)[:2]))
    done = course.grade()
    assert judged(done) == 1 and "bo: not graded → 2 of 2" in done.stdout


def test_a_disk_that_fills_at_any_point_loses_nothing(course):
    course.override("bo", "half", 0)
    before = course.contents(skip="runs")
    course.edit_part("twice", points=3)
    failures = 0
    for size in (0, *(2 ** n for n in range(8, 24))):
        done = grade_with_limit(course, resource.RLIMIT_FSIZE, size)
        if done.returncode == 0:
            break
        failures += 1
        assert done.returncode == 3 and course.contents(skip="runs") == before, done.stderr
    assert failures > 1 and course.marks() == {"ada": 4, "bo": 1, "cy": 3.5, "di": None}


def test_while_one_grader_works_a_second_is_refused_and_an_override_is_kept(course):
    course.edit(lambda it: it.update(limits={"cpu_seconds": 60}))
    course.hand_in("ada", "#include <unistd.h>\n#include <cstdio>\n" + RIGHT.replace("return 2", """
        if (n == 1) std::fopen("waiting", "w");
        for (int i = 0; i < 6000 && n == 1 && std::fopen("waiting", "r"); ++i) usleep(200000);
        return 2"""))
    with start(course.grader, *GRADE) as first:
        try:
            assert eventually(lambda: waiting_files(course.folder))
            assert "another grader is at work" in course.grade(code=2).stderr
            course.override("cy", "half", 1)
        finally:
            for file in waiting_files(course.folder):
                file.unlink()
    assert first.returncode == 0 and course.marks() == {**MARKS, "cy": 2}


def kill_until_it_ends(course, chance, longest):
    """Kills the grader later and later, and yields after each death."""
    for attempt in range(1, 1000):
        with start(course.grader, *GRADE) as process:
            try:
                assert process.wait(chance.uniform(0, longest * attempt / 12)) == 0
                return
            except subprocess.TimeoutExpired:
                process.kill()
        yield


@pytest.mark.parametrize("is_regrade", [False, True])
def test_killed_at_random_moments_it_still_gives_the_uninterrupted_result(course, is_regrade):
    for number in range(20):
        course.hand_in(f"s{number:02}", list(STUDENTS.values())[number % 3])
    if is_regrade:
        course.override("cy", "half", 0.9)
        shutil.copytree(course.folder / "results", course.folder / "whole")
    else:
        shutil.rmtree(course.folder / "results")
    before = course.contents()
    course.set_tests(twice=NINE)
    began = time.monotonic()
    course.grade(to="whole")
    whole = course.contents("whole")

    for _ in kill_until_it_ends(course, random.Random(5), time.monotonic() - began):
        now = course.contents(skip="evidence")
        for name in ("results.json", "grades.csv", "overrides.csv"):
            assert now.get(name) in (before.get(name), whole[name])
    assert course.contents(skip="evidence") == course.contents("whole", skip="evidence")
    assert course.contents().keys() == whole.keys()


def test_stopped_and_continued_it_gives_the_same_marks(course):
    before = course.contents()["results.json"]
    chance = random.Random(14)
    with start(course.grader, *GRADE, "--rerun") as process:
        while process.poll() is None:
            for sent in (signal.SIGSTOP, signal.SIGCONT):
                process.send_signal(sent)
                time.sleep(chance.uniform(0, 0.03))
    assert process.returncode == 0 and course.contents()["results.json"] == before


def test_an_interrupted_run_is_resumed_and_not_begun_again(course):
    course.edit(lambda it: it.update(limits={"cpu_seconds": 60}))
    course.hand_in("zoe", "#include <unistd.h>\n#include <cstdio>\n" + RIGHT.replace(
        "return 2", 'std::fopen("waiting", "w"); sleep(200); return 2'))
    with start(course.grader, *GRADE, "-j", "1") as process:
        assert eventually(lambda: waiting_files(course.folder))
        process.kill()
    course.hand_in("zoe", RIGHT)
    assert judged(course.grade()) == 1 and course.marks() == {**MARKS, "zoe": 2}


@pytest.mark.parametrize("stale", [["results.json"], ["results.json", "grades.csv", "students"]])
def test_the_next_command_finishes_putting_new_marks_in_place(course, stale):
    results, old = course.folder / "results", course.folder / "old"
    shutil.copytree(results, old)
    course.hand_in("bo", RIGHT)
    course.grade()
    (results / "evidence" / "published").unlink()
    for name in stale:
        (results / name).rename(course.folder / name)
        (old / name).rename(results / name)
    course.explain("ada")
    assert course.marks() == {**MARKS, "bo": 2}


def test_a_large_class_ends_in_a_summary_that_fits_a_screen(course):
    for number in range(400):
        (course.folder / "class" / f"s{number:03}").mkdir()
        if number % 2:
            course.hand_in(f"s{number:03}", "\n")
    lines = course.grade().stdout.splitlines()
    assert sum(line.startswith("student ") for line in lines) == 11
    assert lines[-6:] == [
        "Students: 203 graded, 201 absent.", "To review:",
        "  Handed in nothing: di, s000, s002, s004, s006 and 196 more",
        "  Scored 0: s001, s003, s005, s007, s009 and 195 more", "",
        "Marks and records are in results. Open results/report.html in a browser."]
