"""A class that is graded in shards and merged comes out as it does from one run."""

import json
import shutil
import signal

import pytest
from conftest import Results, write
from lms import Moodle, zipped
from processes import eventually, start
from regrading import RIGHT, SQUARES, TWICE
from sharding import CLASS, SHARDS, ShardedCourse, folder_of, shard_of

NINE = TWICE.replace("6", "9")


@pytest.fixture(scope="module")
def original(tmp_path_factory, cache_home):
    return ShardedCourse.graded(tmp_path_factory.mktemp("sharded"), cache_home)


@pytest.fixture
def course(original, tmp_path, cache_home):
    return original.copy(tmp_path, cache_home)


def test_the_id_alone_decides_the_shard(original):
    found = {student: index for index, folder in enumerate(SHARDS, 1)
             for student in Results(original.folder / folder).students}
    assert found == {student: shard_of(student) for student in [*CLASS, "di"]}
    assert set(found.values()) == {1, 2, 3}


def test_merged_in_any_order_every_file_is_that_of_one_run(course):
    shards = course.contents("shards")
    said = course.merge(shards=SHARDS[::-1]).stdout
    assert course.contents(skip="published") == course.contents("whole", skip="published")
    assert course.contents("shards") == shards
    assert "Shards merged: 3." in said and "7 graded, 1 absent" in said


def test_the_merged_folder_stands_without_the_shards(course):
    course.merge()
    shutil.rmtree(course.folder / "shards")
    assert "The replay agrees" in course.explain("bo", "--replay").stdout
    assert "Code was run for 0 of 8" in course.grade().stdout
    course.set_tests(twice=NINE)
    for folder in ("results", "whole"):
        course.override_in(folder, "cy", "half", 0.9)
        course.grade(to=folder)
    course.assert_as_one_run()
    assert course.marks()["cy"] == 1.57


def test_a_download_with_a_roster_a_group_and_absent_students(course):
    moodle = Moodle({11: "Ada Puig", 12: "Bo Vidal", 13: "Cy Roca", 14: "Di Mas", 15: "Eva Pla"},
                    groups={11: "Blau", 12: "Blau", 13: "Blau", 14: "Verd", 15: "Roig"})
    assert len({shard_of(id) for id in ("11", "12", "13")}) > 1
    moodle.download(course.folder / "sheet.csv")
    team = zipped(course.folder / "team.zip", {"m.cpp": SQUARES}).read_bytes()
    for name in ("class", "whole", "shards"):
        shutil.rmtree(course.folder / name)
    zipped(course.folder / "class", {"Blau_58_assignsubmission_file/work.zip": team,
                                     "Roig_59_assignsubmission_file/work.zip": team[:40]})
    course.grade_both_ways("--roster", "sheet.csv", "--pass-mark", "1", "--lang", "ca")
    course.merge("--lang", "ca")
    course.assert_as_one_run()
    assert course.marks() == {"11": 1.33, "12": 1.33, "13": 1.33, "14": None, "15": None}
    course.run("export", "results", "--to", "moodle", "--sheet", "sheet.csv", "-o", "marks.csv")
    moodle.upload(course.folder / "marks.csv")
    assert moodle.grades == {11: 6.67, 12: 6.67, 13: 6.67}


def test_a_student_whom_a_roster_renames_moves_to_the_new_ids_shard(course):
    assert shard_of("bo") != shard_of("13")
    Moodle({13: "Bo"}).download(course.folder / "sheet.csv")
    course.merge()
    course.grade_both_ways("--roster", "sheet.csv")
    course.merge()
    course.assert_as_one_run()
    assert course.marks()["13"] == 1.33 and "bo" not in course.marks()


def test_a_shard_may_be_empty_or_become_so(course):
    gone = [student for student in [*CLASS, "di"] if shard_of(student) == 2]
    for student in gone:
        shutil.rmtree(course.folder / "class" / student)
    shutil.rmtree(course.folder / "whole")
    for _ in ("emptied", "empty from the start"):
        course.grade_both_ways("--drop-missing")
        assert Results(course.folder / "shards/2").students == {}
        assert not list(course.folder.glob("shards/2/*/*.html"))
        assert "no student falls" in course.run("explain", "shards/2", gone[0], code=2).stderr
        course.merge()
        course.assert_as_one_run()
        shutil.rmtree(course.folder / "shards")


def test_shards_that_are_regraded_merge_as_a_regrade(course):
    course.merge()
    course.set_tests(twice=NINE)
    course.hand_in("di", RIGHT)
    shutil.rmtree(course.folder / "class" / "hal")
    course.grade_both_ways()
    assert "bo: 1.33 of 2 → 1.67 of 2" in course.merge().stdout
    course.assert_as_one_run()


def test_a_shard_that_was_killed_is_refused_until_it_is_resumed(course):
    index = shard_of("ada")
    course.hand_in("ada", "#include <unistd.h>\n" + RIGHT.replace("2 * n", "usleep(3e5) + 2 * n"))
    label = course.folder / folder_of("ada") / "evidence" / "shard.json"
    with start(course.grader, "grade", "exam", "class", "--shard", f"{index}/3",
               "-o", folder_of("ada")) as process:
        assert eventually(lambda: not json.loads(label.read_text())["finished"])
        process.send_signal(signal.SIGKILL)
    assert f"shards/{index}: shard {index}/3 has not finished" in course.refusal()
    assert "Code was run for 1 of" in course.grade_shard(index).stdout
    course.merge()
    assert course.marks()["ada"] == 2


@pytest.mark.parametrize("shards, cause", [
    (["shards/2"], "shards/2: is one of 3 shards, and these are missing: 1/3, 3/3"),
    ([*SHARDS, "shards/2"], "shards/2: shard 2/3 is given twice, here and as shards/2"),
    ([*SHARDS, "whole"], "whole: is no shard"),
    ([*SHARDS, "nowhere"], "nowhere: no results here")])
def test_it_takes_each_shard_once_and_nothing_else(course, shards, cause):
    assert cause in course.refusal("--force", shards=shards)
    assert not (course.folder / "results").exists()


def test_shards_of_another_cut_are_refused(course):
    course.grade("--shard", "3/4", to="other")
    said = course.refusal(shards=["shards/1", "shards/2", "other"])
    assert "other: is shard 3/4, but shards/1 is one of 3 shards" in said


@pytest.mark.parametrize("change, options, cause", [
    (lambda it: it.set_tests(twice=NINE), [], "different tests"),
    (lambda it: it.edit_part("half", points=2), [], "different points"),
    (lambda it: it.edit(lambda it: it["parts"].reverse()), [], "a different order of parts"),
    (lambda it: it.edit(lambda it: it.update(name="x")), ["--force"], "a different assignment"),
    (None, ["--choose", "bo:m="], "different --choose"),
    (None, ["--pass-mark", "1"], "a different --pass-mark"),
    (None, ["--hidden-in-pages", "show"], "a different --hidden-in-pages")])
def test_shards_that_were_not_graded_alike_are_refused(course, change, options, cause):
    if change:
        change(course)
    course.grade_shard(2, *options)
    said = course.refusal("--force")
    assert f"shards/2: was graded with {cause}" in said and "from shards/1" in said


def test_a_shard_of_another_class_needs_force(course):
    course.hand_in("zoe", RIGHT)
    course.grade_shard(shard_of("zoe"))
    assert "a different class or roster" in course.refusal()
    course.merge("--force")
    assert course.marks()["zoe"] == 2


def test_a_shard_from_another_compiler_needs_force(course):
    for file in course.folder.glob("shards/3/evidence/**/*.json"):
        file.write_text(file.read_text().replace('"compiler":"', '"compiler":"newer ')
                        .replace('"tools":"', '"tools":"0'))
    assert "shards/3: was graded with a different compiler (newer " in course.refusal()
    course.merge("--force")


def test_damaged_evidence_is_named_in_its_shard_and_the_earlier_marks_stand(course):
    course.merge()
    before = course.contents()
    for file in (course.folder / folder_of("bo")).glob("evidence/runs/*"):
        write(file, file.read_bytes()[:50])
    assert f"{folder_of('bo')}/evidence/runs/" in course.merge(code=2).stderr
    assert course.contents() == before


@pytest.mark.parametrize("shard", ["0/3", "4/3", "1/0", "2", "1/2/3", "a/b", "1.0/3", "/", "1/1e9",
                                   "1/99999999999999999999999"])
def test_a_shard_is_written_as_i_of_n(original, shard):
    assert "write it as I/N" in original.grade("--shard", shard, to="new", code=2).stderr


def test_a_folder_holds_one_shard_or_a_whole_class(course):
    before = course.contents(".")
    assert "holds shard 1/3" in course.grade("--shard", "2/3", to="shards/1", code=2).stderr
    assert "holds shard 1/3" in course.grade(to="shards/1", code=2).stderr
    assert "holds a whole class" in course.grade("--shard", "1/3", to="whole", code=2).stderr
    assert "holds shard 1/3" in course.run("merge", *SHARDS, "-o", "shards/1", code=2).stderr
    course.grade_shard(1, "--dry-run", "--rerun")
    assert course.contents(".") == before
    assert "holds only shard" in course.run("explain", folder_of("bo"), "bo").stderr


def test_overrides_of_the_shards_and_of_the_destination_are_all_kept(course):
    course.merge()
    for folder, student in [("results", "ada"), (folder_of("bo"), "bo"), (folder_of("di"), "di")]:
        course.override_in(folder, student, "twice", 0.75)
        course.override_in("whole", student, "twice", 0.75)
    assert "Overrides brought from them: 2." in course.merge().stdout
    assert course.contents(skip="evidence").items() >= course.contents("whole", "evidence").items()
    assert [course.marks()[student] for student in ("ada", "bo", "di")] == [1.75, 1.75, 0.75]


def test_an_override_that_is_stale_in_its_shard_stays_so(course):
    course.override_in(folder_of("bo"), "bo", "twice", 0.75)
    course.hand_in("bo", RIGHT)
    course.grade_shards()
    assert "The files have changed since twice was overridden" in course.merge().stdout


def test_merging_again_follows_whichever_side_changed_an_override(course):
    for student in ("bo", "cy", "eva"):
        course.override_in(folder_of(student), student, "half", 0.1)
    course.merge()
    course.override("bo", "half", 0.2)
    course.run("override", "results", "cy", "half", "--remove")
    course.override_in(folder_of("eva"), "eva", "half", 0.3)
    course.merge()
    assert [course.results.parts(it)["half"][0] for it in ("bo", "cy", "eva")] == [0.2, 0.5, 0.3]

    course.override_in(folder_of("bo"), "bo", "half", 0.4)
    said = course.refusal()
    assert f"{folder_of('bo')}/overrides.csv: overrides half for bo with 0.4" in said
    assert "results/overrides.csv does with 0.2" in said


def test_merging_again_does_not_undo_what_was_graded_into_the_destination(course):
    course.merge()
    write(course.folder / "late" / "di" / "m.cpp", RIGHT)
    write(course.folder / "late" / "zoe" / "m.cpp", RIGHT)
    course.run("grade", "exam", "late", "-o", "results")
    assert "results: has work that is in no shard: di, zoe" in course.refusal()
    course.merge("--drop-missing")
    assert "zoe" not in course.marks()
    course.grade("--choose", "bo:m=")
    assert "was graded with --choose bo:m=, and the shards were not" in course.refusal()


def test_merging_again_does_not_bring_back_a_file_that_was_replaced(course):
    course.merge()
    write(course.folder / "late" / "bo" / "m.cpp", RIGHT + "// Mended.\n")
    course.run("grade", "exam", "late", "-o", "results")
    assert "results: has work that is in no shard: bo" in course.refusal()


def test_fail_under_changes_the_exit_code_and_no_file(course):
    course.merge("--fail-under", "0")
    assert "bo" in course.merge("--fail-under", "75%", code=1).stderr
    course.assert_as_one_run()
    shutil.rmtree(course.folder / "results")
    said = course.grade("--fail-under", "1.5", code=1).stderr
    assert "bo" in said and "cy" not in said
    course.assert_as_one_run()
    course.grade()
    assert "--fail-under" in course.grade("--fail-under", "3", to="new", code=2).stderr
    assert not (course.folder / "new").exists()
