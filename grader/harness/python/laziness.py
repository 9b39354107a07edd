"""Wraps iterators to report when they are read. A wrapper otherwise acts like the original."""

from collections.abc import Callable, Generator, Iterator
from types import GeneratorType
from typing import Any

from .troubles import Halt, Trouble

MOST_PULLS = 500_000  # Per result item. More than this counts as reading an endless input.


def is_iterator(value: object) -> bool:
    return hasattr(type(value), "__next__")


class _Relay:
    def __init__(self, source: Any, advance: Callable[[Callable[[], Any]], Any]) -> None:
        self._source = source
        self._advance = advance

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        return self._advance(self._source.__next__)

    def send(self, value: object) -> Any:
        return self._advance(lambda: self._source.send(value))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._source, name)

    def __repr__(self) -> str:
        return repr(self._source)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._source)


def _relay(source: Any, advance: Callable[[Callable[[], Any]], Any]) -> Any:
    relay = _Relay(source, advance)
    if type(source) is not GeneratorType:
        return relay

    def generator() -> Generator[Any, Any, Any]:
        return (yield from relay)

    made: Any = generator()
    made.__name__, made.__qualname__ = source.__name__, source.__qualname__
    return made


class Flow:
    """Watches how one call reads its input iterators while its result is being read."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._is_resumed = False
        self._pulls = 0

    def input(self, value: Any) -> Any:
        if not is_iterator(value):
            return value
        self._tell("given_iterator")
        return _relay(value, self._pull)

    def result(self, iterator: Any, inspect: Callable[[object], None]) -> Any:
        def advance(next_item: Callable[[], Any]) -> Any:
            if self._is_resumed:
                self._tell("resumed")
            self._pulls = 0
            item = next_item()
            self._is_resumed = True
            inspect(item)
            return item

        self._tell("returned_iterator")
        return _relay(iterator, advance)

    def _pull(self, next_item: Callable[[], Any]) -> Any:
        self._pulls += 1
        if self._pulls > MOST_PULLS:
            raise Halt(Trouble("endless", detail=str(MOST_PULLS)))
        if self._is_resumed:
            self._tell("read_between_items")
        try:
            return next_item()
        except StopIteration:
            self._tell("drained_input")
            raise
