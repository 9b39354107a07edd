"""What the teacher asks of one import, whether of doctests or of whole programs."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from .assignment import Assignment
from .casefiles import relative
from .errors import BadInput

Result = tuple[dict[str, str | Path], str, list[str]]
"""The files to write (each a text, or a file to copy), the summary and the warnings."""


class Language(NamedTuple):
    """A language that the grader has registered."""

    key: str
    name: str
    extensions: Sequence[str]  # the usual one first


class Request(NamedTuple):
    sources: Sequence[Path]  # texts, or folders of test data
    hidden: Sequence[Path]
    folder: Path  # the assignment's
    staging: Path  # where to write what belongs in `folder`; the grader checks it and moves it
    module: str | None
    reference: Path | None
    name: str | None
    points: Sequence[tuple[str, float]]
    declarations: Sequence[str]
    given: Sequence[Path]
    languages: Sequence[Language]  # a reference is sought in this order


def open_assignment(request: Request) -> Assignment:
    if request.folder.exists() and not request.folder.is_dir():
        raise BadInput(request.folder, "not a folder")
    assignment = Assignment(request.folder)
    if request.name or "name" not in assignment.data:
        assignment.set("name", request.name or request.folder.resolve().name)
    if request.reference:
        if not request.reference.is_dir():
            raise BadInput(request.reference, "no such folder for --reference")
        assignment.set("reference", relative(request.reference.resolve(), request.folder))
    return assignment
