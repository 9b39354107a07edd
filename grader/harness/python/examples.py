"""Runs examples as doctest does, and works out what a name that is not there comes down to."""

import __future__
import ast
import builtins
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from . import rewriting
from .channel import Message, clean
from .modules import Modules
from .troubles import Halt, Trouble, exception_line
from .values import are_close

_MOST_SHOWN = 8000


class Examples:
    """The examples of one case, and the namespace that they share."""

    def __init__(self, modules: Modules) -> None:
        self.namespace: dict[str, Any] = {"__name__": "__main__"}
        self.aliases: dict[str, str] = {}  # The student's name, by that which the examples gave it.
        self._modules = modules
        self._flags = 0
        self._starred: list[str] = []
        self._imported: dict[str, tuple[str, str]] = {}  # The module and the name there.
        self._operator: str | None = None
        self._sides: list[object] = []
        self._tolerance = 0.0, 0.0
        rewriting.install("import", self._import_names)
        rewriting.install("side", self._keep_side)
        rewriting.install("close", lambda a, b, wanted: are_close(a, b, *self._tolerance) == wanted)
        vars(builtins).pop("_", None)

    def open(self, modules: list[str], is_docstring: bool, imports: list[str]) -> None:
        """What cannot be imported is left out, and explained when an example asks for it."""
        for statement in imports:
            try:
                exec(statement, self.namespace)
            except BaseException:
                continue
        for name in modules:
            self._starred.append(name)
            try:
                module = import_module(name)
            except BaseException:
                continue
            self.namespace.update(vars(module) if is_docstring else _public_names(module))
        for feature in __future__.all_feature_names:
            if self.namespace.get(feature) is getattr(__future__, feature):
                self._flags |= getattr(__future__, feature).compiler_flag

    def run(self, source: str, names: set[str], members: set[str], tolerance: list[float]) -> None:
        self._tolerance = tolerance[0], tolerance[1]
        self._operator = None
        self._sides = []
        flags = self._flags | ast.PyCF_ONLY_AST
        tree = compile(source + "\n", "<doctest>", "single", flags, dont_inherit=True)
        self._note_imports(tree)
        self._operator = rewriting.keep_sides(tree)
        names = names | {alias for alias, name in self.aliases.items() if name in names}
        if names or members or any(tolerance):
            tree = rewriting.ExampleRewriter(names, members, any(tolerance)).visit(tree)
        rewriting.import_one_by_one(tree, self._modules.is_students)
        exec(compile(tree, "<doctest>", "single", self._flags, dont_inherit=True), self.namespace)

    def sides(self) -> Message:
        """Of the comparison that the last example showed."""
        try:
            left, right = (clean(repr(side)[:_MOST_SHOWN]) for side in self._sides)
        except BaseException:
            return {"ended": True}
        return {"ended": True, "sides": [left, self._operator, right]}

    def explain(self, error: BaseException) -> Trouble:
        file, line = self._modules.place_of(error)
        if isinstance(error, Halt):
            return error.trouble
        if isinstance(error, MemoryError):
            return Trouble("memory")
        if cause := self._failed_import(error) or (None if file else self._absence(error)):
            return cause
        kind = "recursion" if isinstance(error, RecursionError) else "exception"
        return Trouble(kind, file, line, exception_line(error).strip())

    def _failed_import(self, error: BaseException) -> Trouble | None:
        traceback = error.__traceback__
        while traceback:
            frame = traceback.tb_frame
            name = frame.f_globals.get("__name__", "")
            if frame.f_code.co_filename in self._modules.files and name not in sys.modules:
                return self._modules.failures.get(name)
            traceback = traceback.tb_next
        return None

    def _absence(self, error: BaseException) -> Trouble | None:
        """For an error of the example's own that only says that the student left a name out."""
        name = getattr(error, "name", None) or ""
        if isinstance(error, NameError):
            starred = [(module, name) for module in self._starred]
            origins = [self._imported[name]] if name in self._imported else starred
            failures = self._modules.failures
            failed = [failures[module] for module, _ in origins if module in failures]
            missing = [Trouble("missing", f"{module}.py", 0, what) for module, what in origins]
            return next(iter(failed + missing), None)
        if isinstance(error, AttributeError) and name:
            owner = getattr(error, "obj", None)
            if isinstance(owner, ModuleType):
                module = owner.__name__
            else:
                kind = owner if isinstance(owner, type) else type(owner)
                module, name = kind.__module__, f"{kind.__qualname__}.{name}"
            if self._modules.is_students(module):
                return Trouble("missing", f"{module}.py", 0, name)
        return None

    def _note_imports(self, tree: ast.Interactive) -> None:
        for node in tree.body:
            if not isinstance(node, ast.Import | ast.ImportFrom):
                continue
            for each in node.names:
                module = node.module or "" if isinstance(node, ast.ImportFrom) else each.name
                self.aliases[each.asname or each.name] = each.name
                if self._modules.is_students(module):
                    self._imported[each.asname or each.name] = module, each.name
                    self._starred += [module] if each.name == "*" else []

    def _import_names(self, module: str, names: list[tuple[str, str]]) -> None:
        import_module(module)
        errors = []
        for name, alias in names:
            try:
                renaming = "" if name == "*" else f" as {alias}"
                exec(f"from {module} import {name}{renaming}", self.namespace)
            except ImportError:
                errors.append(ImportError(f"cannot import name {name!r} from {module!r}"))
        if errors:
            raise errors[0]

    def _keep_side(self, value: object) -> object:
        self._sides.append(value)
        return value


def _public_names(module: ModuleType) -> dict[str, object]:
    """Not only `__all__`, which a student has no reason to keep up to date."""
    listed = vars(module).get("__all__", ())
    return {k: v for k, v in vars(module).items() if not k.startswith("_") or k in listed}
