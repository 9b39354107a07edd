"""What a Python file defines and imports, found without running it."""

import ast
import sys
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from .decoding import read_text
from .errors import BadInput, Location
from .footprint import DEFINITIONS, Definition, footprint_of
from .imports import IMPORTS, Import, is_skipped_on_import, one_name_each, required_imports


class Outline:
    def __init__(self, path: Path, source: str) -> None:
        """Raises BadInput if the source is not Python."""
        self.path = path
        self.lines = source.split("\n")
        self.tree = _parse(source, path)
        self.own = bindings(self.tree.body)  # each name that the file defines, and its statement
        self.imports: dict[str, list[Import]] = {}  # each imported name, and "*"
        certain = required_imports([self.tree]) | sys.stdlib_module_names - {"__future__"}
        for statement in executed(self.tree.body):
            for name, single in one_name_each(statement) if isinstance(statement, IMPORTS) else []:
                if required_imports([single]) & certain and self._is_import(name):
                    self.imports.setdefault(name, []).append(single)
        self.own = {name: at for name, at in self.own.items() if name not in self.imports}

    @classmethod
    def of(cls, path: Path) -> "Outline":
        """Returns an empty outline for an unreadable file. Running it reports the error."""
        try:
            return cls(path, read_text(path))
        except BadInput:
            return cls(path, "")

    def offers(self, name: str) -> bool:
        return name in self.own or name in self.imports

    def _is_import(self, name: str) -> bool:
        return name == "*" or isinstance(self.own.get(name), IMPORTS)


def executed(body: Iterable[ast.AST]) -> Iterator[ast.stmt]:
    """The statements that running a module's or a class's body may run, in order."""
    for node in body:
        if isinstance(node, ast.If) and is_skipped_on_import(node):
            yield from executed(node.orelse)
        elif isinstance(node, ast.stmt) and (isinstance(node, DEFINITIONS) or not _has_body(node)):
            yield node
        elif not isinstance(node, ast.expr):
            yield from executed(ast.iter_child_nodes(node))


def bindings(body: Iterable[ast.stmt]) -> dict[str, ast.stmt]:
    """Maps each name to the last statement that binds it. `f = wrap(f)` does not count."""
    found: dict[str, ast.stmt] = {}
    for statement in executed(body):
        if isinstance(statement, DEFINITIONS):
            if not (statement.name in found and _extends_property(statement)):
                found[statement.name] = statement
        elif not (isinstance(statement, ast.AnnAssign) and statement.value is None):
            footprint = footprint_of([statement])
            for name in sorted(footprint.binds - {"*"} - (footprint.reads & found.keys())):
                found[name] = statement
                if isinstance(statement, ast.Delete):
                    del found[name]
    return found


def _has_body(statement: ast.stmt) -> bool:
    return hasattr(statement, "body") or isinstance(statement, ast.Match)


def _extends_property(definition: Definition) -> bool:
    extensions = {f"{definition.name}.{kind}" for kind in ("setter", "deleter")}
    return any(ast.unparse(decorator) in extensions for decorator in definition.decorator_list)


def _parse(source: str, path: Path) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except SyntaxError as error:
        version = "{}.{}".format(*sys.version_info)
        where = Location(str(path), error.lineno or 1)
        raise BadInput(where, f"not valid Python {version}: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise BadInput(Location(str(path), 1), "it is nested too deeply") from None
