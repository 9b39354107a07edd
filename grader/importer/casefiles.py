"""Writes the case file of each text, and reads the case files that this import does not change."""

import ast
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .assignment import FILE_NAME, Assignment, Entry
from .errors import BadInput, Location
from .jsonfile import JsonFile, lay_out
from .model import Step, Text


def relative(path: Path, folder: Path) -> str:
    """Returns `path` relative to `folder`, whatever the working directory is."""
    return os.path.relpath(path.parent.resolve() / path.name, folder.resolve())


def case_files(texts: Sequence[Text], assignment: Assignment) -> dict[str, str]:
    """Returns each case file's content by name. The docstrings of one file share a case file."""
    exercises = assignment.exercise_names()
    files: dict[str, Entry] = {}
    for text in texts:
        empty: Entry = {"format": 1, "source": relative(text.path, assignment.folder)}
        empty |= {"settings": text.settings, "cases": []} if text.settings else {"cases": []}
        files.setdefault(text.case_file, empty)["cases"].append(_case(text, exercises))
    return {name: lay_out(file) for name, file in files.items()}


def _case(text: Text, exercises: Sequence[str]) -> Entry:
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
    """Returns a step's JSON, leaving out every key that has its default value."""
    optional = {
        "want": step.want,
        "raises": step.raises,
        "options": step.options,
        "part": step.part,
        "check": step.check,
        "hidden": step.is_marked_hidden or (step.check and step.hidden),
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


def stored_settings(case_file: Path) -> dict[str, Entry]:
    """Returns the settings that comments gave each part when the text was last imported."""
    with suppress(BadInput, KeyError, TypeError, AttributeError):
        said = JsonFile(case_file).data["settings"]
        return {part: entry for part, entry in said.items() if isinstance(entry, dict)}
    return {}


def refuse_clashes(texts: Sequence[Text], folder: Path) -> None:
    """Raises if a case file would overwrite another text's, even with letter case ignored."""
    owners = {FILE_NAME: "that of the assignment"}
    for path, name in {text.path: text.case_file for text in texts}.items():
        steps = [step for text in texts if text.path == path for step in text.steps]
        if owner := owners.get(name.lower()) or _other_owner(folder / name, path, steps):
            cause = f"its case file, {name}, would overwrite {owner}; rename it"
            raise BadInput(path, cause)
        owners[name.lower()] = f"that of {path}"


def _other_owner(target: Path, text: Path, steps: Sequence[Step]) -> str | None:
    """Says what `target` belongs to. None if it can be replaced, as when this text was moved."""
    if target.resolve() == text.resolve():
        return "the text itself"
    try:
        data = JsonFile(target).data
    except BadInput:
        return None  # absent or damaged, so it can be replaced
    keys = set(data) - {"format"} if isinstance(data, dict) else set()
    if keys and not keys & {"source", "cases"}:
        return f"{target}, which is no case file"
    try:
        source = target.parent / data["source"]
        stored = [step for case in data["cases"] for step in case["steps"] if step.get("check")]
        sources = {step.source for step in steps}
        lost = sum(step["source"] not in sources for step in stored)
    except (KeyError, TypeError, AttributeError):
        return None
    if source.resolve() == text.resolve() or not lost:
        return None
    if not source.exists() and 2 * lost < len(stored):
        return None  # the text was moved and then edited
    return f"that of {os.path.normpath(source)}, whose checks would be lost"


def stored_steps(assignment: Assignment, texts: Sequence[Text]) -> list[Step]:
    """Returns the steps of the assignment's case files that are not being imported."""
    steps: list[Step] = []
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


def _stored(step: Entry, source: str) -> Step:
    return Step(
        where=Location(source, step.get("line", 0)),
        source=str(step.get("source", "")),
        part=str(step["part"]) if step.get("check") else step.get("part"),
        check=bool(step.get("check")),
        group=step.get("group"),
        raises=step.get("raises"),
        python_only=step.get("python_only"),
        code=step.get("code", []),
    )
