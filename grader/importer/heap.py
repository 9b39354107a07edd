"""A rough model of a text's values, just enough to know which names may share mutable data."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .model import Symbol
from .typesys import UNKNOWN, Type, is_mutable, present, settle

Steps = int
"""A set of a text's steps, one bit per index. Bits keep the unions fast in long texts."""


@dataclass(eq=False)
class Cell:
    """One mutable value, or all the items of one container, which are not told apart."""

    kind: str = "list"  # as in a type: "tuple", "iter" and "object" are special
    holds: set["Cell"] = field(default_factory=set)
    fields: list[frozenset["Cell"]] = field(default_factory=list)  # of a tuple, where known
    changes: Steps = 0
    changes_by_student: Steps = 0
    maker: Symbol | None = None  # an object's class; whose code runs when an iterator is pulled
    copied_from: frozenset["Cell"] = frozenset()  # the objects that hold the original
    copied_at: int = 0


Value = frozenset[Cell]
"""The cells that an expression may stand for. A number or a string has none."""

NOTHING: Value = frozenset()


def union(values: Iterable[Value]) -> Value:
    return NOTHING.union(*values)


def holding(contents: Value, kind: str = "list") -> Value:
    return frozenset([Cell(kind, set(contents))])


def tuple_of(fields: list[Value]) -> Value:
    return frozenset([Cell("tuple", set(union(fields)), fields)])


def items_of(value: Value, position: object = None) -> Value:
    """Returns all the items of `value`, or one field if `position` indexes a tuple."""

    def items(cell: Cell) -> Iterable[Cell]:
        if isinstance(position, int) and 0 <= position < len(cell.fields):
            return cell.fields[position]
        return cell.holds

    return frozenset(item for cell in value for item in items(cell))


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
    pieces = list(map(fresh, type_.args))
    return tuple_of(pieces) if type_.kind == "tuple" else holding(union(pieces), type_.kind)
