"""The literal constants of a Python file that its docstrings use as data."""

import ast
import builtins
import sys
from collections.abc import Sequence
from contextlib import suppress

from .errors import NoCppForm
from .footprint import footprint_of
from .imports import required_imports
from .model import Node, Step, Text
from .outline import Outline, executed
from .values import node_for

_REPEATING = (ast.For, ast.While, ast.comprehension)


def constants_for(outline: Outline, steps: Sequence[Step], free: set[str]) -> list[ast.stmt]:
    """Returns an assignment for each `free` constant that students need not define."""
    found: list[ast.stmt] = []
    for name, at in outline.own.items():
        if name in free and (value := _literal(name, at)):
            if _never_changes(name, value, outline) and not _is_tested(name, outline, steps):
                target = ast.Name(name, ast.Store())
                found.append(ast.copy_location(ast.Assign([target], value), at))
    return found


def foldable(text: Text) -> dict[str, Node]:
    """Returns the constants that can be replaced by their values, as no example sees a change."""
    rebound = footprint_of(each for step in text.steps for each in step.syntax).binds
    found = {}
    for name, value in text.constants.items():
        if name not in rebound and (_is_immutable(value) or _is_read_once(name, text.steps)):
            with suppress(NoCppForm):
                found[name] = node_for(ast.literal_eval(value))
    return found


def _literal(name: str, statement: ast.stmt) -> ast.expr | None:
    match statement:
        case (
            ast.Assign(targets=[ast.Name(id=target)], value=value)
            | ast.AnnAssign(target=ast.Name(id=target), value=ast.expr() as value)
        ) if target == name:
            with suppress(ValueError, TypeError):
                ast.literal_eval(value)
                return value
    return None


def _never_changes(name: str, value: ast.expr, outline: Outline) -> bool:
    """Whether the file never changes the name. If it may, students must keep that state too."""
    footprints = [footprint_of([statement]) for statement in executed(outline.tree.body)]
    if sum(name in each.binds | each.rebinds for each in footprints) > 1:
        return False
    return _is_immutable(value) or not any(name in each.changes | each.lends for each in footprints)


def _is_tested(name: str, outline: Outline, steps: Sequence[Step]) -> bool:
    """Whether the first example that reads the name tests it directly, as `>>> LIMIT` does."""
    neutral = {each for each, at in outline.own.items() if _literal(each, at)}
    neutral |= vars(builtins).keys() - outline.own.keys()
    for each, imports in outline.imports.items():
        neutral |= {each} if required_imports(imports) <= sys.stdlib_module_names else set()
    for step in steps:
        footprint = footprint_of(step.syntax)
        if name in footprint.reads:
            return step.expects and footprint.reads <= neutral
        neutral -= footprint.binds
    return False


def _is_immutable(value: ast.expr) -> bool:
    return not any(isinstance(n, ast.List | ast.Dict | ast.Set | ast.Call) for n in ast.walk(value))


def _is_read_once(name: str, steps: Sequence[Step]) -> bool:
    readers = [step for step in steps if name in footprint_of(step.syntax).reads]
    nodes = [node for step in readers for each in step.syntax for node in ast.walk(each)]
    uses = sum(isinstance(node, ast.Name) and node.id == name for node in nodes)
    return uses == 1 and not any(isinstance(node, _REPEATING) for node in nodes)
