"""Sees which of the functions that rules name are called by the student's code."""

import ast
import functools
from collections.abc import Callable, Collection
from typing import Any

from . import rewriting

_SYNONYMS = {"sort": ("sort", "sorted"), "stable_sort": ("sort", "sorted")}


def python_names(named: str) -> tuple[str, ...]:
    """Returns the Python names of a function that a rule names: `std::sort` is `sorted` too."""
    name = named.replace("::", ".").rpartition(".")[2]
    return (name,) if "." in named else _SYNONYMS.get(name, (name,))


def is_named(function: Any, named: str, is_own: bool) -> bool:
    """Checks the qualifier of a function whose name matches. `a::f` is never the student's own."""
    if "." not in named:
        return not (is_own and "::" in named)
    owner = getattr(function, "__self__", None)
    homes = [
        getattr(function, "__module__", None) or "",
        getattr(function, "__qualname__", "").rpartition(".")[0],
        type(owner).__module__,
    ]
    qualifier = named.split(".")[-2]
    return any(qualifier in home.lstrip("_").split(".") for home in homes)


class CallRewriter:
    """`f(x)` becomes `calling(f)(x)`, which adds no frame. `key=f` becomes `key=passing(f)`."""

    def __init__(self, names: Collection[str]) -> None:
        self.names = frozenset(names)

    def rewrite(self, tree: ast.Module) -> ast.Module:
        for node in rewriting.nodes_of(tree):
            if type(node) is ast.Call:
                node.func = rewriting.hook("calling", node.func, node.func)
                node.args = [self._passed(argument) for argument in node.args]
                for keyword in node.keywords:
                    keyword.value = self._passed(keyword.value)
        return tree

    def _passed(self, node: ast.expr) -> ast.expr:
        is_watched = rewriting.last_name(node) in self.names
        return rewriting.hook("passing", node, node) if is_watched else node


def watch_calls(named: Collection[str], seen: Callable[[Any, str], None]) -> CallRewriter:
    """Arranges for `seen` to be told of each call to a function that may be one of `named`."""
    by_name: dict[str, list[str]] = {}
    for each in named:
        for name in python_names(each):
            by_name.setdefault(name, []).append(each)

    def calling(function: Any) -> Any:
        try:
            matches = by_name.get(function.__name__, ())
        except Exception:  # Any object may be callable, and its __name__ may misbehave.
            return function
        for each in matches:
            seen(function, each)
        return function

    def passing(value: Any) -> Any:
        if isinstance(value, type) or not callable(value):
            return value

        def relay(*arguments: object, **keywords: object) -> object:
            return calling(value)(*arguments, **keywords)

        return functools.wraps(value)(relay)

    rewriting.install("calling", calling)
    rewriting.install("passing", passing)
    return CallRewriter(by_name)
