"""What each name means at one point of a text."""

import ast
import builtins
import importlib
import re
import sys
from typing import NamedTuple

from . import pure
from .errors import BadInput, MissingLibrary
from .folding import ConstantFolder
from .footprint import DEFINITIONS, footprint_of
from .model import GIVEN, Step, Symbol, Text
from .modules import ModuleCatalogue, Origin
from .wants import matches

_DOCTESTS_OWN = {"_", "__file__", "__builtins__"}
_DYNAMIC = re.compile(r"\b(exec|globals|locals|vars|builtins)\b")  # may bind names invisibly
_SIMPLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.Assert)
_BRANCHING = (ast.Lambda, ast.GeneratorExp, ast.IfExp, ast.BoolOp, ast.NamedExpr)


class Imported(NamedTuple):
    """A module, or one of its names."""

    origin: Origin
    module: str
    name: str | None = None

    def __str__(self) -> str:
        dotted = f"{self.module}.{self.name}" if self.name else self.module
        return dotted.removeprefix("builtins.")


class Scope:
    def __init__(self, text: Text, modules: ModuleCatalogue) -> None:
        self._text = text
        self._modules = modules
        self._imports: dict[str, Imported] = {}
        self._variables = set(text.constants)
        self._starred = [Imported(Origin.STUDENT, module) for module in text.modules]
        # The body of a function may use a name that the text binds further down.
        self._bound = footprint_of(text.syntax).binds
        self._is_dynamic = any(_DYNAMIC.search(step.source) for step in text.steps)
        self._shadowed = _shadowed_builtins(text)
        self.enter(text.prelude)

    def enter(self, step: Step) -> None:
        """Records the step's imports, and resolves the free names that it reads."""
        nodes = [node for statement in step.syntax for node in ast.walk(statement)]
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._import(node, step)
        called = {
            node.func.id
            for node in nodes
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        }
        free = step.footprint.reads - self._variables - self._imports.keys()
        if any(isinstance(each, (*DEFINITIONS, ast.Lambda)) for each in nodes):
            free -= self._bound
        elif not _is_straight(step):
            free -= step.footprint.binds
        for name in sorted(free):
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
                    return self._member(module.module, name)
        return None

    def symbol(self, expression: ast.AST) -> Symbol | None:
        """The student's or given function or class that `expression` names, if it does."""
        match self.resolve(expression):
            case Imported(Origin.STUDENT, module, str(name)):
                return Symbol(module.rpartition(".")[2], name)
            case Imported(Origin.GIVEN, module, str(name)):
                if header := self._modules.given.header(module):
                    self._modules.headers[name] = header.name
                return Symbol(GIVEN, name)
        return None

    def mention(self, expression: ast.AST) -> Symbol | None:
        """Like `symbol`, but a student's module that is used as a whole gets a symbol too."""
        match self.resolve(expression):
            case Imported(Origin.STUDENT, module, name) if not name or name.endswith("__"):
                home = module.rpartition(".")[2]
                return Symbol(home, home)
            case Imported(Origin.LIBRARY, module) if driven := self._modules.driven_by(module):
                return Symbol(driven, driven)
        return self.symbol(expression)

    def is_of_helper(self, expression: ast.AST) -> bool:
        """Whether the expression names something in a given module that exists only in Python."""
        found = self.resolve(expression)
        if not found or found.origin is not Origin.LIBRARY or not found.name:
            return False
        return self._modules.given.module(found.module) is not None

    def _member(self, module: str, name: str | None) -> Imported:
        if name and self._modules.is_module(f"{module}.{name}"):
            module, name = f"{module}.{name}", None
        return Imported(self._modules.origin(module), module, name)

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
            if origin is Origin.STUDENT and "." in module:
                self._modules.given.forward(module)
            if name == "*":
                self._starred.append(Imported(origin, module))
            else:
                self._imports[local] = self._member(module, name)
                self._variables.discard(local)

    def _free(self, name: str, called: bool, step: Step) -> Imported:
        declaring = self._modules.declaring(name)
        for star in reversed(self._starred):
            if star.module in declaring or self._exports(star, name):
                return star._replace(name=name)
        expects_failure = (step.raises or "").startswith("NameError")
        is_builtin = hasattr(builtins, name) and not (declaring or name in self._modules.promised)
        if name in self._shadowed and any(star.origin is Origin.STUDENT for star in self._starred):
            is_builtin = False
        if name in _DOCTESTS_OWN or expects_failure or is_builtin:
            return Imported(Origin.LIBRARY, "builtins", name)
        # Otherwise assume a starred module whose names are unknown, preferring the student's.
        unlisted = [star for star in self._starred if star.origin is Origin.STUDENT] or [
            star
            for star in self._starred
            if star.origin is Origin.LIBRARY and star.module not in sys.modules
        ]
        if unlisted:
            return unlisted[-1]._replace(name=name)
        if not called and (self._is_dynamic or not _is_straight(step)):
            return Imported(Origin.LIBRARY, "builtins", name)  # only running the step can tell
        if not called:
            raise BadInput(step.where, f'"{name}" is not defined by any earlier example')
        home = self._modules.home_of_free(name, self._text, step.where)
        if home not in self._text.modules:
            self._text.modules.append(home)
        return Imported(Origin.STUDENT, home, name)

    def _exports(self, star: Imported, name: str) -> bool:
        if self._modules.header_mentions(star.module, name):
            return True
        if outline := self._modules.outline(star.module):
            return name in outline.own if star.origin is Origin.STUDENT else outline.offers(name)
        return star.origin is Origin.LIBRARY and hasattr(sys.modules.get(star.module), name)


def _is_straight(step: Step) -> bool:
    """Whether the step is sure to read all of its names, and to do so before it binds any."""
    if len(step.syntax) != 1 or not isinstance(step.syntax[0], _SIMPLE):
        return False
    return not any(isinstance(node, _BRANCHING) for node in ast.walk(step.syntax[0]))


def _imported_by(step: Step) -> set[str]:
    nodes = (node for statement in step.syntax for node in ast.walk(statement))
    return {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}


def _load(module: str, step: Step) -> None:
    """Imports a library now, so that the processes forked for folding need not."""
    try:
        importlib.import_module(module)
    except ImportError:
        raise MissingLibrary(f"{step.where}: {sys.executable} has no module {module}") from None


def _shadowed_builtins(text: Text) -> set[str]:
    """The builtins' names that stand for a student's function.

    That shows when the first call with constant arguments expects what the builtin would not give.
    """
    verdicts = dict.fromkeys(footprint_of(text.syntax).binds, False)
    for step in text.steps:
        match step.syntax:
            case [ast.Expr(value=ast.Call(func=ast.Name(id=name)))] if step.want:
                is_plain = name in pure.BUILTINS and footprint_of(step.syntax).reads == {name}
                if is_plain and name not in verdicts:
                    with ConstantFolder(Text(text.path, text.name, [step])) as folder:
                        effect = folder.effect(step)
                    verdicts[name] = not (effect and matches(step, effect.printed))
    return {name for name, is_shadowed in verdicts.items() if is_shadowed}
