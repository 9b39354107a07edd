"""What each name means at one point of a text."""

import ast
import builtins
import importlib
import sys
from typing import NamedTuple

from . import pure
from .errors import BadInput, MissingLibrary
from .model import GIVEN, Step, Symbol, Text
from .modules import Modules, Origin


class Imported(NamedTuple):
    """A module, or one of its names."""

    origin: Origin
    module: str
    name: str | None = None

    def __str__(self) -> str:
        dotted = f"{self.module}.{self.name}" if self.name else self.module
        return dotted.removeprefix("builtins.")


class Scope:
    def __init__(self, text: Text, modules: Modules) -> None:
        self._text = text
        self._modules = modules
        self._imports: dict[str, Imported] = {}
        self._variables: set[str] = set()
        self._starred = [Imported(Origin.STUDENT, modules.default)] if modules.default else []
        text.modules = [modules.default] if modules.default else []
        # The body of a function may call one that the text defines further down.
        self._defined = {
            statement.name
            for step in text.steps
            for statement in step.syntax
            if isinstance(statement, ast.FunctionDef | ast.ClassDef)
        }

    def enter(self, step: Step) -> None:
        """Takes in the step's imports, and gives a meaning to the free names that it reads."""
        nodes = [node for statement in step.syntax for node in ast.walk(statement)]
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._import(node, step)
        called = {
            node.func.id
            for node in nodes
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        }
        known = self._variables | self._imports.keys() | self._defined
        for name in sorted(step.footprint.reads - known):
            if name in called or name not in step.footprint.binds:
                self._imports[name] = self._free(name, name in called, step)

    def leave(self, step: Step) -> None:
        """Makes variables of the names that the step has assigned."""
        if not all(isinstance(each, ast.Import | ast.ImportFrom) for each in step.syntax):
            for name in step.footprint.binds - _imported_by(step):
                self._variables.add(name)
                self._imports.pop(name, None)

    def is_variable(self, name: str) -> bool:
        return name in self._variables

    def resolve(self, expression: ast.AST) -> Imported | None:
        """The meaning of `f` or `module.f`; None for a variable or any other expression."""
        match expression:
            case ast.Name(id=name):
                return self._imports.get(name)
            case ast.Attribute(value=base, attr=name):
                if (module := self.resolve(base)) and module.name is None:
                    return module._replace(name=name)
        return None

    def symbol(self, expression: ast.AST) -> Symbol | None:
        """The student's or given function or class that `expression` names, if it does."""
        match self.resolve(expression):
            case Imported(Origin.STUDENT, module, str(name)):
                return Symbol(module.rpartition(".")[2], name)
            case Imported(Origin.GIVEN, module, str(name)):
                self._modules.headers[name] = f"{module}.hpp"
                return Symbol(GIVEN, name)
        return None

    def _import(self, statement: ast.Import | ast.ImportFrom, step: Step) -> None:
        for alias in statement.names:
            if isinstance(statement, ast.Import):
                module = alias.name if alias.asname else alias.name.partition(".")[0]
                local, name = alias.asname or module, None
            elif statement.module:
                module, local, name = statement.module, alias.asname or alias.name, alias.name
            else:
                module, local, name = alias.name, alias.asname or alias.name, None
            origin = self._modules.origin(module)
            if origin is Origin.LIBRARY and module in pure.MODULES:
                _load(module, step)
            if name == "*":
                self._starred.append(Imported(origin, module))
            else:
                self._imports[local] = Imported(origin, module, name)
                self._variables.discard(local)

    def _free(self, name: str, called: bool, step: Step) -> Imported:
        declaring = self._modules.declaring(name)
        for star in reversed(self._starred):
            if star.module in declaring or self._exports(star, name):
                return star._replace(name=name)
        expects_failure = (step.raises or "").startswith("NameError")
        is_builtin = hasattr(builtins, name) and not (declaring or name in self._modules.promised)
        if name == "_" or expects_failure or is_builtin:
            return Imported(Origin.LIBRARY, "builtins", name)
        # Failing that, any module whose names we cannot list may have it; the student's first.
        unlisted = [star for star in self._starred if star.origin is Origin.STUDENT] or [
            star
            for star in self._starred
            if star.origin is Origin.LIBRARY and star.module not in sys.modules
        ]
        if unlisted:
            return unlisted[-1]._replace(name=name)
        if not called:
            raise BadInput(step.where, f'"{name}" is not defined by any earlier example')
        home = self._modules.home_of_free(name, self._text, step.where)
        if home not in self._text.modules:
            self._text.modules.append(home)
        return Imported(Origin.STUDENT, home, name)

    def _exports(self, star: Imported, name: str) -> bool:
        if star.origin is Origin.GIVEN:
            return self._modules.header_mentions(star.module, name)
        return star.origin is Origin.LIBRARY and hasattr(sys.modules.get(star.module), name)


def _imported_by(step: Step) -> set[str]:
    nodes = (node for statement in step.syntax for node in ast.walk(statement))
    return {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}


def _load(module: str, step: Step) -> None:
    """Loads a library once, for all the processes that will fold with it."""
    try:
        importlib.import_module(module)
    except ImportError:
        raise MissingLibrary(f"{step.where}: {sys.executable} has no module {module}") from None
