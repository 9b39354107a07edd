"""Separates the output of an example itself from what the student's code prints meanwhile."""

import builtins
import sys
from typing import Any

from .channel import Channel, clean

_MOST_KEPT = 100_000  # Characters. If sent, they count towards the step's output limit.
_DATA_HOMES = "builtins", "collections", "numpy"
_PRINT = print
_TEXT = object()


class OwnOutput:
    """Records the output that one example writes itself."""

    def __init__(self, channel: Channel) -> None:
        self.size = 0
        self._channel = channel
        self._pieces: list[tuple[str, bool, bool]] = []  # As reply::Piece.

    def pieces(self) -> list[tuple[str, bool, bool]]:
        """Returns the recorded pieces, or an empty list if the example wrote too much."""
        kept = self._pieces if self.size <= _MOST_KEPT else []
        return [(clean(text), is_result, is_data) for text, is_result, is_data in kept]

    def display(self, value: object) -> None:
        if value is not None:
            text = repr(value)
            sys.stdout.write(text + "\n")
            self._keep(text, True, value)
            self._keep("\n", True)
            vars(builtins)["_"] = value

    def print(self, *values: object, **keywords: Any) -> None:
        texts = list(map(str, values))
        _PRINT(*texts, **keywords)
        if keywords.get("file") not in (None, self._channel.stdout) or (
                sys.stdout is not self._channel.stdout):
            return
        separator, end = keywords.get("sep"), keywords.get("end")
        for position, (text, value) in enumerate(zip(texts, values)):
            if position:
                self._keep(" " if separator is None else separator, False)
            self._keep(text, False, _TEXT if isinstance(value, str) else value)
        self._keep("\n" if end is None else end, False)

    def _keep(self, text: str, is_result: bool, value: object = _TEXT) -> None:
        self.size += len(text)
        if text and self.size <= _MOST_KEPT:
            kind = type(value)
            is_data = value is not _TEXT and (
                kind.__module__ in _DATA_HOMES or issubclass(kind, dict | set | list))
            self._pieces.append((text, is_result, is_data))
            if kind.__name__ == "float32" or (is_data and "np.float32(" in text):
                self._channel.mention("single")
