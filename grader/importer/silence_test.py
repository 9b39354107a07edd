import pytest

from .conftest import Teacher, lines

RAISES = "Traceback (most recent call last):\nValueError: no"


@pytest.mark.parametrize(
    "examples, checks",
    [
        ("find([4], 4) => 0; find([4, 5], 6)", [0, 1]),
        ("find([4], 4) => 0; r = find([4], 6); r", [0, 2]),
        ("s = S(); s.top(); s.push(1); s.top() => 1", [1, 3]),
        (f"valid(3); valid(4); valid(-1) => {RAISES}", [0, 1, 2]),
        (f"s = S(); s.push(1); s.push(2) => {RAISES}", [2]),
        (f"s = S(); s.push(1); s.push(2); S().push(-1) => {RAISES}", [2, 3]),
        ("find([4], 4) => 0; find([4], 6)  # doctest: +SKIP", [0]),
        ("find([4], 4)  # doctesttag: +TAG=a => 0; find([4], 6)", [0]),
        ("reset(); f(1) => 1", [1]),
    ],
)
def test_no_output_can_be_an_answer(teacher: Teacher, examples: str, checks: list[int]) -> None:
    steps = teacher.imports(lines(examples))
    assert [index for index, step in enumerate(steps) if "check" in step] == checks
    assert not teacher.errors


def test_a_declaration_says_that_none_is_an_answer(teacher: Teacher) -> None:
    steps = teacher.imports(lines("find(6)"), "--declare", "find(x: int) -> optional[int]")
    assert steps[0]["check"]


def test_the_exception_may_be_in_an_earlier_import(teacher: Teacher) -> None:
    teacher.imports(lines(f"valid(-1) => {RAISES}"))
    assert teacher.run(teacher.write("h.txt", lines("valid(3)"))) == 0
    assert teacher.steps("h")[0]["check"]


def test_a_call_that_nothing_depends_on_is_reported(teacher: Teacher) -> None:
    teacher.imports(lines("f(1) => 1; g([1])"))
    assert "t.txt:3: warning: this call of g earns nothing" in teacher.errors


LOOP = "for n in range(5):\n...     if f(n) != n: "
VERIFY = "def verify():\n...     if f(2) != 2: print('wrong')"
CAUGHT = "try: valid(-1)\n... except ValueError: print('no') => no"


@pytest.mark.parametrize(
    "examples, checks",
    [
        (LOOP + "print('wrong', n)", [0]),
        (LOOP + "raise AssertionError(n)", [0]),
        ("import unittest; unittest.TestCase().assertEqual(f(2), 2)", [1]),
        ("import pytest; with pytest.raises(ValueError): f(-1); f(2)", [1, 2]),
        (VERIFY, []),
        (f"{VERIFY}; verify()", [1]),
        (f"{VERIFY}; r = verify()", [1]),
        (f"{VERIFY}; r = verify(); f(r) => 1", [2]),
        ("v = lambda: f(2) == 2 or print('wrong'); ok = v()", [1]),
        ("class T:\n...     def run(self): assert f(2); t = T(); t.run()", [2]),
        ("if 1 > 2: print('never')", []),
        ("print(f(2), file=open('log', 'w'))", []),
        (f"{CAUGHT}; valid(3)", [0, 1]),
        ("try: S().add(-1)\n... except ValueError: print('no') => no; S().add(1)", [0, 1]),
    ],
)
def test_staying_silent_can_be_the_test(teacher: Teacher, examples: str, checks: list[int]) -> None:
    *steps, _ = teacher.imports(lines(f"{examples}; g(1) => 1"))
    assert [index for index, step in enumerate(steps) if "check" in step] == checks


def test_the_assertions_of_one_test_case_fail_apart(teacher: Teacher) -> None:
    start = "import unittest; t = unittest.TestCase()"
    steps = teacher.imports(lines(f"{start}; t.assertTrue(f(1)); t.assertTrue(g(1))"))
    assert [(step["part"], step["needs"]) for step in steps[2:]] == [("f", [1]), ("g", [1])]


def test_the_try_may_be_in_an_earlier_import(teacher: Teacher) -> None:
    teacher.imports(lines(CAUGHT))
    assert teacher.run(teacher.write("h.txt", lines("valid(3)")), "--module", "m") == 0
    assert teacher.steps("h")[0]["check"]
