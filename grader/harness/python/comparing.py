"""Makes the comparisons within examples, by the rules that steps/ applies to C++ results."""

import io
import math
import operator
import sys
from collections.abc import Callable
from typing import Any, ClassVar

from .declared import IsStudents

_MOST_SEARCHED = 100  # How many items are searched for an object that equals everything.
_ATOMS = frozenset(map(id, (int, float, str, bool, type(None))))  # A class may be unhashable.
_STRANGERS: list[tuple[object, object]] = [
    (7919, 7920), (0.7919, 0.792), ("\0a", "\0b"), (["\0a"], ["\0b"]), (("\0a",), ("\0b",)),
    ({"\0a"}, {"\0b"}), ({"\0a": 0}, {"\0b": 0})]


class Operand:
    """Wraps each side of a comparison, so that a chain such as `a < b < c` keeps its meaning."""

    __slots__ = ("value",)
    tolerance: ClassVar[tuple[float, float, bool]] = 0, 0, False  # As steps::Tolerance.
    is_students: ClassVar[IsStudents]
    allows_mocks: ClassVar[bool] = False  # The example itself uses mock.ANY.

    def __init__(self, value: Any) -> None:
        self.value = value

    def __eq__(self, other: Any) -> Any:
        return _equate(operator.eq, self.value, other.value, True)

    def __ne__(self, other: Any) -> Any:
        return _equate(operator.ne, self.value, other.value, False)

    def __lt__(self, other: "Operand") -> Any:
        return self.value < other.value

    def __gt__(self, other: "Operand") -> Any:
        return self.value > other.value

    def __le__(self, other: "Operand") -> Any:
        return _or_near(self.value <= other.value, self.value, other.value)

    def __ge__(self, other: "Operand") -> Any:
        return _or_near(self.value >= other.value, self.value, other.value)

    def __contains__(self, other: "Operand") -> bool:
        item = other.value
        refuse_wildcards(item, _STRANGERS)
        if item in self.value:
            return True
        is_searched = isinstance(item, float) and type(self.value) in (list, tuple, set)
        return is_searched and any(_are_near(item, each) for each in self.value)


def _equate(compare: Callable[[Any, Any], Any], a: Any, b: Any, if_equal: bool) -> Any:
    if type(a) is type(b) and (type(a) is int or type(a) is str):
        return compare(a, b)
    # Two objects of one class are compared as that class sees fit.
    strangers = [] if type(a) is type(b) and not isinstance(a, list | tuple | dict) else _STRANGERS
    refuse_wildcards(a, strangers)
    refuse_wildcards(b, strangers)
    result = compare(a, b)
    is_truth = type(result) is bool or type(result).__name__ in ("bool", "bool_")  # Or NumPy's.
    return if_equal if is_truth and bool(result) != if_equal and _are_close(a, b) else result


def _or_near(result: Any, a: Any, b: Any) -> Any:
    return True if _are_near(a, b) else result


def refuse_wildcards(value: Any, strangers: list[tuple[object, object]] = _STRANGERS) -> None:
    """Raises TypeError if `value` is, or contains, an object that claims to equal everything."""
    found = [value]
    for each in found:
        kind = type(each)
        if id(kind) in _ATOMS:
            continue
        is_mock = kind.__module__ == "unittest.mock" and not Operand.allows_mocks
        if is_mock or Operand.is_students(kind.__module__):
            if any(_equals_both(each, *pair) for pair in [(object(), object()), *strangers]):
                raise TypeError(f"a {kind.__name__} says that it is equal to unrelated values")
        if len(found) < _MOST_SEARCHED and (kind is list or kind is tuple or kind is dict):
            found += (list(each.values()) if kind is dict else each)[:_MOST_SEARCHED]


def _equals_both(value: Any, first: object, second: object) -> bool:
    output, sys.stdout = sys.stdout, io.StringIO()
    try:
        return (value == first) is True and (value == second) is True
    except Exception:
        return False
    finally:
        sys.stdout = output


def _are_near(got: Any, want: Any) -> bool:
    """Applies the tolerance of steps::is_close to two numbers that are not equal."""
    absolute, relative, is_default = Operand.tolerance
    if is_default and "float32" in (type(got).__name__, type(want).__name__):
        got, want, relative = _as_float(got), _as_float(want), 1e-6
    if not all(isinstance(each, int | float) and type(each) is not bool for each in (got, want)):
        return False
    reals = [each for each in (got, want) if isinstance(each, float)]
    try:
        if is_default and len(reals) == 1 and (reals[0].is_integer() or abs(got - want) > 1e-3):
            return False
        absolute = max(absolute, relative) if is_default and want == 0 else absolute
        return bool(reals) and math.isclose(got, want, rel_tol=relative, abs_tol=absolute)
    except OverflowError:
        return False


def _as_float(number: Any) -> Any:
    return float(number) if type(number).__name__ == "float32" else number


def _are_close(a: Any, b: Any) -> bool:
    """Whether two unequal values differ only in floats, and only within the tolerance."""

    def fit(x: object, y: object) -> bool:
        return x is y or _are_close(x, y) or (x == y) is True or _is_same_number(x, y)

    if any(isinstance(a, kind) and isinstance(b, kind) for kind in (list, tuple)):
        return _is_built_in(a, b) and len(a) == len(b) and all(map(fit, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return _is_built_in(a, b) and a.keys() == b.keys() and all(fit(a[k], b[k]) for k in a)
    if isinstance(a, set | frozenset) and isinstance(b, set | frozenset):
        return _is_built_in(a, b) and len(a) == len(b) and all(
            any(fit(x, y) for y in others) for some, others in ((a - b, b - a), (b - a, a - b))
            for x in some)
    return _are_near(a, b)


def _is_same_number(a: Any, b: Any) -> bool:
    return all(hasattr(each, "real") and not getattr(each, "ndim", 0) for each in (a, b)) and a == b


def _is_built_in(*containers: object) -> bool:
    """Whether all use a built-in `==`. A class with its own, like OrderedDict, decides alone."""
    plain: list[object] = [kind.__eq__ for kind in (list, tuple, dict, set, frozenset)]
    return all(type(each).__eq__ in plain for each in containers)
