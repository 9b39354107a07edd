"""Checks a value against a declared type, written as `[kind, [item types...], class name]`."""

import numbers
from collections.abc import Callable
from typing import Any

Type = list[Any]
IsStudents = Callable[[object], bool]

_PLAIN: dict[str, type] = {"bool": bool, "int": int, "float": float, "str": str}
_BUILT_IN: dict[str, type] = {"str": str, "list": list, "set": set, "dict": dict, "tuple": tuple}


def spell(declared: Type) -> str:
    kind, items, class_name = declared
    return str(class_name or kind) + (f"[{', '.join(map(spell, items))}]" if items else "")


def misfit(value: Any, declared: Type, is_students: IsStudents) -> str | None:
    """Describes the value's type if it does not fit, or returns None. Never reads an iterator."""
    kind, items, class_name = declared
    if type(value) is _PLAIN.get(kind):
        return None
    if kind == "list" and type(value) is list:
        plain = _PLAIN.get(items[0][0])
        if all(type(item) is plain for item in value):
            return None
    actual = "None" if value is None else type(value).__name__
    if kind == "None":
        return None
    if kind == "optional":
        return None if value is None else misfit(value, items[0], is_students)
    if not _is_of_kind(value, kind, class_name, is_students):
        return actual
    if kind == "tuple" and len(value) != len(items):
        return f"tuple of {len(value)}"
    if kind == "dict":
        within = [each for pair in value.items() for each in zip(pair, items)]
    elif kind == "tuple":
        within = list(zip(value, items))
    elif kind in ("list", "set") or (kind == "iter" and isinstance(value, list | tuple | set)):
        within = [(item, items[0]) for item in value]
    else:
        within = []
    found = next(filter(None, (misfit(*each, is_students) for each in within)), None)
    return found and f"{actual} with {found} in it"


def _is_of_kind(value: Any, kind: str, class_name: str, is_students: IsStudents) -> bool:
    ancestry = type(value).__mro__
    if kind == "object":
        return any(each.__name__ == class_name for each in ancestry) and not _equals_all(value)
    if kind == "Any":
        return not _equals_all(value)
    if kind == "iter":
        return hasattr(type(value), "__iter__") or hasattr(type(value), "__next__")
    # A subclass is accepted, unless the student wrote it and gave it its own comparisons.
    comparisons = {"__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__contains__"}
    if any(is_students(each.__module__) and comparisons & set(vars(each)) for each in ancestry):
        return False
    if kind in _BUILT_IN:
        return issubclass(type(value), frozenset | set if kind == "set" else _BUILT_IN[kind])
    if ancestry[0].__module__ == "numpy" and getattr(value, "ndim", 1) == 0:
        value = value.item()
    if kind == "bool":
        return issubclass(type(value), int) and value in (0, 1)
    return issubclass(type(value), numbers.Number)  # As in C++, 2.0 is accepted for 2.


def _equals_all(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_equals_all, value)) or (value == object()) is True
    try:
        return (value == object()) is True
    except Exception:
        return False
