"""Tracks the variables of a text whose values are known without the student's code.

A step that can run here is run. For any other step, the replay forgets the variables that it binds
and all those that share data that it may change. A later step that reads a forgotten variable then
fails too, so a value is unknown exactly when it depends on an unknown one.
"""

import ast
import inspect
import io
from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import redirect_stdout, suppress
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from .errors import NoCppForm
from .imports import IMPORTS, one_name_each
from .model import Node, Step
from .pure import Impure, pure_builtins, require_pure
from .values import is_graph, node_for

_LONGEST_ITERATOR = 10_000


class Effect(NamedTuple):
    """What a step did. A variable whose new value has no C++ form maps to None."""

    printed: str
    assigned: dict[str, Node | None]


class Replay:
    """Replays a text. If `trusting`, assumes that student code never changes its arguments."""

    def __init__(self, trusting: bool, helpers: Mapping[str, Path]) -> None:
        self._trusting = trusting
        self._builtins = pure_builtins(helpers)
        self._globals: dict[str, Any] = {"__builtins__": self._builtins}

    def advance(self, step: Step, runnable: bool) -> None:
        imports = [statement for statement in step.syntax if isinstance(statement, IMPORTS)]
        if imports == step.syntax:
            self._forget(step.footprint.binds)
            for _, single in chain(*map(one_name_each, imports)):  # `import os, math` gives math
                with suppress(Exception):
                    self._execute([single])
            return
        if runnable:
            with suppress(Exception):
                self._execute(step.syntax)
                # Reading an iterator changes it invisibly, so iterators are left to the judge.
                self._forget(n for n, v in self._variables().items() if isinstance(v, Iterator))
                return
        footprint = step.footprint
        exposed = footprint.changes if self._trusting else footprint.reads
        # The judge cannot change a graph, so assume that only a bare call on one changes it.
        at_risk = {
            id(piece)
            for name in exposed & self._globals.keys()
            for piece in _mutable_pieces(self._globals[name])
            if step.is_effect or not is_graph(piece)
        }
        self._forget(footprint.binds)
        self._forget(
            name
            for name, value in self._variables().items()
            if at_risk and not at_risk.isdisjoint(map(id, _mutable_pieces(value)))
        )

    def discard(self, names: Iterable[str]) -> None:
        for name in names:
            self._globals.pop(name, None)

    def lacks_input_of(self, step: Step) -> bool:
        """Whether a trusting replay can skip the step because it reads an unknown name."""
        unknown = (n not in self._globals and n not in self._builtins for n in step.footprint.reads)
        return self._trusting and any(unknown)

    def value(self, expression: ast.expr) -> Node:
        """Evaluates an expression. Raises if it has no C++ form, prints or changes anything."""
        require_pure(expression)
        before = self._snapshot()
        code = compile(ast.fix_missing_locations(ast.Expression(expression)), "<example>", "eval")
        with redirect_stdout(io.StringIO()) as output:
            node = _node_or_iterator(eval(code, self._globals))
        if output.getvalue() or self._snapshot() != before or " at 0x" in repr(node):
            raise Impure("more than a value")
        return node

    def effect(self, step: Step) -> Effect:
        """Runs the step and returns what it did. Raises whatever the step raises."""
        before = self._snapshot()
        printed = self._execute(step.syntax)
        assigned = {
            name: _node_or_none(self._globals[name])
            for name, state in self._snapshot().items()
            if name in step.footprint.binds or state != before.get(name)
        }
        if " at 0x" in repr((printed, assigned)):
            raise Impure("an address")
        return Effect(printed, assigned)

    def _execute(self, statements: list[ast.stmt]) -> str:
        tree = ast.Interactive(statements)
        require_pure(tree)
        with redirect_stdout(io.StringIO()) as output:
            exec(compile(tree, "<example>", "single"), self._globals)
        return output.getvalue()

    def _variables(self) -> dict[str, Any]:
        return {name: value for name, value in self._globals.items() if name != "__builtins__"}

    def _snapshot(self) -> dict[str, str]:
        return {name: _state(value) for name, value in self._variables().items()}

    def _forget(self, names: Iterable[str]) -> None:
        for name in names:
            self._globals.pop(name, None)
            self._builtins.pop(name, None)  # or the name would resolve to the builtin


def _node_or_iterator(value: object) -> Node:
    if not isinstance(value, Iterator):
        return node_for(value)
    items = list(islice(value, _LONGEST_ITERATOR + 1))
    if len(items) > _LONGEST_ITERATOR:
        raise Impure("an iterator that may not end")
    return ["call", ["builtin", "iter"], [node_for(items)], {}]


def _node_or_none(value: object) -> Node | None:
    try:
        return node_for(value)
    except NoCppForm:
        return None


def _state(value: object) -> str:
    """Text that differs whenever the value has changed."""
    generators = [piece.getstate() for piece in _mutable_pieces(value) if isinstance(piece, Random)]
    return repr((_node_or_none(value) or value, generators))


def _mutable_pieces(value: object) -> Iterator[object]:
    seen = set()
    pending = [value]
    while pending:
        piece = pending.pop()
        if id(piece) in seen:
            continue
        seen.add(id(piece))
        if not isinstance(piece, Hashable) or isinstance(piece, Random) or is_graph(piece):
            yield piece
        if isinstance(piece, dict):
            pending += piece.values()
        elif isinstance(piece, list | tuple | deque):
            pending += piece
        elif inspect.ismethod(piece):
            pending.append(piece.__self__)
