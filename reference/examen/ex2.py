from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T", int, float, str)


def maxims(ita: Iterable[T], itb: Iterable[T]) -> Iterator[T]:
    """The larger of each pair of items, until either sequence ends."""
    for a, b in zip(ita, itb):
        yield max(a, b)
