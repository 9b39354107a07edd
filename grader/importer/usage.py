"""Guesses which modules a text tests, before it is known which ones are the student's."""

import ast
import builtins
from collections.abc import Callable, Collection, Iterator

from .footprint import footprint_of
from .imports import IMPORTS, imported_modules, live_nodes, one_name_each
from .model import Step, Text
from .outline import Outline

_UNNAMED = ""  # the module of the names that a text never imports


def tested_modules(
    text: Text, candidates: Collection[str], outline: Callable[[str], Outline | None]
) -> set[str]:
    """Those `candidates` whose code is the last to act on what some example shows."""
    usage = _Usage(candidates, outline)
    tested: set[str] = set()
    for step in [text.prelude, *text.steps]:
        acting = usage.follow(step)
        tested.update(acting if step.expects else ())
    return tested


class _Usage:
    def __init__(
        self, candidates: Collection[str], outline: Callable[[str], Outline | None]
    ) -> None:
        self._candidates = candidates
        self._outline = outline
        self._homes: dict[str, str | None] = {}  # None if no candidate affects the name
        self._procedures: set[str] = set()  # functions with no result, which may only print
        self._starred = _UNNAMED

    def follow(self, step: Step) -> list[str]:
        """The modules that act last in the step."""
        imports = [node for node in live_nodes(step.syntax) if isinstance(node, IMPORTS)]
        for name, single in (each for statement in imports for each in one_name_each(statement)):
            self._import(name, list(imported_modules([single])))
        footprint = footprint_of(step.syntax)
        acting: list[str] = []
        for name, attribute in _names(step.syntax):
            is_free = name in footprint.reads - footprint.binds and not hasattr(builtins, name)
            if (home := self._homes.get(name, self._starred if is_free else None)) is not None:
                acting.append(home)
                if not {name, attribute} & self._procedures:
                    break
        if not imports:
            changed = footprint.binds | (footprint.lends if acting else set())
            self._homes |= dict.fromkeys(changed, acting[0] if acting else None)
        return acting

    def _import(self, name: str, modules: list[str]) -> None:
        module = next((each for each in reversed(modules) if each in self._candidates), None)
        source = self._outline(module) if module else None
        own = source.own if source else {}
        if name == "*" and module and not source:
            self._starred = module
        self._homes |= dict.fromkeys(own if name == "*" else [name], module)
        self._procedures |= {each for each in own if _is_procedure(own[each])}


def _names(syntax: list[ast.stmt]) -> Iterator[tuple[str, str]]:
    """Yields the names that are read, outermost first, each with the attribute taken from it."""
    attribute = ""
    for node in live_nodes(syntax):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            yield node.id, attribute
        attribute = node.attr if isinstance(node, ast.Attribute) else ""


def _is_procedure(definition: ast.stmt) -> bool:
    return isinstance(definition, ast.FunctionDef) and not any(
        isinstance(node, ast.Return | ast.Yield | ast.YieldFrom) and node.value
        for node in ast.walk(definition)
    )
