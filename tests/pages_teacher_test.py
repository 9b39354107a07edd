"""The teacher's page about a student, repairs, and the causes that a student's page gives."""

import json
import re
import shutil

import pytest
from browser import browser_fixture  # noqa: F401
from conftest import Results, write
from firefox import Firefox

PUBLIC = """\
    >>> is_even(2)  # grader: group=parity
    True
    >>> is_even(3)  # grader: group=parity
    False
    >>> is_even(4)
    True
    >>> xs = [1]
    >>> xs += [2]
    >>> xs += [3]
    >>> xs += [4]
    >>> xs += [5]
    >>> xs += [6]
    >>> xs += [7]
    >>> ys = tail(xs)
    >>> ys[0], ys[1]
    (2, 3)
    >>> tail([])
    []
    """
HIDDEN = """\
    >>> is_even(7001)  # grader: group=large
    False
    >>> is_even(7002)  # grader: group=large
    True
    >>> is_even(-7004)
    True
    >>> tail([7003, 7005])
    [7005]
    """


def source(is_even="return n % 2 == 0", tail="return xs[1:]"):
    return (f"def is_even(n):\n    {is_even}  # <b>\n" + "\n" * 80 +
            f"def tail(xs):\n    {tail}\n" + "\n" * 80 + "__all__ = ['tail']\n")


CLASS = {
    "always": source("return True"),
    "hangs": source("while n < 0: pass\n    return n % 2 == 0"),
    "pops": source(tail="del xs[:1]\n    return xs[:]"),
    "thirds": source("return n < 7002 and n % 2 == 0", "return [3, 2] if len(xs) == 7 else xs[1:]"),
    "typo": source("return n % 2 => 1"),
    "two": {"a/m.py": source("return 'first'"), "b/m.py": source("return 'second'")},
    **{f"own{n}": source(f"return {n} if n == 4 else n % 2 == 0") for n in range(10, 16)},
}
DIFF = ("--- m.py\n+++ m.py\n@@ -2 +2 @@\n-\treturn True\r\n\\ No newline at end of file\n"
        "+\treturn MENDED < 1\r\n")


@pytest.fixture(scope="module")
def results(shared_grader):
    hidden = write(shared_grader.folder / "secret.txt", HIDDEN)
    assignment = shared_grader.assignment(
        PUBLIC, "--hidden", hidden, limits={"cpu_seconds": 0.2},
        parts={"tail": {"rules": [{"rule": "keeps_arguments"}]}})
    folder = shared_grader.grade(assignment, CLASS, file="m.py").folder

    ledger = json.loads((folder / "evidence/ledger.json").read_text())["kept"]
    repair = {"student": "always", "part": "is_even", "code": ledger["students"][0]["files"]["m"],
              "tests": ledger["parts"][0]["version"], "share": "3/4", "file": "m.py", "edits": 1,
              "diff": DIFF, "reason": "repaired"}
    write(folder / "evidence/repairs.json", json.dumps({"format": 1, "kept": [repair]}))
    (folder / "evidence/published").unlink()
    shared_grader.run("grade", assignment, "class", "-o", "results")
    return Results(folder)


@pytest.fixture
def visit(results, browser):
    yield lambda name: browser.open(results.folder / f"{name}.html")
    assert browser.problems == []


def text(page, selector="body"):
    return " ".join(" ".join(page.texts(selector)).split())


IN_SIGHT = """[...document.querySelectorAll("[data-starts], section[id] > h2")].filter(e => {
    const {top} = e.getBoundingClientRect();
    return top >= 0 && top < 200; }).map(e => e.textContent.trim())"""


def test_the_teacher_sees_every_failure_with_its_group_and_what_it_cost(results, visit):
    page = visit("teacher/always")
    assert page.texts("#part-1 .step") == ["is_even(3)", "is_even(7001)"]
    assert page.texts("#part-1 .cost") == ["costs 0.3333"] * 2
    assert results.parts("always")["is_even"][0] == 0.33
    assert "expected False got True Group large" in text(page, "#part-1")
    assert visit("teacher/pops").texts("#part-2 .cost") == ["costs up to 1"]


def test_the_code_is_highlighted_and_each_line_can_be_found(visit):
    page = visit("teacher/always")
    line = '[data-file="m.py"][data-line="2"]'
    assert page.texts(line) == ["return True  # <b>"]
    assert page.texts(f"{line} .k") == ["return True"] and page.texts(f"{line} .c") == ["# <b>"]


@pytest.mark.parametrize("link", ["#review-rule_only a", "#table tr:nth-child(9) td:nth-child(4)"])
def test_a_link_about_a_part_leads_to_its_failures_and_its_function(visit, link):
    report = visit("report")
    report.each("details", "e.open = true")
    report.follow(link)
    assert report.texts("h1") == ["pops"]
    assert report.evaluate(IN_SIGHT) == ["tail 0 / 1", "def tail(xs):"]


def test_nothing_in_the_folder_for_students_tells_of_hidden_checks_or_a_proposal(results):
    pages = list((results.folder / "pages").iterdir())
    assert len(pages) == len(CLASS)
    for page in pages:
        body = page.read_text().split("<body>")[1].split("What you handed in")[0]
        assert not re.search("700[1-5]|secret|large|MENDED|teacher/", body), page


def test_a_repair_is_shown_to_the_teacher_and_to_the_student_once_accepted(
        shared_grader, results, visit):
    mended, points = "return MENDED < 1", "0.33 by the tests, 0.75 with the repair"
    command = "grader repair RESULTS --accept always"
    for name in "report", "teacher/always":
        page = visit(name)
        assert page.texts(".patch pre") == ["return True", mended] and points in text(page)
        assert page.texts(".patch mark") == ["True", "MENDED < 1"]
    assert visit("report").texts("#repairs .command") == [command]
    explained = shared_grader.run("explain", "results", "always").stdout
    assert f"m.py:2\n  - return True\n  + {mended}\n" in explained
    assert points in explained and command in explained

    copy = shutil.copytree(results.folder, shared_grader.folder / "accepted")
    shared_grader.run("override", copy, "always", "is_even", "0.75", "--reason", "repaired")
    assert visit("../accepted/pages/always").texts(".added") == [mended]
    assert visit("../accepted/report").texts("#repairs") == []


@pytest.mark.parametrize("student, cause", [
    ("hangs", "Hidden checks that ran out of time: 1."),
    ("always", "is_even(3) failed at tests.txt:3, and it is in a group"),
    ("always", "in a group with a hidden check that failed: 1."),
    ("pops", "changed one in ys = tail(xs)"),
    ("thirds", "add up to 1.34. Their exact sum, rounded once, is 1.33."),
    ("two", "is_even not run not run pending")])
def test_a_students_page_gives_the_cause(visit, student, cause):
    assert cause in text(visit(f"pages/{student}"))


def test_hidden_checks_that_a_shown_error_explains_are_given_no_other_cause(visit):
    told = text(visit("pages/typo"), "#part-1")
    assert "SyntaxError" in told and "Hidden checks" not in told


def test_values_that_the_example_lists_are_not_said_to_be_out_of_order(visit):
    page = visit("pages/thirds")
    assert "got (3, 2)" in text(page) and "order" not in text(page)
    assert page.texts(".folded .step") == ["xs = [1]", "xs += [2]"]


def test_the_teachers_page_is_unfolded_only_while_it_is_printed(visit):
    page = visit("teacher/thirds")
    for event, is_open in ("beforeprint", True), ("afterprint", False):
        page.evaluate(f"dispatchEvent(new Event('{event}'))")
        assert set(page.each("details", "e.open")) == {is_open}


def test_a_pending_student_and_the_teacher_see_the_candidates(visit):
    for folder in "pages", "teacher":
        assert visit(f"{folder}/two").texts(".file") == ["a/m.py", "b/m.py"]


def test_check_says_that_a_misspelt_file_has_to_be_renamed(shared_grader, results):
    file = write(shared_grader.folder / "own" / "mm.py", source())
    assert "exercise's file is m.py" in shared_grader.run("check", "assignment", file).stdout


def test_the_report_lists_a_rule_that_alone_cost_a_part_and_names_every_failing_student(visit):
    report = visit("report")
    assert "tail: Rule broken: it has to leave" in text(report, "#review-rule_only")
    assert report.texts("#check-3 .other-ways a") == ["own15", "typo"]
    assert report.each("#table .total", "e.textContent.includes('≈')").count(True) == 1


def test_the_report_links_to_similar_code_once_there_is_a_page(shared_grader, results, visit):
    assert "grader similar RESULTS" in text(visit("report"), "#commands")
    copy = shutil.copytree(results.folder, shared_grader.folder / "compared")
    write(copy / "similar.html", "<title>Similar</title>")
    shared_grader.run("override", copy, "always", "tail", "1", "--reason", "to publish")
    report = visit("../compared/report")
    assert report.texts('a[href="similar.html"]') and "similar" not in text(report, "#commands")


def test_back_finds_the_report_sorted_and_searched_as_it_was(visit):
    def seen():
        return (report.texts("#table tbody th"), report.each(".checks details", "e.id"),
                report.each("#search", "e.value"))

    report = visit("report")
    at_first = seen()
    report.type("#search", "s")
    report.click("#table th.n")
    report.click('[data-sort="rate"]')
    rates = report.each(".checks:nth-of-type(1) > details", "+e.dataset.rate")
    assert rates == sorted(rates)
    left = seen()
    assert all(before != after for before, after in zip(at_first, left))
    report.follow("#table tbody a")
    report.back()
    assert seen() == left


def test_firefox_draws_the_pages_and_runs_their_scripts(results):
    with Firefox() as firefox:
        page = firefox.open(results.folder / "pages/thirds.html")
        style = "getComputedStyle(document.querySelector('.source .k')).fontWeight"
        assert page.evaluate(style) == "600"
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.open(results.folder / "teacher/pops.html", "#part-2")
        assert page.evaluate(IN_SIGHT) == ["tail 0 / 1", "def tail(xs):"]
        page.open(results.folder / "report.html")
        assert page.evaluate("document.querySelector('#showing').innerText") == "12 of 12 students"
