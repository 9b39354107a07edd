"""Reads a text file, however it was saved or pasted."""

import codecs
import tokenize
from pathlib import Path

from .errors import BadInput

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
_PASTED = str.maketrans({"\xa0": " ", "\u2007": " ", "\u202f": " ", "\u200b": "", "\ufeff": ""})


def read_text(path: Path) -> str:
    """With plain newlines and spaces. Only a coding line has valid UTF-8 read as anything else."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise BadInput(path, f"cannot read it: {error.strerror}") from None
    encodings = encodings_of(data)
    if path.suffix.lower() == ".py" and "utf-8" in encodings:  # no byte order mark, nor UTF-16
        encodings = _declared(data) + encodings
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
        if "\0" not in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
            return text.translate(_PASTED)
    raise BadInput(path, "not a text file; save it as plain text in UTF-8")


def encodings_of(start: bytes, may_be_binary: bool = False) -> list[str]:
    """The encodings to try, in order, for a file that begins with `start`."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return [encoding]
    # UTF-16 without a mark: in Latin text, every other byte is zero. Binary numbers often come
    # close to that, so a file that may be binary must fit it exactly.
    even, odd = start[0::2], start[1::2]
    for encoding, high, low in ("utf-16-be", even, odd), ("utf-16-le", odd, even):
        if high.count(0) > len(start) // 4 and (not may_be_binary or (all(low) and not any(high))):
            return [encoding]
    return ["utf-8", "cp1252"]


def _declared(source: bytes) -> list[str]:
    """That of a `# coding:` line, if Python knows it."""
    lines = iter(line.decode("ascii", "ignore").encode() for line in source.splitlines()[:2])
    try:
        return [tokenize.detect_encoding(lines.__next__)[0]]
    except SyntaxError:
        return []
