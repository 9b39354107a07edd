import pytest

from .conftest import Teacher, lines


@pytest.mark.parametrize("view", ["items", "keys", "values"])
def test_a_view_makes_an_iterated_result_a_dict(teacher: Teacher, view: str) -> None:
    teacher.imports(lines(f"list(f('a')) => ['a']; len(f('a').{view}()) => 1"))
    assert teacher.interface[0].startswith("f(a: str) -> dict[str, ")


@pytest.mark.parametrize(
    "example, is_noted",
    [
        ("for k, v in f('b a').items(): print(k, v) => b 1\na 1", True),
        ("d = f('b a'); list(d) => ['b', 'a']", True),
        ("list(f('b a b').values()) => [2, 1]", True),
        ("for k, v in f('a b').items(): print(k, v) => a 1\nb 1", False),
        ("for k, v in f('a').items(): print(k, v) => a 1", False),
        ("sorted([k for k in f('b a')], reverse=True) => ['b', 'a']", False),
        ("f('b a') => {'b': 1, 'a': 1}", False),
        ("[f(k) for k in {'b': 1, 'a': 1}] => [{'b': 1}, {'a': 1}]", False),
    ],
)
def test_insertion_order_is_noted(teacher: Teacher, example: str, is_noted: bool) -> None:
    teacher.imports(lines(f"f('a') => {{'a': 1}}; {example}"))
    assert ("ascending order" in teacher.summary) == is_noted
