import json
from pathlib import Path
from typing import Any

import pytest

from .conftest import Teacher

CALL = ">>> f([1, 2], 3, 'a', (1, 'b'))"
PROSE = "f(xs, n, s, card)\n\n"


def part_of(teacher: Teacher, text: str, name: str = "f") -> dict[str, Any]:
    teacher.imports(text)
    [part] = [each for each in teacher.assignment["parts"] if each["name"] == name]
    return {key: value for key, value in part.items() if key not in ("name", "exercise")}


def limits(**inputs: object) -> dict[str, object]:
    return {"generate": {"inputs": inputs}}


@pytest.mark.parametrize("comment, expected", [
    ("points=2.5 manual", {"points": 2.5, "manual": True}),
    ("tolerance=1e-6", {"tolerance": {"absolute": 1e-6}}),
    ("forbids=sort, std::max, recursive penalty=0.5", {"rules": [
        {"rule": "forbids", "functions": ["sort", "std::max"], "penalty": 0.5},
        {"rule": "recursive", "penalty": 0.5}]}),
    ("generate=false", {"generate": False}),
    ('count=5 requires="n < len(xs)"', {"generate": {"count": 5, "requires": ["n < len(xs)"]}}),
    ("n.range=-5..5 xs.range=0..9 xs.size=3 xs.sorted=false", limits(
        n={"range": [-5, 5]}, xs={"items": {"range": [0, 9]}, "size": [3, 3], "sorted": False})),
    ("s.alphabet='a #' f.n.choices=1, 2", limits(
        s={"alphabet": "a #"}, **{"f.n": {"choices": [1, 2]}})),
    ("card.0.range=1..12 card.1.choices=oros,copes", limits(
        card={"items": [{"range": [1, 12]}, {"choices": ["oros", "copes"]}]})),
])
def test_a_comment_sets_its_part_until_it_is_deleted(
    teacher: Teacher, comment: str, expected: dict[str, object]
) -> None:
    assert part_of(teacher, f"{PROSE}{CALL}  # grader: {comment}\n1\n") == {"points": 1, **expected}
    assert teacher.errors == ""
    assert part_of(teacher, f"{PROSE}{CALL}\n1\n") == {"points": 1}


@pytest.mark.parametrize("form", ["{}", "  >>> {}", "<!-- {} -->", ".. {}"])
def test_a_comment_on_a_line_of_its_own_names_its_part(teacher: Teacher, form: str) -> None:
    text = f"{CALL}\n1\n" + form.format("# grader: part=style manual points=2")
    assert part_of(teacher, text, "style") == {"points": 2, "manual": True}
    assert teacher.steps("t")[0]["want"] == "1\n"


def test_edits_of_the_json_stay_beside_the_comments(teacher: Teacher) -> None:
    teacher.imports(f"{CALL}  # grader: recursive\n1\n")
    edited = teacher.assignment
    edited["parts"][0]["rules"].append({"rule": "lazy"})
    edited["parts"][0]["points"] = 3
    Path("out/assignment.json").write_text(json.dumps(edited))
    assert part_of(teacher, f"{CALL}  # grader: returns_new\n1\n") == {
        "points": 3, "rules": [{"rule": "lazy"}, {"rule": "returns_new"}]}


@pytest.mark.parametrize("comment, cause", [
    ("tolerance=0,01", '"tolerance" takes a number'),
    ("penalty=0.5", "same comment as its rule"),
    ("nn.range=1..2", 'no parameter "nn"; did you mean "n"?'),
    ("n.range=1-5", "its two ends, such as 1..10"),
    ("n.range=5..1", "the lower end, two dots"),
    ("n.sorted", "does not fit n, whose type is int"),
    ('requires="n > 0 && n < 5"', "a Python expression"),
    ('requires="m > 0"', 'no parameter "m"'),
    ("requires=n > 0", 'in plain quotes'),
    ("tolerance = 0.1", "no spaces around"),
    ("points=1 points=2", 'another "points"'),
])
def test_a_bad_comment_stops_the_import_at_its_line(
    teacher: Teacher, comment: str, cause: str
) -> None:
    message = teacher.fails(f"{PROSE}{CALL}  # grader: {comment}\n1\n", "--module", "m")
    assert message.startswith("t.txt:3: ") and cause in message
