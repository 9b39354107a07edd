import pytest

from .conftest import Teacher, lines


@pytest.mark.parametrize("examples, declared", [
    ("n = 1; f(n) => True; n => 2", "f(n: inout int) -> bool"),
    ("n = 1; f(n) => True; n => 1", "f(n: int) -> bool"),
    ("n = 1; f(n) == n => False", "f(n: int) -> int"),
    ("a = 1; b = 2; f(a, b); print(a, b) => 2 1", "f(a: inout int, b: inout int) -> None"),
    ("v = [1]; k = 3; m = 0; f(v, k, m); k, m => (3, 0.5)",
     "f(v: list[int], k: int, m: inout float) -> None"),
    ("s = 'a b'; f(s); assert s == 'ab'", "f(s: inout str) -> None"),
])
def test_a_number_or_string_that_a_call_changed_went_by_reference(
    teacher: Teacher, examples: str, declared: str
) -> None:
    teacher.imports(lines(examples))
    assert teacher.interface == [declared]


def test_a_signature_in_the_prose_says_so_too(teacher: Teacher) -> None:
    prose = "bool f(const int& k, double& x)\n\n"
    teacher.imports(prose + lines("x = 0; f(1, x) => True"))
    assert teacher.interface == ["f(k: int, x: inout float) -> bool"]


def test_one_failed_call_does_not_fail_the_next(teacher: Teacher) -> None:
    steps = teacher.imports(lines("n = 0; f(1, n) => True; n => 5; f(2, n) => False"))
    assert [(step.get("needs"), step.get("after")) for step in steps[2:]] == [
        ([1], None), ([0], [1])]


def test_an_example_that_earns_nothing_is_listed(teacher: Teacher) -> None:
    teacher.imports(lines("f(1) => 2; 1 + 1 => 2; 2 + 2 => 4"))
    note = "this example earns nothing, since no student code bears on it"
    assert f"t.txt:3: {note} (also at lines 5)" in teacher.summary
