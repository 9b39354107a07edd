"""A sketch of a text's values: just enough to know which names may share something mutable."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from .model import Symbol
from .typesys import UNKNOWN, Type, is_mutable, present, settle


class Change(NamedTuple):
    step: int
    by_student: bool


@dataclass(eq=False)
class Cell:
    """One mutable value, or all the items of one container, which are not told apart."""

    kind: str = "list"  # as in a type: "tuple", "iter" and "object" are special
    holds: set["Cell"] = field(default_factory=set)
    changes: list[Change] = field(default_factory=list)
    maker: Symbol | None = None  # of an iterator: whose code runs when it is pulled
    copied_from: frozenset["Cell"] = frozenset()  # the objects that have the original
    copied_at: int = 0


Value = frozenset[Cell]
"""The cells that an expression may stand for. A number or a string has none."""

NOTHING: Value = frozenset()


def union(values: Iterable[Value]) -> Value:
    return NOTHING.union(*values)


def holding(contents: Value, kind: str = "list") -> Value:
    return frozenset([Cell(kind, set(contents))])


def items_of(value: Value) -> Value:
    return frozenset(item for cell in value for item in cell.holds)


def reach(value: Value) -> Value:
    """The cells of `value`, and all that they hold at any depth."""
    found = frontier = value
    while frontier := items_of(frontier) - found:
        found |= frontier
    return found


def fresh(type_: Type) -> Value:
    """A value that shares nothing with any other."""
    type_ = present(settle(type_))
    if not is_mutable(type_):
        return NOTHING
    if type_ == UNKNOWN:
        items = Cell()
        items.holds.add(items)  # nested to any depth
        return holding(frozenset([items]))
    return holding(union(map(fresh, type_.args)), type_.kind)
