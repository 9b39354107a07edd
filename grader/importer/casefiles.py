"""Writes the case file of a text, and looks into those that this import leaves alone."""

import ast
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from .assignment import FILE_NAME, Assignment, Entry
from .errors import BadInput, Location
from .jsonfile import JsonFile, lay_out
from .model import Node, Step, Text


def relative(path: Path, folder: Path) -> str:
    """How a file in `folder` refers to `path`, wherever the import was started from."""
    return os.path.relpath(path.parent.resolve() / path.name, folder.resolve())


def case_files(texts: Sequence[Text], assignment: Assignment) -> dict[str, str]:
    """By name; the docstrings of one file share one."""
    exercises = {exercise["name"] for exercise in assignment.data["exercises"]}
    files: dict[str, Entry] = {}
    for text in texts:
        empty = {"format": 1, "source": relative(text.path, assignment.folder), "cases": []}
        files.setdefault(text.case_file, empty)["cases"].append(_case(text, exercises))
    return {name: lay_out(file) for name, file in files.items()}


def _case(text: Text, exercises: set[str]) -> Entry:
    modules = [module for module in text.modules if module in exercises]
    optional = {
        "modules": modules,
        "docstring": bool(text.outline and modules),
        "imports": [ast.unparse(statement) for statement in text.prelude.syntax],
    }
    return {
        "name": text.name,
        **{key: value for key, value in optional.items() if value},
        "steps": [_step(step) for step in text.steps],
    }


def _step(step: Step) -> Entry:
    """Leaves out every key that has its default."""
    optional = {
        "want": step.want,
        "raises": step.raises,
        "options": step.options,
        "part": step.part,
        "check": step.check,
        "hidden": step.check and step.hidden,
        "weight": step.check and step.weight != 1 and step.weight,
        "group": step.check and step.group,
        "hint": step.hint,
        "needs": step.needs,
        "after": step.after,
    }
    meaning: Entry = {"python_only": step.python_only} if step.python_only else {"code": step.code}
    return {
        "line": step.where.line,
        "source": step.source,
        **{key: value for key, value in optional.items() if value},
        **meaning,
    }


def refuse_clashes(texts: Sequence[Text], folder: Path) -> None:
    """No case file may overwrite another text's, even where letter case is ignored."""
    owners = {FILE_NAME: "the assignment"}
    for text in {text.path: text for text in texts}.values():
        target = folder / text.case_file
        owner = owners.get(text.case_file.lower()) or _other_owner(target, text)
        if owner:
            cause = f"its case file, {text.case_file}, would overwrite that of {owner}; rename it"
            raise BadInput(Location(str(text.path)), cause)
        owners[text.case_file.lower()] = str(text.path)


def _other_owner(target: Path, text: Text) -> str | None:
    if target.resolve() == text.path.resolve():
        return "the text itself"
    try:
        source = target.parent / JsonFile(target).data["source"]
    except (BadInput, KeyError, TypeError):
        return None  # absent or damaged, and so best replaced
    return str(source) if source.name != text.path.name and source.exists() else None


class StoredStep(NamedTuple):
    """What this import needs to know of a step in a case file that it leaves alone."""

    where: Location
    source: str
    part: str | None
    check: bool
    group: str | None
    raises: str | None
    python_only: str | None
    code: list[Node]


def stored_steps(assignment: Assignment, texts: Sequence[Text]) -> list[StoredStep]:
    """Those of the assignment's case files that are not being imported."""
    steps: list[StoredStep] = []
    for entry in assignment.data["cases"]:
        if entry["file"] in (text.case_file for text in texts):
            continue
        path = assignment.folder / entry["file"]
        if not path.is_file():
            where = assignment.locate("cases", entry["file"])
            raise BadInput(where, f'the case file "{entry["file"]}" is missing; import its text')
        try:
            data = JsonFile(path).data
            source = os.path.normpath(path.parent / data.get("source", path.name))
            steps += [_stored(step, source) for case in data["cases"] for step in case["steps"]]
        except (KeyError, TypeError, AttributeError):
            where = Location(str(path), 1)
            raise BadInput(where, "not a case file; import its text again") from None
    return steps


def _stored(step: Entry, source: str) -> StoredStep:
    return StoredStep(
        where=Location(source, step.get("line", 0)),
        source=str(step.get("source", "")),
        part=str(step["part"]) if step.get("check") else step.get("part"),
        check=bool(step.get("check")),
        group=step.get("group"),
        raises=step.get("raises"),
        python_only=step.get("python_only"),
        code=step.get("code", []),
    )
