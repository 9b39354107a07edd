"""The ways in which an import, or one step of it, can fail."""

import difflib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Location(NamedTuple):
    """A file as the user named it. Line 0 means the whole file."""

    file: str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class BadInput(Exception):
    """Something that the teacher must fix. Nothing is written."""

    def __init__(self, where: Location | Path | str, cause: str) -> None:
        """`where` is a line, a whole file or a command-line option."""
        super().__init__(f"{where}: {cause}")


class MissingLibrary(Exception):
    """This interpreter lacks a library that a text needs. Another interpreter may have it."""


class NoCppForm(Exception):
    """Valid Python that the judge cannot run against C++. The message is the step's reason."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """Returns a message ending that suggests the nearest known word, or else lists them all."""
    choices = list(known)
    if nearest := difflib.get_close_matches(word, choices, n=1):
        return f'; did you mean "{nearest[0]}"?'
    return f"; expected one of: {', '.join(choices)}" if choices else ""
