"""What `grader review` saves, how it combines, and that nothing loses it. Everyone is invented."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from conftest import write
from lms import Moodle, rows_of
from reviewing import CLASS, HOSTILE, SQUARES, PythonCourse
from sharding import SHARDS, folder_of

MARKS = {"ada": 2, "bo": 1.33, "cy": 1.5, "di": None, "eva": 1.33, "gus": 1.33, "hal": None}


@pytest.fixture(scope="module")
def graded(tmp_path_factory, cache_home):
    return PythonCourse.graded(tmp_path_factory.mktemp("review"), cache_home)


@pytest.fixture
def course(graded, tmp_path, cache_home):
    return graded.copy(tmp_path, cache_home)


def add_style(review, points="1"):
    review.tab().decide("part", part="style", points=points, place="m")
    return review.tab("style")


def test_items_add_to_the_tests_or_the_override_within_the_part(course):
    with course.review() as review:
        twice = review.tab("twice")
        twice.give_item("a", "+0,5", "ada", "bo", "eva")
        assert [twice.score(each) for each in ("ada", "bo", "eva")] == ["1", "0.83", "0.83"]
        twice.decide("override", "eva", points="0.25", text="Why")
        assert twice.score("eva") == "0.75"
        twice.decide("item", id="a", points="-0.3", text="Now it costs")
        assert [twice.score(each) for each in ("ada", "bo", "eva")] == ["0.7", "0.03", "0"]
        twice.decide("applied", "hal", "a")
        assert twice.score("hal") is None, "an item alone does not settle a pending part"
        whole = review.tab()
        whole.decide("adjustment", "ada", "x", points="+1", text="Bonus")
        whole.decide("adjustment", "cy", "x", points="-2", text="Copied")
        whole.decide("adjustment", "di", "x", points="+1", text="Absent all the same")
    assert course.marks() == {**MARKS, "ada": 2, "bo": 1.03, "cy": 0, "eva": 1}
    assert "rubric item -0.3: Now it costs" in course.override("eva", "twice", 1).stdout
    assert course.marks()["eva"] == 1.7


def test_an_item_marks_an_absent_student_by_hand(course):
    with course.review() as review:
        add_style(review).give_item("a", "-0.25", "di")
    assert course.marks()["di"] == 0.75


def test_items_do_not_follow_a_part_that_is_replaced_by_another(course):
    with course.review() as review:
        review.tab("half").give_item("a", "-0.5", "ada")
    course.edit(lambda it: it["parts"][1].update(name="other", covers=["half"]))
    cases = course.folder / "exam" / "half.json"
    content = json.loads(cases.read_text().replace('"part": "half"', '"part": "other"'))
    content["cases"][0]["steps"].pop()
    write(cases, json.dumps(content))
    assert "no longer in the results" in course.grade().stderr
    assert course.marks()["ada"] == 2


def test_a_part_added_in_the_page_is_marked_like_any_part_by_hand(course):
    version = course.results.json["tests_version"]
    with course.review() as review:
        style = add_style(review)
        assert style.rows["ada"]["total"] is None
        style.give_item("a", "-0.25", "ada")
        style.decide("override", "bo", points="0.8", text="Tidy")
        assert (style.score("ada"), style.rows["bo"]["total"]) == ("0.75", "2.13")
        style.decide("from_zero")
        style.give_item("b", "+0.5", "ada")
        assert style.score("ada") == "0.25"
        for refused, cause in (({"is_withdrawn": True}, "has marks"),
                               ({"points": "0.5", "place": "m"}, "somebody 0.8"),
                               ({"part": "Twice", "was": None, "points": "1", "place": "m"},
                                "cannot be called")):
            assert cause in style.decide("part", status=400, **refused)["error"]
    course.override("cy", "style", 1)
    expected = {**dict.fromkeys(MARKS), "ada": 2.25, "bo": 2.13, "cy": 2.5}
    assert (course.marks(), course.results.json["tests_version"]) == (expected, version)
    assert "Code was run for 0 of 7 students.\nMarks that moved: 0" in course.grade().stdout
    course.explain("bo", "--replay")
    for file in (course.folder / "results/evidence").glob("ledger*.json"):
        file.unlink()
    course.grade()
    assert course.marks() == expected

    course.edit(lambda it: it["parts"].insert(
        0, {"name": "style", "exercise": "m", "points": 2, "manual": True}))
    course.grade()
    assert (course.marks(), course.results.json["max"]) == (expected, 4)


def test_groups_are_by_repair_and_then_by_answers(course):
    def groups():
        rows = review.tab("twice").rows
        return {id: row["group"].split()[0] for id, row in rows.items() if "group" in row}

    with course.review() as review:
        assert groups() == dict.fromkeys(["bo", "eva", "gus"], "answers")
        course.propose("twice", bo=("return n * n", "return n + n"), eva=("n ** 2", "n * 2"),
                       gus=("  y = x*x", "  y = x+x"))
        assert groups() == dict.fromkeys(["bo", "gus"], "repair")


def test_an_accepted_repair_does_not_accept_one_of_later_code(course):
    def is_shown():
        course.explain("bo")
        return 'class="added"' in (course.folder / "results/pages/bo.html").read_text()

    course.propose("twice", bo=("n * n", "n + n"))
    course.run("repair", "results", "--accept")
    assert is_shown()
    course.hand_in("bo", SQUARES + "# Changed\n")
    course.grade()
    course.propose("twice", bo=("n * n", "2 * n"))
    course.grade()
    assert "Proposed repair" in course.explain("bo").stdout and not is_shown()


def test_a_kill_loses_no_saved_decision(course):
    review = course.review()
    twice = review.tab("twice")
    twice.give_item("a", "+0.5", "bo")
    twice.decide("override", "eva", points="0.9", text="Why")
    review.kill()
    journal = course.folder / "results/evidence/journal.jsonl"
    journal.write_text(journal.read_text() + '{"format":1,"kept":{"deci')
    ledger = json.loads((course.folder / "results/evidence/ledger.json").read_text())
    assert ledger["format"] == 2, "or the last release would read it without the journal"

    review = course.review()
    review.tab("twice").decide("override", "gus", points="0", text="Why")
    review.kill()
    assert "warning" not in course.explain("bo").stderr
    assert course.marks() == {**MARKS, "bo": 1.83, "eva": 1.9, "gus": 1}
    assert "eva,,twice,0.9,Why" in course.overrides.read_text()

    journal.write_text(journal.read_text() + "damage\n")
    assert "journal.jsonl:4: this decision is damaged" in course.explain("bo", code=2).stderr
    journal.unlink()
    review = course.review()
    review.tab("twice").decide("applied", "gus", "a")
    review.kill()
    course.explain("bo")
    assert course.marks() == {**MARKS, "bo": 1.83, "eva": 1.9, "gus": 1.5}


def test_a_decision_that_cannot_be_written_does_not_count(course):
    with course.review() as review:
        twice = review.tab("twice")
        journal = course.folder / "results/evidence/journal.jsonl"
        journal.mkdir()
        answer = twice.decide("override", "bo", points="1", text="Why", status=500)
        assert "journal.jsonl: cannot write" in answer["error"]
        journal.rmdir()
        assert review.tab("twice").score("bo") == "0.33"


def test_no_tab_overwrites_what_it_has_not_shown(course):
    with course.review() as review:
        one, other = review.tab("twice"), review.tab("twice")
        one.decide("override", "bo", points="0.5", text="One")
        other.save(other.change("override", "eva", points="0.1", text="Other"),
                   other.change("override", "bo", points="0.6", text="Other"), status=409)
        other.decide("override", "gus", points="0.7", text="Other")
        course.override("cy", "twice", 0.5)
        one.decide("override", "cy", points="0", text="One", status=409)
        one.give_item("a", "0")
        other.decide("applied", "ada", "a")
        one.decide("item", id="a", is_withdrawn=True, status=409)
        assert "has these results open" in course.run("review", "results", code=2).stderr
    assert course.marks() == {**MARKS, "bo": 1.5, "gus": 1.7, "cy": 1}


def test_the_spreadsheet_and_the_page_lose_nothing_to_each_other(course):
    with course.review() as review:
        opened = course.overrides.read_text()
        review.tab("twice").decide("override", "bo", points="0.5", text="Page")
        course.overrides.write_text(opened + "cy,,half,1,Sheet\n")
        assert review.tab("half").score("cy") == "1"
        review.tab("twice").decide("override", "eva", points="0.6", text="Page")
        review.tab("half").decide("override", "cy", points="0.9", text="Page, later")
        assert "eva,graded,1.6," in review.send("results/grades.csv").text
        course.overrides.write_text(opened + "gus,,twice,0.7,Older copy\n")
        review.tab("twice").decide("override", "eva", points="0.1", text="Page")
        review.send("results/grades.csv")
        review.tab("twice").decide("override", "bo", points="0.2", text="Page, earlier")
        course.overrides.write_text(course.overrides.read_text().replace("0.5,Page", "0.8,Sheet"))
        good = course.overrides.read_text()
        course.overrides.write_text(good + "ada,,twice,7,Too much\n")
        assert "overrides.csv:7: 7 is not between" in review.ask("news", status=400)["error"]
        course.overrides.write_text(good)
    assert course.marks() == {**MARKS, "bo": 1.8, "cy": 1.9, "eva": 1.1, "gus": 1.7}


def test_decisions_made_during_commands_and_regrades_all_count(course):
    def run_commands():
        for points in ("0.2", "0.3"):
            course.override("cy", "half", points)
            course.grade("--rerun")

    with course.review() as review, ThreadPoolExecutor() as pool:
        twice, commands, count = review.tab("twice"), pool.submit(run_commands), 0
        while not commands.done():
            count += 1
            twice.save(twice.change("comment", "bo", str(count), text="x", place="m.py", number=1),
                       twice.change("override", "eva", points="0.5", text=str(count)))
        commands.result()
    assert len(course.results.students["bo"]["parts"][0]["comments"]) == count
    assert course.results.students["eva"]["parts"][0]["override"]["reason"] == str(count)
    assert course.marks() == {**MARKS, "cy": 1.3, "eva": 1.5}


def test_decisions_survive_a_regrade_and_are_flagged_if_the_code_changed(course):
    with course.review() as review:
        twice = review.tab("twice")
        twice.give_item("a", "+0.5", "bo", "eva")
        twice.decide("seen", "gus")
        review.tab().decide("adjustment", "bo", "x", points="-0.1", text="Why")
        for student in ("bo", "gus"):
            course.hand_in(student, SQUARES + "# Changed\n")
        printed = course.grade().stdout
        assert "bo: The files have changed since you gave rubric items or comments in" in printed
        assert "bo: The files have changed since you adjusted the total" in printed
        twice = review.tab("twice")
        assert [twice.rows[each]["standing"] for each in ("bo", "eva", "gus")] == [
            "to_do", "done", "to_do"]
        twice.decide("applied", "bo", "a")
        assert twice.rows["bo"]["standing"] == "done"
    course.edit(lambda it: it["parts"][0].update(name="double", covers=["twice"]))
    for file in (course.folder / "exam").rglob("*.json"):
        file.write_text(file.read_text().replace('"part": "twice"', '"part": "double"'))
    course.grade()
    assert course.marks() == {**MARKS, "bo": 1.73, "eva": 1.83}

    (course.folder / "class/eva").rename(course.folder / "eva")
    assert "eva is no longer in the results" in course.grade("--drop-missing").stderr
    (course.folder / "eva").rename(course.folder / "class/eva")
    course.grade()
    assert course.marks()["eva"] == 1.83


def test_merge_brings_the_shards_decisions_and_keeps_later_ones(course):
    for index, folder in enumerate(SHARDS, 1):
        course.grade("--shard", f"{index}/3", to=folder)
    with course.review() as review:
        review.tab("half").give_item("own", "-0.5", "ada")
    with course.review(folder_of("bo")) as review:
        review.tab("twice").give_item("a", "+0.5", "bo")
        add_style(review).decide("override", "bo", points="1", text="Tidy")
    course.run("merge", *SHARDS, "-o", "results")
    assert course.marks()["bo"] == 2.83
    assert course.results.parts("ada")["half"][0] == 0.5
    with course.review() as review:
        review.tab("twice").decide("item", id="a", points="+0.1", text="Less")
    course.run("merge", *SHARDS, "-o", "results")
    assert course.marks()["bo"] == 2.43
    with course.review(folder_of("bo")) as review:
        review.tab("twice").decide("item", id="a", points="+0.2", text="Rival")
    assert "differs from a shard's" in course.run("merge", *SHARDS, "-o", "results", code=2).stderr


def test_choosing_a_file_is_refused_if_it_would_regrade_everyone(course):
    with course.review() as review:
        choice = {"part": "half", "students": [review.tab().rows["hal"]["key"]]}
        review.ask("choose", {**choice, "file": str(course.folder / "class/ada/m.py")}, 400)
        course.edit_part("half", points=5)
        answer = review.ask("choose", {**choice, "file": "first/m.py"}, 400)
        assert "The assignment has changed" in answer["error"]
    assert course.marks() == MARKS


def test_every_export_carries_the_decisions_as_text(course):
    with course.review() as review:
        twice = review.tab("twice")
        twice.give_item("a", "+0.5", "bo", text="Right idea [see me]")
        twice.decide("comment", "bo", "c", text=HOSTILE, place="m.py", number=2)
        review.tab().decide("adjustment", "bo", "x", points="-0.25", text="No name; sorry")
    bo = course.results.students["bo"]
    assert bo["adjustments"] == [{"points": -0.25, "reason": "No name; sorry"}]
    assert bo["parts"][0]["items"] == [
        {"text": "Right idea [see me]", "points": 0.5, "stale": False}]
    assert bo["parts"][0]["comments"] == [
        {"file": "m.py", "line": 2, "text": HOSTILE, "stale": False}]
    assert rows_of(course.folder / "results/grades.csv")[2] == [
        "bo", "graded", "1.58", "2", "0.83", "1", "", "-0.25"]

    moodle = Moodle(dict(enumerate(CLASS, 1)), maximum=100)
    for _ in range(2):
        moodle.download(course.folder / "sheet.csv")
        course.run("export", "results", "--to", "moodle", "--sheet", "sheet.csv", "-o", "up.csv",
                   "--comments")
        moodle.upload(course.folder / "up.csv")
    assert moodle.grades[2] == 79.17
    comment = moodle.comments[2]
    assert comment.startswith("[exam: 1.58/2; twice 0.83/1 (wrong answer) (+0.5: Right idea (see "
                              "me)) (m.py, line 2: &#60;/p&#62;")
    assert comment.endswith("half 1/1; Adjusted by the teacher: -0.25 (No name; sorry)]")
    assert comment.count("[exam") == 1

    course.run("export", "results", "--to", "moodle-feedback", "--sheet", "sheet.csv",
               "-o", "f.zip")
    moodle.upload_feedback(course.folder / "f.zip")
    texts = [moodle.files[2]["feedback.html"]]
    assert "<img" not in texts[0]
    for kind in ("gradescope", "junit", "github"):
        course.run("export", "results", "--to", kind, "--student", "bo", "-o", kind)
        texts.append((course.folder / kind).read_text())
    for text in texts:
        assert all(words in text for words in ("Right idea", "onerror", "No name", "1.58"))


@pytest.fixture(scope="module")
def running(graded, tmp_path_factory, cache_home):
    course = graded.copy(tmp_path_factory.mktemp("running"), cache_home)
    opener = write(course.folder / "opener", '#!/bin/sh\necho "$1" > part; mv part opened\n')
    opener.chmod(0o755)
    course.grader.env["TEST_BROWSER"] = str(opener)
    with course.review() as review:
        review.folder = course.folder
        yield review
    assert course.marks() == MARKS


@pytest.mark.parametrize("subject, content, cause", [
    (("override", "bo"), {"points": "1.5", "text": "Why"}, "not between 0 and 1"),
    (("override", "bo"), {"points": "-1", "text": "Why"}, "not between 0 and 1"),
    (("override", "bo"), {"points": "1", "text": " "}, "Write the text"),
    (("item", None, "a"), {"points": "-0.125", "text": "Why"}, "more than two decimals"),
    (("item", None, "a"), {"points": "--1", "text": "Why"}, "not between"),
    (("item", None, "a"), {"points": "-", "text": "Why"}, "not a number"),
    (("item", None, "a"), {"points": "1", "text": "x" * 3000}, "too long"),
    (("comment", "bo", "c"), {"text": "Why", "number": 0}, "whole number"),
    (("comment", "bo", "c"), {"text": 7, "number": 1}, "no request"),
    (("adjustment", "bo", "x"), {"points": "1", "text": "Why"}, "no decision"),
    (("seen", "bo"), {"part": "none"}, "no part"),
    (("other", "bo"), {}, "no decision")])
def test_a_bad_decision_is_refused_with_its_cause(running, subject, content, cause):
    assert cause in running.tab("twice").decide(*subject, status=400, **content)["error"]


def test_only_the_page_itself_is_answered(running):
    tab = running.tab("twice")
    body = {"decisions": [tab.change("override", "bo", points="1", text="Forged")]}
    port = running.url.port
    assert running.url.hostname == "127.0.0.1"
    with open("/proc/net/tcp") as table:
        assert [line.split()[1] for line in table if f":{port:04X} 00000000:0000 0A" in line] == [
            f"0100007F:{port:04X}"]
    for response in (running.send("/"), running.send("/screen"),
                     running.send(f"/{'0' * 32}/decide", body),
                     running.send("screen", Host=f"example.org:{port}"),
                     running.send("screen", Origin="http://example.org"),
                     running.send("decide", body, Origin=None),
                     running.send("decide", body, Origin="null"),
                     running.send("decide", body, Origin=f"http://127.0.0.1:{port + 1}")):
        assert (response.status, running.url.path in response.text) == (403, False)
    assert running.send("screen", Host=f"localhost:{port}").status == 200
    for path in ("results/evidence/ledger.json", "results/pages/../../exam/x.html", "none.js"):
        assert running.send(path).status == 404
    policy = running.send("").getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_the_browser_is_given_an_address_that_works_once(running):
    while not (running.folder / "opened").exists():
        time.sleep(0.05)
    path = urlsplit((running.folder / "opened").read_text().strip()).path
    assert path not in running.address
    assert running.send(path).getheader("Location") == running.url.path
    assert running.send(path).status == 403


def test_a_port_in_use_or_no_results_is_an_error(running, course):
    assert "cannot listen" in course.run(
        "review", "results", "--port", running.url.port, code=2).stderr
    assert "--port" in course.run("review", "results", "--port", "70000", code=2).stderr
    assert "no results here" in course.run("review", "class", code=2).stderr
