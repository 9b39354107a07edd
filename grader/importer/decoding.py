"""Reads a text file, however it was saved or pasted."""

import codecs
import tokenize
from pathlib import Path

from .errors import BadInput, Location

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
]
_PASTED = str.maketrans({"\xa0": " ", "\u2007": " ", "\u202f": " ", "\u200b": "", "\ufeff": ""})


def read_text(path: Path) -> str:
    """With plain newlines and spaces. Only a coding line has valid UTF-8 read as anything else."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise BadInput(Location(str(path)), f"cannot read it: {error.strerror}") from None
    for encoding in _encodings(data, path.suffix.lower() == ".py"):
        try:
            text = data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
        if "\0" not in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
            return text.translate(_PASTED)
    raise BadInput(Location(str(path)), "not a text file; save it as plain text in UTF-8")


def _encodings(data: bytes, is_python: bool) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    # UTF-16 without a mark: in mostly Latin text, every other byte is zero.
    for offset, encoding in enumerate(["utf-16-be", "utf-16-le"]):
        if data[offset::2].count(0) > len(data) // 4:
            return [encoding]
    return [*(_declared(data) if is_python else []), "utf-8", "cp1252"]


def _declared(source: bytes) -> list[str]:
    """That of a `# coding:` line, if Python knows it."""
    lines = iter(line.decode("ascii", "ignore").encode() for line in source.splitlines()[:2])
    try:
        return [tokenize.detect_encoding(lines.__next__)[0]]
    except SyntaxError:
        return []
