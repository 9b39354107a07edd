"""Turns a file's bytes into text, by the same rules as util/decoding.cpp."""

import codecs
import json
import shutil
import tokenize
from pathlib import Path
from typing import TextIO

from .errors import BadInput

_BLOCK = 1 << 20
_PASTED = str.maketrans({"\xa0": " ", "\u2007": " ", "\u202f": " ", "\u200b": "", "\ufeff": ""})


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start:error.end].decode("cp1252"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def _opened(path: Path, encoding: str = "") -> TextIO:
    """`json` tells the Unicode encodings apart. What is then not UTF-8 is Windows-1252."""
    try:
        with path.open("rb") as file:
            encoding = encoding or json.detect_encoding(file.read(4))
        errors = "windows-1252" if encoding.startswith("utf-8") else "strict"
        return path.open(encoding=encoding, errors=errors)
    except OSError as error:
        raise BadInput(path, f"cannot read it: {error.strerror}") from None


def read_text(path: Path) -> str:
    """With plain newlines and spaces. Only a coding line has valid UTF-8 read as anything else."""
    for encoding in _declared(path), "":
        try:
            with _opened(path, encoding) as file:
                if "\0" not in (text := file.read()):
                    return text.removesuffix("\x1a").translate(_PASTED)
        except (UnicodeError, LookupError):
            continue
    raise BadInput(path, "not a text file; save it as plain text in UTF-8")


def copy_data(source: Path, target: Path) -> None:
    """Text becomes UTF-8 with plain newlines. What is not text is copied as it is."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with _opened(source) as text, target.open("w", encoding="utf-8") as copy:
        # Binary numbers often start as UTF-16 without a byte order mark does.
        highest = "\xff" if text.encoding.endswith(("-le", "-be")) else ""
        try:
            while block := text.read(_BLOCK):
                if "\0" in block or (highest and max(block) > highest):
                    break
                copy.write(block)
            else:
                return
        except UnicodeError:
            pass
    shutil.copyfile(source, target)


def _declared(path: Path) -> str:
    """The encoding in a `# coding:` line, if Python knows it. A byte order mark overrules it."""
    if path.suffix.lower() != ".py":
        return ""
    with _opened(path, "latin-1") as file:
        lines = [file.readline(), file.readline()]
    plain = (line.encode("ascii", "replace") for line in lines)
    try:
        return tokenize.detect_encoding(plain.__next__)[0].removeprefix("utf-8")
    except SyntaxError:
        return ""
