"""Traces an example's exception to its cause in the student's files."""

import ast
import difflib
import sys
from collections.abc import Iterable
from types import FunctionType, ModuleType

from .modules import Modules
from .troubles import Halt, Trouble, exception_line, missing_library


class Causes:
    """Explains the exceptions of one case, whose imports say where each name should come from."""

    def __init__(self, modules: Modules) -> None:
        self.aliases: dict[str, str] = {}  # From the examples' alias to the student's name.
        self.starred: list[str] = []
        self._modules = modules
        self._imported: dict[str, tuple[str, str]] = {}  # Each name's module and original name.
        self.others: set[str] = set()  # The names that the examples bind to anything else.

    def note_imports(self, tree: ast.Interactive) -> None:
        for node in tree.body:
            if not isinstance(node, ast.Import | ast.ImportFrom):
                continue
            for each in node.names:
                module = node.module or "" if isinstance(node, ast.ImportFrom) else each.name
                self.aliases[each.asname or each.name] = each.name
                if self._modules.is_students(module):
                    self._imported[each.asname or each.name] = module, each.name
                    self.starred += [module] if each.name == "*" else []
                else:
                    self.others.add(each.asname or each.name)

    def explain(self, error: BaseException) -> Trouble:
        file, line = self._modules.place_of(error)
        if isinstance(error, Halt):
            return error.trouble
        if isinstance(error, MemoryError):
            return Trouble("memory")
        cause = self._failed_import(error) or (missing_library(error, file, line) if file else None)
        if cause := cause or (None if file else self._absence(error) or self._misfit(error)):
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
        """Explains an error in the example itself, due to a name that the student left out."""
        name = getattr(error, "name", None) or ""
        if isinstance(error, NameError):
            starred = [(module, name) for module in self.starred if name not in self.others]
            origins = [self._imported[name]] if name in self._imported else starred
            failures = self._modules.failures
            failed = [failures[module] for module, _ in origins if module in failures]
            missing = [_missing(module, what, sys.modules.get(module)) for module, what in origins]
            missing.sort(key=lambda trouble: not trouble.name)
            return next(iter(failed + missing), None)
        if isinstance(error, AttributeError) and name:
            owner = getattr(error, "obj", None)
            if isinstance(owner, ModuleType):
                module = owner.__name__
            else:
                kind = owner if isinstance(owner, type) else type(owner)
                module, name = kind.__module__, f"{kind.__qualname__}.{name}"
            if self._modules.is_students(module):
                return _missing(module, name, owner)
        return None

    def _misfit(self, error: BaseException) -> Trouble | None:
        """Explains a TypeError from a call whose arguments do not fit the function's parameters."""
        name, called, _ = str(error).partition("() ") if type(error) is TypeError else ("", "", "")
        for module in filter(self._modules.is_students, list(sys.modules)) if called else ():
            found: object = sys.modules[module]
            for attribute in name.split("."):
                found = getattr(found, "__dict__", {}).get(attribute)
            if isinstance(found, FunctionType):
                place = found.__code__.co_filename, found.__code__.co_firstlineno
                return Trouble("signature", *place, exception_line(error).strip(), name)
        return None


def assigned_names(tree: ast.Interactive) -> list[str]:
    targets = [each for node in tree.body if isinstance(node, ast.Assign) for each in node.targets]
    return [each.id for node in targets for each in ast.walk(node) if isinstance(each, ast.Name)]


def _missing(module: str, name: str, owner: object) -> Trouble:
    defined = [*getattr(owner, "__dict__", ()), *vars(type(owner))] if owner is not None else []
    return Trouble("missing", f"{module}.py", 0, name, _most_like(name.split(".")[-1], defined))


def _most_like(name: str, candidates: Iterable[str]) -> str:
    def plain(text: str) -> str:
        return text.casefold().replace("_", "")

    own = {plain(each): each for each in candidates if not each.startswith("__")}
    return next((own[each] for each in difflib.get_close_matches(plain(name), own, 1, 0.85)), "")
