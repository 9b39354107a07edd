"""Test fixture: imports small texts into a scratch folder, and validates the JSON it writes."""

import json
import textwrap
from pathlib import Path
from typing import Any

import jsonschema  # type: ignore[import]
import pytest

from .cli import main

REPOSITORY = Path(__file__).resolve().parents[2]


def lines(examples: str) -> str:
    """Writes "call => output; ..." as a doctest."""
    return "".join(f">>> {each}\n".replace(" => ", "\n") for each in examples.split("; "))


def validate(path: Path) -> None:
    kind = path.stem if path.stem in ("assignment", "audit") else "cases"
    schema = json.loads((REPOSITORY / "schema" / f"{kind}.schema.json").read_text())
    resolver = jsonschema.RefResolver(f"{(REPOSITORY / 'schema').as_uri()}/", schema)
    validator = jsonschema.Draft202012Validator(schema, resolver=resolver)
    validator.validate(json.loads(path.read_text()))


class Teacher:
    """Runs imports in the current folder, with the assignment in `out`."""

    def __init__(self, capture: pytest.CaptureFixture[str]) -> None:
        self._capture = capture
        self.summary = self.errors = ""

    def write(self, name: str, text: str) -> str:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(textwrap.dedent(text).lstrip("\n"))
        return name

    def run(self, *arguments: str) -> int:
        code = main(["--output=out", "--staging=out", *arguments])
        self.summary, self.errors = self._capture.readouterr()
        return code

    def imports(self, text: str, *options: str, module: str | None = "m") -> list[dict[str, Any]]:
        """Imports `text` and returns its steps. A second import must change nothing."""
        named = ["--module", module] if module else []
        self.imports_files(self.write("t.txt", text), *options, *named)
        return self.steps("t")

    def imports_files(self, *arguments: str) -> None:
        assert self.run(*arguments) == 0, self.errors
        first, said = self.files(), (self.summary, self.errors)
        assert self.run(*arguments) == 0, self.errors
        assert self.files() == first
        self.summary, self.errors = said
        for path in Path("out").glob("*.json"):
            validate(path)

    def fails(self, text: str, *options: str) -> str:
        """Checks that the import is refused and writes nothing, and returns its message."""
        before = self.files()
        assert self.run(self.write("t.txt", text), *options) == 2, self.errors
        assert self.files() == before
        return self.errors.strip()

    def files(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in Path("out").glob("*.json")}

    def steps(self, stem: str) -> list[dict[str, Any]]:
        return list(self.cases(stem)[0]["steps"])

    def cases(self, stem: str) -> list[dict[str, Any]]:
        return list(json.loads(self.files()[f"{stem}.json"])["cases"])

    @property
    def given(self) -> list[str]:
        paths = Path("out/given").rglob("*")
        return sorted(str(path.relative_to("out/given")) for path in paths if path.is_file())

    @property
    def exercises(self) -> list[str]:
        return [each["name"] for each in self.assignment["exercises"]]

    @property
    def assignment(self) -> Any:
        return json.loads(self.files()["assignment.json"])

    @property
    def interface(self) -> list[str]:
        return [line for each in self.assignment["exercises"] for line in each["interface"]]


@pytest.fixture
def teacher(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> Teacher:
    monkeypatch.chdir(tmp_path)
    return Teacher(capsys)
