"""Reads and writes JSON that people edit too, keeping numbers as spelt and the layout readable."""

import json
import re
from pathlib import Path
from typing import Any

from .decoding import read_text
from .errors import BadInput, Location

_WIDTH = 100
_ONE_ITEM_A_LINE = {"exercises", "interface", "given", "parts", "cases", "steps"}


class _Spelled(float):
    """A number that remembers how it was written, so that `1e-9` does not become `1e-09`."""

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling


class JsonFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = read_text(path)
        try:
            self.data: Any = json.loads(
                self.text, parse_float=_Spelled, object_pairs_hook=self._object
            )
        except json.JSONDecodeError as error:
            where = Location(str(path), error.lineno)
            raise BadInput(where, f"not valid JSON: {error.msg.lower()}") from None
        except (RecursionError, ValueError) as error:
            raise BadInput(Location(str(path), 1), f"not valid JSON: {error}") from None

    def locate(self, *strings: str) -> Location:
        """Returns the line of the last of `strings`, searching for each after the one before."""
        offset = 0
        for string in strings:
            spelling = re.compile(re.escape(json.dumps(string, ensure_ascii=False)))
            if found := spelling.search(self.text, offset + 1):
                offset = found.start()
        return Location(str(self.path), self.text.count("\n", 0, offset) + 1)

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        keys = [key for key, _ in pairs]
        for position, key in enumerate(keys):
            if key in keys[:position]:
                names = [value for _, value in pairs[:1] if isinstance(value, str)]
                raise BadInput(self.locate(*names, key), f'the key "{key}" appears twice')
        return dict(pairs)


def lay_out(document: object) -> str:
    """Formats JSON, one line per value that fits, except lists whose items people edit."""
    return _block(document, "", "") + "\n"


def _block(value: object, indent: str, key: str) -> str:
    line = _inline(value)
    fits = len(indent) + len(key) + len(line) + len('"": ,') <= _WIDTH
    if not isinstance(value, dict | list) or key in ("code", "needs", "after"):
        return line
    if not value or (fits and indent and not _has_long_list(key, value)):
        return line
    inner = indent + "  "
    if isinstance(value, dict):
        items = [f"{_inline(k)}: {_block(item, inner, k)}" for k, item in value.items()]
    else:
        items = [_block(item, inner, "") for item in value]
    body = ",\n".join(inner + item for item in items)
    return f"{line[0]}\n{body}\n{indent}{line[-1]}"


def _has_long_list(key: str, value: object) -> bool:
    if isinstance(value, dict):
        return any(_has_long_list(*item) for item in value.items())
    return isinstance(value, list) and key in _ONE_ITEM_A_LINE and len(value) > 1


def _inline(value: object) -> str:
    if isinstance(value, _Spelled):
        return value.spelling
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_inline(k)}: {_inline(item)}" for k, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return json.dumps(value, ensure_ascii=False)
