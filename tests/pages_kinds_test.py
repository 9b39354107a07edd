"""The pages of a class that mixes languages, and of whole programs."""

import html
import re

from conftest import write

ADDS = "a, b = map(int, input().split())\nprint('sum')\nprint(a + b)\n"
SUBTRACTS = "import sys\n" + ADDS.replace("a + b", "a - b") + "print(a, file=sys.stderr)\n"


def words(file):
    """What a page says, on one line."""
    body = file.read_text().split("<body>")[1]
    return " ".join(html.unescape(re.sub("<.*?>", " ", body)).split())


def test_a_check_that_only_python_has_is_rated_among_python_students(grader):
    assignment = grader.assignment("""\
        >>> half(3)
        1.5
        >>> f'{half(1):.2f}'
        '0.50'
        """)
    results = grader.grade(assignment, {
        "ada": "double half(int n) { return n / 2.0; }",
        "bo": {"m.py": "def half(n):\n    return n / 2\n"},
        "cy": {"m.py": "def half(n):\n    return 1.5\n"}})
    report = words(results.folder / "report.html")
    assert "half(3) tests.txt:1 100% 3 of 3" in report
    assert "tests.txt:3 50% 1 of 2" in report
    assert "m.py def half(n): return 1.5" in words(results.folder / "pages" / "cy.html")


def test_a_whole_program_shows_its_input_unless_it_is_hidden(grader):
    for name, given, answer in ("sum/1", "40 2", 42), ("more/quiet", "7001 1", 7002):
        write(grader.folder / f"{name}.in", f"{given}\n")
        write(grader.folder / f"{name}.out", f"sum\n{answer}\n")
    grader.run("import", "sum", "--hidden", "more", "-o", "assignment")
    results = grader.grade(
        "assignment", {"right": ADDS, "a": SUBTRACTS, "b": SUBTRACTS}, file="sum.py")

    page = words(results.folder / "pages" / "a.html")
    assert "input 40 2" in page and "42 ≠ 38" in page and "line 2" in page
    assert not re.search("700|quiet", page)
    report = words(results.folder / "report.html")
    assert "2 students · sum They agree on 2 failed checks" in report
    assert "input 7001 1" in report
