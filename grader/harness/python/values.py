"""Converts Python values to and from the judge's JSON, and detects changes to values."""

import math
import operator
from collections.abc import Mapping, Set
from typing import Any

_MOST_NESTED = 90
_ATOMS = frozenset(map(id, (int, float, str, bool)))  # A student's class may be unhashable.
_PLAIN_HOMES = "builtins", "collections", "collections.abc"
_COMPARISONS = {"__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__contains__"}


def encode(value: Any, depth: int = 0) -> Any:
    """Raises ValueError for what is not plain data."""
    kind = type(value)
    if depth > _MOST_NESTED:
        raise ValueError("nested too deeply")
    if kind is float:
        return value if math.isfinite(value) else {"float": repr(value)}
    if kind is str:
        return value.encode().decode()  # A lone surrogate is a ValueError too.
    if value is None or kind is bool or (kind is int and -2**63 <= value < 2**64):
        return value
    if kind is list:
        return [encode(item, depth + 1) for item in value]
    if kind is tuple or kind is set:
        return {kind.__name__: [encode(item, depth + 2) for item in value]}
    if kind is dict:
        return {"dict": [[encode(each, depth + 3) for each in pair] for pair in value.items()]}
    raise ValueError("not plain data")


def decode(spelling: Any) -> Any:
    match spelling:
        case list(items):
            return [decode(item) for item in items]
        case {"float": text}:
            return float(text)
        case {"tuple": items}:
            return tuple(decode(items))
        case {"set": items}:
            return set(decode(items))
        case {"dict": pairs}:
            return dict(decode(pairs))
        case {"bytes": digits}:
            return bytes.fromhex(digits).decode("utf-8", "replace")
    return spelling


class Simplifier:
    """Converts a value that is not too large to equal plain data, such as a Counter to a dict."""

    def __init__(self) -> None:
        self.has_float32 = False
        self._room = 10_000

    def simplify(self, value: Any, is_key: bool = False) -> Any:
        """Raises ValueError if the value has no plain equivalent."""
        kind = type(value)
        self._room -= 1 + (len(value) // 4 if kind is str else 0)
        if self._room < 0:
            raise ValueError("too large")
        if value is None or id(kind) in _ATOMS:
            return value
        if kind.__module__ == "numpy" and getattr(value, "ndim", 1) == 0:
            self.has_float32 |= kind.__name__ == "float32"
            return self.simplify(value.item(), is_key)
        if kind.__module__ in ("fractions", "decimal"):
            return next((each for each in (int(value), float(value)) if each == value), value)
        for each in kind.__mro__:
            if each.__module__ not in _PLAIN_HOMES and not _COMPARISONS.isdisjoint(vars(each)):
                raise ValueError("it compares in its own way")
        if isinstance(value, list | tuple):
            items = [self.simplify(item, is_key) for item in value]
            return items if isinstance(value, list) else tuple(items)
        if isinstance(value, Set) and not is_key:
            return {self.simplify(item, True) for item in value}
        if isinstance(value, Mapping):
            return {self.simplify(k, True): self.simplify(item) for k, item in value.items()}
        for base in int, float, str:
            if isinstance(value, base):
                return self.simplify(base.__getnewargs__(value)[0])  # type: ignore[attr-defined]
        raise ValueError("not plain data")


class Snapshot:
    """Records the contents of all containers and objects within some values, to detect changes."""

    def __init__(self, values: list[object]) -> None:
        self._held: dict[int, tuple[object, list[object]]] = {}
        self._attributes: dict[int, list[str]] = {}
        pending = list(values)
        while pending:
            value = pending.pop()
            if id(value) not in self._held and id(type(value)) not in _ATOMS:
                contents = self._contents(value)
                self._held[id(value)] = value, contents
                if not _ATOMS.issuperset(map(id, map(type, contents))):
                    pending += contents

    def has_changed(self) -> bool:
        for value, before in self._held.values():
            now = self._contents(value)
            if isinstance(value, set):
                if value != set(before):
                    return True
            elif len(now) != len(before):
                return True
            elif not all(map(operator.is_, now, before)) and not all(map(_is_same, now, before)):
                return True
        return False

    def _contents(self, value: Any) -> list[object]:
        if type(value) is list:
            return value.copy()
        if isinstance(value, dict):
            return [each for pair in value.items() for each in pair]
        if isinstance(value, list | tuple | set | bytearray) or type(value).__name__ == "deque":
            return list(value)
        if isinstance(value, type) or type(value).__module__ == "builtins":
            return []
        # Ignore attributes that appear later or end in `__`: they are taken to be library caches.
        state = getattr(value, "__dict__", None) or {
            name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
        names = self._attributes.setdefault(id(value), [n for n in state if not n.endswith("__")])
        return [state.get(name) for name in names]


def _is_same(a: object, b: object) -> bool:
    """An item that was replaced by an equal one, as by `xs[0] += 0`, has not changed."""
    if a is b:
        return True
    try:
        return type(a) is type(b) and bool(a == b)
    except Exception:
        return False
