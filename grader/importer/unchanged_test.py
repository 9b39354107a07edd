import pytest

from .conftest import Teacher, lines


@pytest.mark.parametrize(
    "examples, is_noted",
    [
        ("a = [2, 1]; b = f(a); a => [2, 1]", True),
        ("a = [2, 1]; b = f(a); b is a => False", True),
        ("a = [2, 1]; f(a) is not a => True", True),
        ("a = g(); a => [1]; c = a[:]; b = f(a); a == c => True", True),
        ("q = Q(); q.n => 0; f(q); q.n => 0", True),
        ("a = [2, 1]; f(a); a => [1, 2]", False),
        ("a = [2, 1]; b = f(a); b, a => ([1, 2], [2, 1])", False),
        ("a = [2, 1]; b = f(a); a  # grader: group=g => [2, 1]", False),
    ],
)
def test_a_check_that_doing_nothing_passes_is_noted(
    teacher: Teacher, examples: str, is_noted: bool
) -> None:
    last = teacher.imports(lines(examples))[-1]
    assert last["check"]
    assert (f"t.txt:{last['line']}: this check only shows" in teacher.summary) == is_noted
