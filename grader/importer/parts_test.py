import pytest

from .conftest import Teacher, lines


def test_only_what_student_code_bears_on_is_a_check(teacher: Teacher) -> None:
    steps = teacher.imports(lines("1 + 1  # grader: part=f => 2; x = g(); f(x) => 1; f(2) => 2"))
    assert [step.get("check", False) for step in steps] == [False, False, True, True]
    assert teacher.assignment["parts"] == [{"name": "f", "exercise": "m", "points": 1}]
    assert "t.txt:1: warning: this example earns nothing" in teacher.errors


def test_a_tag_makes_a_part_and_leaves_the_other_checks_alone(teacher: Teacher) -> None:
    tagged, plain = teacher.imports(
        lines("f(0)  # grader: part=edges weight=2.5 group=g hidden => 0; f(1) => 1")
    )
    assert tagged | {"part": "edges", "weight": 2.5, "group": "g", "hidden": True} == tagged
    assert plain["part"] == "f"
    assert teacher.assignment["parts"][0]["covers"] == ["f"]


def test_in_a_marking_file_only_tags_count(teacher: Teacher) -> None:
    steps = teacher.imports(
        """
        ---- inici
        >>> f(1)  # doctesttag: +TAG=1_f
        1
        >>> f(2)
        2
        ---- fi
        >>> for x in [3,
        ...           4]:  # doctesttag: +TAG=1_f-more
        ...     y = f(x)
        """
    )
    marks = [(step["part"], "check" in step, "hidden" in step) for step in steps]
    assert marks == [("1_f", True, False), ("1_f", False, False), ("1_f-more", True, True)]
    assert steps[1]["want"] == "2\n"


def test_a_part_takes_the_checks_of_what_it_covers(teacher: Teacher) -> None:
    teacher.write(
        "out/assignment.json",
        """{"format": 1, "name": "x", "exercises": [], "cases": [],
            "parts": [{"name": "both", "exercise": "m", "points": 3, "covers": ["f", "g"]}]}""",
    )
    assert [step["part"] for step in teacher.imports(lines("f(1) => 1; g(1) => 1"))] == ["both"] * 2


def test_two_exercises_may_share_a_function_name(teacher: Teacher) -> None:
    steps = teacher.imports(lines("import a, b; a.f(1) => 1; b.f('x') => 1"))
    assert [step.get("part") for step in steps] == [None, "f", "b.f"]


def test_every_group_of_a_yes_no_function_has_both_answers(teacher: Teacher) -> None:
    public = "; ".join(f"odd({n}) => {n % 2 == 1}" for n in [1, 3, 2, 5, 4])
    hidden = "; ".join(f"odd({n})  # grader: hidden => {n % 2 == 1}" for n in [6, 7])
    groups: dict[str, set[tuple[str, bool]]] = {}
    for step in teacher.imports(lines(f"{public}; {hidden}")):
        groups.setdefault(step["group"], set()).add((step["want"], "hidden" in step))
    both = [{("True\n", is_hidden), ("False\n", is_hidden)} for is_hidden in (False, False, True)]
    assert list(groups.values()) == both


def test_the_teachers_own_groups_are_kept(teacher: Teacher) -> None:
    steps = teacher.imports(lines("odd(1)  # grader: group=g => True; odd(2) => False"))
    assert [step.get("group") for step in steps] == ["g", None]


def test_a_one_sided_yes_no_function_is_reported(teacher: Teacher) -> None:
    teacher.imports(lines("odd(1) => True"))
    assert "a constant answer passes them" in teacher.errors


@pytest.mark.parametrize(
    "examples, parts",
    [
        ("r = Q(); move(q, r, 4); q.n, r.n => (6, 4); q.n => 6", "move move"),
        ("fill(q); len(q) => 3; 2 in q => True; q[0] => 1; print(q) => <1>", "fill fill fill fill"),
        ("fill(q); list(q) => [1]; n = q.n; n => 1", "fill fill"),
        ("len(q) => 0; fill(q); q.push(1); len(q) => 4", "Q Q"),
        ("fill(q); q.pop() => 1; len(q) => 2", "Q Q"),
        ("fill(q); q.n = 2; q.n => 2", "Q"),
        ("fill(q); total(q) => 6; len(q) => 3", "total fill"),
        ("q.n => 0; take(q) => 1; q.n => -1", "Q take take"),
        ("r = twin(q); r.n => 0; twin(q).n => 0", "twin twin"),
    ],
)
def test_reading_an_object_tests_the_function_behind_it(
    teacher: Teacher, examples: str, parts: str
) -> None:
    steps = teacher.imports(lines(f"q = Q(); {examples}"))
    assert [step["part"] for step in steps if "check" in step] == parts.split()
