"""Finds files, and copies them as if they had been saved on Linux. None is ever held whole."""

import re
import shutil
from collections.abc import Collection, Iterator
from pathlib import Path

from ..decoding import encodings_of
from ..errors import BadInput

_BLOCK = 1 << 20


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


def copy_data(source: Path, target: Path) -> None:
    """Text becomes UTF-8 with plain newlines. What is not text is copied as it is."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with source.open("rb") as file:
            start = file.read(_BLOCK)
    except OSError as error:
        raise BadInput(source, f"cannot read it: {error.strerror}") from None
    encodings = encodings_of(start, may_be_binary=True)
    if not any(_copy_text(source, target, encoding) for encoding in encodings):
        shutil.copyfile(source, target)


def _copy_text(source: Path, target: Path, encoding: str) -> bool:
    with source.open(encoding=encoding) as text, target.open("w", encoding="utf-8") as copy:
        try:
            while block := text.read(_BLOCK):
                if "\0" in block:
                    return False
                copy.write(block)
        except UnicodeError:
            return False
    return True
