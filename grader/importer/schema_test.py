import json
from pathlib import Path

import jsonschema  # type: ignore[import]
import pytest

from .conftest import REPOSITORY, Teacher, validate

PUBLISHED = sorted((REPOSITORY / "testcases").glob("*/*.json"))


@pytest.mark.parametrize("kind", ["assignment", "audit", "cases"])
def test_schemas_are_valid(kind: str) -> None:
    schema = json.loads((REPOSITORY / "schema" / f"{kind}.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)


@pytest.mark.parametrize("path", PUBLISHED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_published_files_follow_the_schemas(path: Path) -> None:
    validate(path)


@pytest.mark.parametrize(
    "file, right, wrong",
    [
        ("assignment.json", '"points"', '"point"'),
        ("assignment.json", '"points": 1', '"points": -1'),
        ("assignment.json", '"points": 1', '"points": 1, "rules": [{"rule": "calls"}]'),
        ("t.json", '"want"', '"wants"'),
        ("t.json", '"part": "f",', ""),
        ("t.json", '"show"', '"print"'),
        ("t.json", '["value", 1]', '["value", {"frozenset": []}]'),
        ("t.json", '["value", 1]', '["index", ["value", 1]]'),
    ],
)
def test_schemas_are_strict(teacher: Teacher, file: str, right: str, wrong: str) -> None:
    teacher.imports(">>> f(1)\n2")
    path = Path("out", file)
    path.write_text(path.read_text().replace(right, wrong))
    with pytest.raises(jsonschema.ValidationError):
        validate(path)
