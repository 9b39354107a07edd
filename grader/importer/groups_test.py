import pytest

from .conftest import Teacher, lines


@pytest.mark.parametrize(
    "yes, no",
    [
        ("f(1) == True => True", "f(2) == False => True"),
        ("f(1) is False => False", "False is not f(2) => False"),
        ("f(1) => True", "not f(2) => True"),
        ("1 in s => True", "2 not in s => True"),
        ("s.has(1) => True", "not s.has(2) => True"),
        ("s == S() => True", "s == S(1) => False"),
        ("f(1), f(3) => (True, True)", "print(f(2), not f(4)) => False True"),
        ("all(f(x) for x in [1, 3]) => True", "[f(x) for x in [2, 4]] => [False, False]"),
        ("f(1) => True", "f(2), f(3) => (False, True)"),
    ],
)
def test_checks_are_grouped_by_the_answer_needed(teacher: Teacher, yes: str, no: str) -> None:
    *_, first, second = teacher.imports(lines(f"s = S(); {yes}; {no}"))
    assert first["group"] == second["group"]
    assert not teacher.errors


@pytest.mark.parametrize(
    "examples",
    [
        "f(1) => True; not f(2) => False",
        "s = S(); s.has(1) => False",
        "s = S(); 1 in s => False; 2 not in s => True",
        "f(1)  # grader: group=g => True; f(2) => False",
        "f(1) => True; f(2)  # grader: hidden => False",
    ],
)
def test_marks_for_a_constant_are_reported(teacher: Teacher, examples: str) -> None:
    teacher.imports(lines(examples))
    assert "a constant answer passes them" in teacher.errors


@pytest.mark.parametrize("examples", ["f(1), f(2) => (True, False)", "f(1) => 2; not f(0) => True"])
def test_what_no_constant_passes_is_left_alone(teacher: Teacher, examples: str) -> None:
    assert not any("group" in step for step in teacher.imports(lines(examples)))
    assert not teacher.errors
