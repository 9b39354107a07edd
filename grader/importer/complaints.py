"""Finds examples that complain: they print, raise or assert only if the student's code is wrong."""

import ast
from collections.abc import Iterable, Iterator

from .footprint import DEFINITIONS, called_name
from .model import Step


def may_complain(step: Step) -> bool:
    """Whether the step's own code prints, raises or asserts."""
    return any(map(_is_complaint, _running(step.syntax)))


def calls_complainer(step: Step) -> bool:
    """Whether the step calls a function or method of an earlier example that may complain."""
    called = _called(_running(step.syntax))
    functions = [each for each in step.definitions if not isinstance(each, ast.ClassDef)]
    members = [m for each in step.definitions if isinstance(each, ast.ClassDef) for m in each.body]
    functions += [each for each in members if getattr(each, "name", None) in called]
    return bool(called) and any(_is_complaint(n) for each in functions for n in ast.walk(each))


def guarded_calls(trees: Iterable[ast.AST]) -> set[str]:
    """The names of the functions and methods whose exceptions the code is ready to catch."""
    guarded: list[ast.AST] = []
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Try(handlers=[_, *_]):
                guarded += node.body
            case ast.With() if any(_awaits_exception(each.context_expr) for each in node.items):
                guarded += node.body
            case ast.Call(args=[_, function, *_]) if _awaits_exception(node):
                guarded.append(ast.Call(function, [], []))
    return _called(_running(guarded))


def _running(trees: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Yields the nodes that run now, skipping the functions and classes that are only defined."""
    for tree in trees:
        names_lambda = isinstance(tree, ast.Assign) and isinstance(tree.value, ast.Lambda)
        if not (names_lambda or isinstance(tree, DEFINITIONS)):
            yield tree
            yield from _running(ast.iter_child_nodes(tree))


def _is_complaint(node: ast.AST) -> bool:
    if isinstance(node, ast.Call) and called_name(node) in ("print", "pprint"):
        files = (ast.unparse(each.value) for each in node.keywords if each.arg == "file")
        return all(file.endswith("stdout") for file in files)
    is_assertion = called_name(node).startswith("assert") or _awaits_exception(node)
    return is_assertion or isinstance(node, ast.Raise | ast.Assert)


def _awaits_exception(node: ast.AST) -> bool:
    return called_name(node) == "raises" or called_name(node).startswith("assertRaises")


def _called(nodes: Iterable[ast.AST]) -> set[str]:
    return set(map(called_name, nodes)) - {""}
