"""Imports the student's files, and remembers why one could not be."""

import ast
import builtins
import os
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

from . import set_aside
from .channel import Channel
from .troubles import Halt, Trouble, exception_line

_FUTURE_FLAGS = 0x1FE0000


class Modules:
    """A finder for `files`, which lie in the working folder and come before any other module."""

    def __init__(
        self, channel: Channel, files: Sequence[str], partial: bool,
        rewrite: Callable[[ast.Module], ast.Module] | None,
    ) -> None:
        self.files = set(files)
        self.failures: dict[str, Trouble] = {}
        self.loading = 0
        self._channel = channel
        self._partial = partial
        self._rewrite = rewrite
        self._folder = os.getcwd()
        self._errors: list[Trouble] = []
        self._names = {
            file.removesuffix(".py").removesuffix("/__init__").replace("/", "."): file
            for file in files
        }
        for name in self._names:
            sys.modules.pop(name, None)
        sys.path.insert(0, self._folder)
        sys.meta_path.insert(0, self)
        setattr(builtins, set_aside.HOOK, lambda index: set_aside.placeholder(self._errors[index]))

    def is_students(self, name: object) -> bool:
        return isinstance(name, str) and name in self._names

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._names:
            return None
        spec = PathFinder.find_spec(name, path or [self._folder])
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin, self)
        return spec

    def place_of(self, error: BaseException) -> tuple[str, int]:
        """The student's innermost line in its traceback."""
        place = "", 0
        traceback = error.__traceback__
        while traceback:
            if traceback.tb_frame.f_code.co_filename in self.files:
                place = traceback.tb_frame.f_code.co_filename, traceback.tb_lineno or 0
            traceback = traceback.tb_next
        return place

    def load(self, module: ModuleType, source: str) -> None:
        file = self._names[module.__name__]
        self.loading += 1
        try:
            self._run(module, source, file)
        except Halt as halt:
            self.failures[module.__name__] = halt.trouble
            raise
        except BaseException as error:
            kind = "memory" if isinstance(error, MemoryError) else "import"
            detail = exception_line(error).strip()
            self.failures[module.__name__] = Trouble(kind, *self.place_of(error), detail)
            raise
        finally:
            self.loading -= 1

    def _run(self, module: ModuleType, source: str, file: str) -> None:
        errors_before = len(self._errors)
        if error := set_aside.first_error(source, file):
            rest = set_aside.set_aside(source, file, self._register) if self._partial else None
            if rest is None:
                raise Halt(Trouble("broken_file", file, error.line, error.detail))
            source = rest
        for index in range(errors_before, len(self._errors)):
            self._channel.tell("set_aside", str(index), trouble=self._errors[index].message())
        code = self._compile(source, file)
        if self._errors:
            self._run_each_statement(module, ast.parse(source), code)
        else:
            exec(code, vars(module))

    def _compile(self, source: str | ast.Module, file: str, flags: int = 0) -> CodeType:
        if self._rewrite:
            source = self._rewrite(ast.parse(source) if isinstance(source, str) else source)
        code: CodeType = compile(source, file, "exec", flags, dont_inherit=True)
        return code

    def _run_each_statement(self, module: ModuleType, tree: ast.Module, whole: CodeType) -> None:
        """One that reaches a definition that was set aside is set aside with it."""
        for statement in tree.body:
            alone = ast.Module([statement], [])
            code = self._compile(alone, whole.co_filename, whole.co_flags & _FUTURE_FLAGS)
            pending = Halt.pending
            try:
                exec(code, vars(module))
            except Halt as halt:
                if not halt.trouble.kind.startswith("broken"):
                    raise
                for name in _names_changed_by(statement):
                    setattr(module, name, set_aside.placeholder(halt.trouble))
                Halt.pending = pending

    def _register(self, error: Trouble) -> int:
        self._errors.append(error)
        return len(self._errors) - 1


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, modules: Modules) -> None:
        super().__init__(name, path)
        self._modules = modules

    def exec_module(self, module: ModuleType) -> None:
        # The grader has made it UTF-8, whatever its coding comment says.
        with open(self.path, encoding="utf-8") as file:
            source = file.read()
        self._modules.load(module, source)


def _names_changed_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [each.asname or each.name for each in statement.names]
    if isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign):
        return [
            node.id for node in ast.walk(statement)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        ]
    return []
