"""Finds files."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from ..errors import BadInput


def entries(folder: Path) -> list[Path]:
    """Sorted, and without what tools leave behind. None if there is no such folder."""
    try:
        found = sorted(folder.iterdir()) if folder.is_dir() else []
    except OSError as error:
        raise BadInput(folder, f"cannot read it: {error.strerror}") from None
    litter = ("__MACOSX", "__pycache__")
    return [path for path in found if not path.name.startswith(".") and path.name not in litter]


def walk(path: Path, leave_out: Collection[Path] = ()) -> Iterator[Path]:
    """The file, or every file beneath the folder. `leave_out` holds resolved folders."""
    if path.is_file():
        yield path
    elif (real := path.resolve()) not in leave_out:
        for entry in entries(path):
            yield from walk(entry, {*leave_out, real})  # a link may lead back up


def in_natural_order(name: str) -> list[int | str]:
    """A key that puts 2 before 10."""
    pieces = re.split(r"([0-9]+)", name)
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)]
