"""A mistake in a teacher's files exits 2 with the file, the line and the cause."""

import pytest
from conftest import write

ASSIGNMENT = """{
  "format": 1,
  "name": "núm",
  "exercises": [{"name": "m", "interface": [
    "twice(n: int) -> int"]}],
  "parts": [
    {"name": "twice", "exercise": "m",
     "points": 1.5}
  ],
  "cases": [{"file": "cases.json"}]
}
"""

CASES = """{"format": 1, "source": "t.txt", "cases": [{"name": "t.txt", "steps": [
  {"line": 1, "source": "twice(2)", "want": "4\\n", "check": true,
   "part": "twice",
   "code": [["show", ["call", ["student", "m", "twice"], [["value", 2]], {}]]]}
]}]}
"""


@pytest.fixture
def exam(grader):
    write(grader.folder / "exam" / "assignment.json", ASSIGNMENT)
    write(grader.folder / "exam" / "cases.json", CASES)
    write(grader.folder / "m.cpp", "int twice(int n) { return 2 * n; }")
    return grader.folder / "exam"


@pytest.mark.parametrize("file, old, new, line, cause", [
    ("assignment.json", '"points"', '"point"', 8,
     'part "twice": unknown key "point"; did you mean "points"?'),
    ("assignment.json", "1.5", '"1,5"', 8, '"points" must be a number'),
    ("assignment.json", "1.5", "-1", 8, '"points" must be a number from 0'),
    ("assignment.json", "1.5", "0.1234567", 8, "more than six decimals"),
    ("assignment.json", "1.5", '1, "points": 2', 8, 'the key "points" is repeated'),
    ("assignment.json", "1.5}", "1.5},", 9, "not valid JSON"),
    ("assignment.json", "1.5", "[" * 500, 8, "nested more than"),
    ("assignment.json", "1.5", '1, "rules": [{"rule": "recursiv"}]', 8, "unknown rule"),
    ("assignment.json", "1.5", '1, "covers": ["half"]', 8, 'no function or class "half"'),
    ("assignment.json", '"format": 1', '"format": 2, "new": 0', 2, "needs a newer grader"),
    ("assignment.json", '"name": "núm",', "", 1, 'the key "name" is missing'),
    ("assignment.json", '"exercise": "m"', '"exercise": "n"', 7, 'no exercise "n"'),
    ("assignment.json", '"name": "m"', '"name": "../m"', 4, "the name of a file"),
    ("assignment.json", "n: int", "n int", 5, 'expected ":"'),
    ("assignment.json", "n: int", "n: Int", 5, 'did you mean "int"?'),
    ("assignment.json", "n: int", "n: dict[int]", 5, "dict takes 2"),
    ("assignment.json", "cases.json", "gone.json", 10, "exam/gone.json does not exist"),
    ("cases.json", '"want"', '"wants"', 2, 'unknown key "wants"'),
    ("cases.json", '"part": "twice"', '"part": "twic"', 3, 'did you mean "twice"?'),
    ("cases.json", '"part"', '"needs": [0], "part"', 3, "only name earlier steps"),
    ("cases.json", '"show"', '"shout"', 4, "shout"),
    ("cases.json", '"m", "twice"', '"m", "half"', 4, '"half" is not declared'),
])
def test_a_mistake_is_located(grader, exam, file, old, new, line, cause):
    write(exam / file, (exam / file).read_text().replace(old, new))
    complaint = grader.run("check", "exam", code=2).stderr
    assert complaint.startswith(f"exam/{file}:{line}: ")
    assert cause in complaint


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_assignment_saved_on_windows_is_the_same(grader, exam, encoding):
    write(exam / "assignment.json", ASSIGNMENT.replace("\n", "\r\n").encode(encoding))
    assert '"assignment": "núm"' in grader.run("check", "exam", "--json").stdout


@pytest.mark.parametrize("arguments, complaint", [
    (["check", "nowhere"], "nowhere: no such assignment"),
    (["check", "."], ".: not an assignment"),
    (["check", "exam", "nothing.cpp"], "nothing.cpp: no such file"),
    (["grade", "exam", "nobody", "-o", "r"], "nobody: cannot read"),
    (["grade", "exam", "exam", "-o", "r"], "exam: no submissions"),
    (["grade", "exam", ".", "-o", "m.cpp"], "m.cpp: cannot write the results"),
    (["grade", "exam", ".", "-o", "r", "--jobs", "0"], "--jobs"),
    (["grade", "exam", "."], "--output is required"),
    (["check", "exam", "--cache", "m.cpp"], "m.cpp: cannot write the build cache"),
    (["check", "exam", "--cache", "/usr/lib/grader-cache"], "students' code could read this"),
    (["chek"], "did you mean check?"),
    ([], "Usage"),
])
def test_bad_usage_says_what_is_wrong(grader, exam, arguments, complaint):
    assert complaint in grader.run(*arguments, code=2).stderr
