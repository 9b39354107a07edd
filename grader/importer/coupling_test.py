import pytest

from .conftest import Teacher, lines


@pytest.mark.parametrize(
    "examples, note",
    [
        ("q = Q(); len(q) => 0; fill(q); len(q) => 3", ":5: a fault in Q also costs part fill"),
        ("it = g(1); next(it) => 1; f(it) => 2", ":4: a fault in g also costs part f"),
    ],
)
def test_a_part_built_on_anothers_objects_is_noted(
    teacher: Teacher, examples: str, note: str
) -> None:
    teacher.imports(lines(examples))
    assert note in teacher.summary


def test_plain_data_has_stand_ins(teacher: Teacher) -> None:
    teacher.imports(lines("g(1) => [1]; f(g(1)) => 2; q = Q(); len(q) => 0"))
    assert "Notes" not in teacher.summary
