"""Which modules a piece of Python imports, from its syntax alone."""

import ast
import importlib.util
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

_IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError"}


def syntax_of(path: Path) -> list[ast.stmt]:
    """Nothing, if the file is not Python that can be read: running it will say why."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(importlib.util.decode_source(path.read_bytes())).body
    except (OSError, SyntaxError, ValueError, RecursionError):
        return []


def required_imports(trees: Iterable[ast.AST]) -> set[str]:
    """The top-level names of the modules without which the code cannot do."""
    return {name.partition(".")[0] for tree in trees for name in _required(tree)}


def is_main_guard(tree: ast.AST) -> bool:
    """Whether it is `if __name__ == "__main__":`, whose body an import does not run."""
    match tree:
        case ast.If(test=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
            return {ast.unparse(left), ast.unparse(right)} == {"__name__", "'__main__'"}
    return False


def _required(tree: ast.AST) -> Iterator[str]:
    children: Iterable[ast.AST] = ast.iter_child_nodes(tree)
    match tree:
        case ast.Import(names=aliases):
            yield from (alias.name for alias in aliases)
        case ast.ImportFrom(module=str(module), level=0):
            yield module
        case ast.If(test=test) if is_main_guard(tree) or "TYPE_CHECKING" in ast.unparse(test):
            children = tree.orelse
        case ast.Try(handlers=handlers) if any(map(_forgives_absence, handlers)):
            children = tree.finalbody
    for child in children:
        yield from _required(child)


def _forgives_absence(handler: ast.ExceptHandler) -> bool:
    caught = ast.walk(handler.type) if handler.type else ()
    return any(isinstance(each, ast.Name) and each.id in _IMPORT_ERRORS for each in caught)
