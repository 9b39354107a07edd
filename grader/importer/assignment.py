"""assignment.json, edited in place so that whatever the teacher wrote survives.

Only the keys that importing depends on are checked here. The grader checks the rest on loading.
"""

import copy
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from .declarations import Declaration, Parser, declared_name
from .errors import BadInput, Location, suggestion
from .jsonfile import JsonFile, lay_out
from .model import GIVEN, Symbol

Entry = dict[str, Any]

FILE_NAME = "assignment.json"
_KEY_ORDER = ["$schema", "format", "name", "reference", "exercises", "parts", "cases"]
_SHAPE = {
    "format": int,
    "name?": str,
    "reference?": str,
    "exercises?": [
        {
            "name": str,
            "interface?": [str],
            "files?": [str],
            "namespaces?": dict,
            "libraries?": [str],
            "given?": [{"header": str, "interface?": [str]}],
        }
    ],
    "parts?": [{"name": str, "exercise": str, "covers?": [str]}],
    "cases?": [{"file": str, "hidden?": bool}],
}
_KINDS = {dict: "an object", list: "a list", str: "a string", int: "a number", bool: "a boolean"}


class Interface(NamedTuple):
    """One list of declarations: an exercise's own, or those of one of its headers."""

    exercise: str
    header: str | None
    lines: list[str]

    @property
    def home(self) -> str:
        return GIVEN if self.header else self.exercise


class Assignment:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._file = JsonFile(folder / FILE_NAME) if (folder / FILE_NAME).exists() else None
        self.data: Entry = copy.deepcopy(self._file.data) if self._file else {"format": 1}
        self._check(self.data, _SHAPE, [])
        if self.data["format"] != 1:
            raise BadInput(self.locate("format"), "this version reads only format 1")
        for key in ("exercises", "parts", "cases"):
            if key not in self.data:
                self.set(key, [])
        self.exercises: list[Entry] = self.data["exercises"]
        self.parts: list[Entry] = self.data["parts"]
        # The functions and classes known to exist. Type names are resolved against these.
        self.owners = {
            Symbol(interface.home, declared_name(line)).owner
            for interface in self.interfaces()
            for line in interface.lines
        }

    def text(self) -> str:
        """Returns the JSON to write. An unchanged file keeps the teacher's layout."""
        is_unchanged = self._file is not None and self._file.data == self.data
        return self._file.text if self._file and is_unchanged else lay_out(self.data)

    def locate(self, *strings: str) -> Location:
        return self._file.locate(*strings) if self._file else Location(FILE_NAME)

    def set(self, key: str, value: object) -> None:
        """Sets a top-level key. A new key goes in its usual place, and no other key moves."""
        if key not in self.data:
            items = list(self.data.items())
            earlier = _KEY_ORDER[: _KEY_ORDER.index(key)]
            position = max(i + 1 for i, (other, _) in enumerate(items) if other in earlier)
            self.data = dict([*items[:position], (key, value), *items[position:]])
        self.data[key] = value

    def exercise_names(self) -> list[str]:
        return [exercise["name"] for exercise in self.exercises]

    def part(self, name: str) -> Entry | None:
        return next((part for part in self.parts if part["name"] == name), None)

    def required_part(self, name: str, where: Location | str) -> Entry:
        if not (part := self.part(name)):
            hint = suggestion(name, (each["name"] for each in self.parts))
            raise BadInput(where, f'there is no part "{name}"{hint}')
        return part

    def set_points(self, points: Iterable[tuple[str, float]]) -> None:
        for name, value in dict(points).items():
            part = self.required_part(name, "--points")
            if part.get("points") != value:
                part["points"] = value

    def add_case(self, file: str, is_hidden: bool) -> bool:
        """Lists a case file. Returns whether it is hidden, as it stays if it ever was."""
        entry = _entry(self.data["cases"], "file", file)
        if is_hidden:
            entry["hidden"] = True
        return bool(entry.get("hidden"))

    def interface(self, exercise: str, header: str | None = None) -> list[str]:
        """Returns the list of declarations, created if needed, for the caller to add to."""
        entry = _entry(self.exercises, "name", exercise)
        if "program" in entry:
            cause = f'"{exercise}" is a whole program, so doctests cannot call into it'
            raise BadInput(self.locate("exercises", exercise), cause)
        entry.setdefault("interface", [])
        if header:
            entry = _entry(entry.setdefault("given", []), "header", header)
        lines: list[str] = entry.setdefault("interface", [])
        return lines

    def interfaces(self) -> Iterator[Interface]:
        for exercise in self.exercises:
            yield Interface(exercise["name"], None, exercise.get("interface", []))
            for given in exercise.get("given", []):
                yield Interface(exercise["name"], given["header"], given.get("interface", []))

    def declarations(self) -> list[Declaration]:
        """Returns all declarations. One that several exercises are given appears once."""
        every = (
            self.parse(line, interface.home, self.locate("exercises", interface.exercise, line))
            for interface in self.interfaces()
            for line in interface.lines
        )
        return list(dict.fromkeys(every))

    def parse(self, line: str, home: str, where: Location | str) -> Declaration:
        def find_class(name: str) -> Symbol:
            is_own = Symbol(home, name) in self.owners or declared_name(line).startswith(f"{name}.")
            return Symbol(home if is_own else GIVEN, name)

        try:
            return Parser(line, find_class).declaration(home)
        except ValueError as error:
            raise BadInput(where, f'declaration "{line}": {error}') from None

    def _check(self, value: Any, shape: Any, trail: list[str]) -> None:
        """Checks `value` against `shape`, where "key?" is optional. `trail` locates errors."""
        kind = shape if isinstance(shape, type) else type(shape)
        if value.__class__ != kind:
            what = f' in "{trail[-1]}"' if trail else ""
            raise BadInput(self.locate(*trail), f"expected {_KINDS[kind]}{what}")
        if kind is list:
            for item in value:
                self._check(item, shape[0], trail)
        elif isinstance(shape, dict):
            here = trail + [each for each in value.values() if trail and isinstance(each, str)][:1]
            for pattern, inner in shape.items():
                key = pattern.removesuffix("?")
                if key in value:
                    self._check(value[key], inner, [*here, key])
                elif key == pattern:
                    raise BadInput(self.locate(*here), f'the key "{key}" is missing')


def _entry(entries: list[Entry], key: str, name: str) -> Entry:
    for entry in entries:
        if entry[key] == name:
            return entry
    entries.append({key: name})
    return entries[-1]
