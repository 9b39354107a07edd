"""The teacher's report and the students' pages, in a real browser."""

import html
import re
import shutil
import statistics
import subprocess
from urllib.parse import unquote

import pytest
from browser import browser_fixture  # noqa: F401
from conftest import Results, write
from large_class import enlarge

PUBLIC = """\
    >>> twice(1)
    2
    >>> twice(2)
    4
    >>> twice(3)
    6
    >>> twice(4)
    8
    >>> greet('Pau')
    Hola, Pau
    Bon dia
    """
HIDDEN = """\
    >>> twice(7001)
    14002
    >>> twice(-7002)
    -14004
    """
SECRETS = ["7001", "7002", "14002", "14004", "secret.txt"]
MARKUP = "</script></li><img src=x id=intruder>{{assignment}}&amp;"
GALLA = "Gal·la d'Ors"
DECOMPOSED = "Rau\u0301l"
ODD_ID = "a+b & <i>c #1 100%"


def source(twice="return 2 * n;", end=r'"\n"', before=""):
    return f"""\
        #include <iostream>
        #include <stdexcept>
        #include <string>
        using namespace std;
        {before}
        int twice(int n) {{ {twice} }}
        void greet(string name) {{ cout << "Hola, " << name << {end} << "Bon dia\\n"; }}
        """


UNSIGNED = "return n < 0 ? 0 : 2 * n;"
CLASS = {
    "anna": source(),
    GALLA: source(UNSIGNED),
    DECOMPOSED: source(UNSIGNED, r'" \n"'),
    "Zoë": source(UNSIGNED, r'"\r\n"'),
    "s2": source(UNSIGNED, r'string("\xff\0\x1b\n", 4)'),
    "s10": source(UNSIGNED, "long_run()",
                  'string long_run() { string s; while (s.size() < 9000) s += "ú"; return s; }'),
    ODD_ID: source(UNSIGNED, f'"{MARKUP}"', f"// {MARKUP}"),
    "spy": source("cerr << n; if (n > 99) throw runtime_error(to_string(n)); return n;"),
    "broken": source("return oops;", "oops"),
    "loop": source("while (n == 4) {} return 2 * n;"),
    "nobody": {},
}


def grade(grader, output, *options):
    grader.run("grade", "assignment", "class", "-o", output, *options)
    return Results(grader.folder / output)


@pytest.fixture(scope="module")
def results(shared_grader):
    hidden = write(shared_grader.folder / "secret.txt", HIDDEN)
    assignment = shared_grader.assignment(PUBLIC, "--hidden", hidden, limits={"cpu_seconds": 0.2})
    shared_grader.grade(assignment, CLASS, "--pass-mark", "1.1")
    shared_grader.run("override", "results", "loop", "greet", "0.25", "--reason", MARKUP)
    return Results(shared_grader.folder / "results")


@pytest.fixture
def report(results, browser):
    browser.resize(1280, 900)
    yield browser.open(results.folder / "report.html")
    assert browser.problems == []


def page(results, student):
    """It has the name of the teacher's page, to which the report links."""
    text = (results.folder / "report.html").read_text()
    links = re.findall('<a href="teacher/([^#"]*)">(.*?)</a>', text)
    link, = {link for link, name in links if html.unescape(name) == student}
    return results.folder / "pages" / unquote(link)


def teachers(page):
    return page.parent.with_name("teacher") / page.name


def names(report):
    return report.texts("#table tbody th a")


def marks(report):
    return report.texts("#table tbody .total b")


def printed_text(browser):
    return subprocess.run(["pdftotext", "-layout", "-", "-"], input=browser.pdf(),
                          capture_output=True, check=True).stdout.decode()


def test_a_mark_is_the_same_in_the_table_on_the_page_and_in_the_json(results, report):
    assert results.parts(GALLA)["twice"][0] == 0.83
    expected = {id: str(student["score"]) for id, student in results.students.items()}
    assert dict(zip(names(report), marks(report))) == {**expected, "nobody": "–"}
    assert report.open(page(results, GALLA)).texts("#score") == ["1.83"] == [expected[GALLA]]
    assert report.texts(".parts tbody td:last-child") == ["0.83 / 1", "1 / 1"]


def test_marks_sort_as_numbers_with_no_mark_last_both_ways(report):
    for order in "ascending", "descending":
        report.click("#table th.n")
        *shown, last = marks(report)
        assert shown == sorted(shown, key=float, reverse=order == "descending") and last == "–"
        assert report.each("[aria-sort]", "e.ariaSort") == [order]


def test_names_sort_as_people_would_from_the_keyboard(report):
    in_order = [ODD_ID, "anna", "broken", GALLA, "loop", "nobody", DECOMPOSED, "s2", "s10", "spy",
                "Zoë"]
    assert names(report) == in_order
    report.each("#search", "e.focus()")
    for key in "Tab", "Tab", "Enter":
        report.press(key)
    assert names(report) == in_order[::-1]


@pytest.mark.parametrize("query, found", [
    ("ZOE", ["Zoë"]), ("raúl", [DECOMPOSED]), ("raul", [DECOMPOSED]), ("dors galla", [GALLA]),
    ("d’Ors", [GALLA]), ("<i>", [ODD_ID]), ("time-out", ["loop"]), ("compile", ["broken"]),
    ("83", [])])
def test_search_forgives_case_accents_and_order(report, query, found):
    report.type("#search", query)
    assert names(report) == found
    assert report.texts("#showing") == [f"{len(found)} of 11 students"]


def test_the_histogram_counts_those_with_a_mark_and_picks_them_out(report):
    assert sum(map(int, report.texts(".histogram text"))) == 10
    assert report.texts("#passing") == ["20%"]
    report.click(".histogram li:last-child button")
    assert sorted(names(report)) == [GALLA, "anna"]
    report.click("#selection")
    assert len(names(report)) == 11


def test_the_review_queue(report):
    queue = {kind: report.texts(f"#{kind} a")
             for kind in report.each("#review > details[id]", "e.id")}
    assert queue == {"review-near_miss": ["spy", "loop"], "review-zero": ["broken"],
                     "review-time": ["loop"], "review-absent": ["nobody"]}


def test_a_check_that_most_fail_alike_is_a_warning_and_a_group(report):
    warning, = report.texts(".warning")
    assert "6 of the 9 students" in warning and "twice(-7002)" in warning
    assert report.texts("#answers h3") == ["6 students · twice"]
    report.click("#answers [data-rows]")
    assert set(names(report)) == {GALLA, DECOMPOSED, "Zoë", "s2", "s10", ODD_ID}


def test_pass_rates_are_given_and_no_correlation_in_so_small_a_class(report):
    assert report.texts("#checks .rate") == [
        *["80% 8 of 10"] * 3, "70% 7 of 10", "80% 8 of 10", "20% 2 of 10", "40% 4 of 10"]
    assert set(report.texts("#checks .reading")) == {"too few to tell"}


@pytest.mark.parametrize("student", [GALLA, DECOMPOSED, ODD_ID])
def test_odd_names_are_linked(report, student):
    report.follow(f"#table tbody tr:nth-child({names(report).index(student) + 1}) a")
    assert report.texts("h1") == [student]
    report.follow("#own-page")
    assert report.texts("h1") == [student] and report.texts(".private") == []


@pytest.mark.parametrize("student, marked", [
    (DECOMPOSED, "␣"), ("Zoë", r"\r"), ("s2", r"\xff\x00\x1b")])
def test_the_diff_shows_what_cannot_be_seen(results, browser, student, marked):
    assert browser.open(page(results, student)).texts(".differs .got mark") == [marked]


def test_every_page_is_utf8_without_control_characters(results):
    for file in results.folder.rglob("*.html"):
        assert not re.search(r"[\x00-\x08\x0b-\x1f\ufffd]", file.read_bytes().decode()), file
    cut = page(results, "s10").read_text()
    assert "úúú…" in cut and r"\xc3" not in cut


def test_students_text_stays_text_and_nothing_is_loaded(results, browser):
    odd = page(results, ODD_ID), page(results, "loop")
    for file in results.folder / "report.html", *odd, *map(teachers, odd):
        browser.open(file)
        assert MARKUP in browser.texts("body")[0]
        assert browser.texts("#intruder") == []
        assert len(browser.requests) == 1 and browser.problems == []


def test_the_policy_runs_no_other_script(results, browser):
    for file in results.folder / "report.html", page(results, "anna"):
        assert browser.open(file).evaluate("""
            const script = document.createElement("script");
            script.textContent = "window.ran = true";
            document.body.append(script);
            !window.ran""")


def test_a_page_tells_nothing_of_others_of_hidden_checks_or_of_the_teachers_folders(results):
    for student in CLASS:
        text = html.unescape(re.sub(r"(?s)<meta.*</style>", "", page(results, student).read_text()))
        others = [name for name in CLASS if name not in (student, "loop", "broken")]
        for secret in *SECRETS, *others, str(results.folder.parent), "/tmp", "report.html":
            assert secret not in text, student
        assert all(link.startswith("#") for link in re.findall('href="(.*?)"', text))
    spy = page(results, "spy").read_text()
    assert "a crash or an exception: 1." in spy and "got a wrong answer: 1." in spy


def test_the_teacher_can_show_hidden_checks(shared_grader, results):
    shutil.copytree(results.folder, shared_grader.folder / "open")
    text = page(grade(shared_grader, "open", "--hidden-in-pages", "show"), "spy").read_text()
    assert [secret for secret in SECRETS if secret not in text] == []


def test_a_page_has_the_override_and_the_source_with_its_error(results, browser):
    notice, = browser.open(page(results, "loop")).texts(".notice")
    assert MARKUP in notice and "The tests alone give 1." in notice
    lines = browser.open(page(results, "broken")).texts(".source li")
    assert lines == [line.strip() for line in CLASS["broken"].strip().splitlines()]
    assert browser.texts(".blamed") == lines[5:]


def test_printing_unfolds_the_queue_and_numbers_the_source(results, report):
    queue = printed_text(report).split("Distribution")[0]
    assert "nobody" in queue and "Show in the table" not in queue
    assert re.search(r"6 +int twice", printed_text(report.open(page(results, "anna"))))


def test_nothing_overflows_a_phone(results, browser):
    browser.resize(360, 700)
    wide = page(results, "s10"), page(results, ODD_ID)
    for file in results.folder / "report.html", *wide, *map(teachers, wide):
        browser.open(file).each("details", "e.open = true")
        assert browser.evaluate("document.documentElement.scrollWidth") == 360


@pytest.fixture(scope="module")
def large(shared_grader, results):
    folder = shutil.copytree(results.folder, shared_grader.folder / "large")
    (folder / "overrides.csv").unlink()
    first = enlarge(folder, 250)[0]
    shared_grader.run("override", folder, first, "greet", "0.5", "--reason", "to write the pages")
    return Results(folder)


def test_a_large_class_is_drawn_in_batches_but_sorted_searched_and_printed_whole(large, browser):
    browser.resize(1280, 900)
    browser.open(large.folder / "report.html").click("#table th.n")
    scores = [each["score"] for each in large.students.values() if each["score"] is not None]
    assert list(map(float, marks(browser))) == sorted(scores)[:100]
    browser.evaluate("""new Promise(done => {
        new MutationObserver(() => done()).observe(table.tBodies[0], {childList: true});
        more.scrollIntoView(); })""")
    assert len(names(browser)) == 200
    assert set(re.findall(r"\b1000\d{3}\b", printed_text(browser))) == set(large.students)
    browser.type("#search", "1000249")
    assert browser.texts("#table tbody th small") == ["1000249"]


def test_the_table_is_whole_without_the_script(large, browser):
    browser.call("Emulation.setScriptExecutionDisabled", value=True)
    try:
        browser.open(large.folder / "report.html")
        assert browser.each("#table tbody tr", "e.checkVisibility()") == [True] * 250
    finally:
        browser.call("Emulation.setScriptExecutionDisabled", value=False)


def test_a_checks_correlation_is_that_with_the_other_checks_points(large, browser):
    passed, rest = [], []
    for student in large.students:
        twice, greet = ([check["verdict"] for check in large.checks(student, part)]
                        for part in ("twice", "greet"))
        if twice and twice[0] != "compile_error":
            passed.append(twice[0] == "passed")
            rest.append(twice[1:].count("passed") / 6 + greet.count("passed"))
    shown = browser.open(large.folder / "report.html").texts("#check-1 .reading b")
    assert shown == [f"{statistics.correlation(passed, rest):.2f}"]
