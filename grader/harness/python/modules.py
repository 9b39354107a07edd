"""Imports the student's files, and records why an import failed."""

import ast
import builtins
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

from . import set_aside
from .calls import CallRewriter
from .channel import Channel, Message
from .containment import as_imported, is_contained
from .trial_code import without_trials
from .troubles import Halt, Trouble, exception_line, missing_library

_FUTURE_FLAGS = 0x1FE0000
_LONGEST_CONTAINED = 20_000  # Characters. The check uses up the student's time limit.

# Caches the code of contained files for later sessions, by file and rewriter's names (or None).
_compiled: dict[tuple[str, frozenset[str] | None], CodeType] = {}


class Modules:
    """An import finder for the student's files, which are in the working folder and come first."""

    def __init__(self, channel: Channel, setup: Message, rewriter: CallRewriter | None) -> None:
        files: list[str] = setup["files"]
        self.files = set(files)
        self.failures: dict[str, Trouble] = {}
        self.loading = 0
        self._channel = channel
        self._partial = setup["partial"]
        self._is_script = setup["script"]
        # Another of the student's files may read any name of a module.
        self._used: list[str] | None = setup["used"] if len(files) == 1 else None
        self._rewriter = rewriter
        self._folder = os.getcwd()
        self._errors: list[Trouble] = []
        self._names = {
            file.removesuffix(".py").removesuffix("/__init__").replace("/", "."): file
            for file in files
        }
        # Whether all code run so far is contained. A package or a standard name would leave state.
        self.is_contained = not any(
            "/" in file or name in sys.stdlib_module_names for name, file in self._names.items())
        self._forget()
        # A fork inherits a cached listing of this folder, whose mtime may not reveal a change.
        sys.path_importer_cache.pop(self._folder, None)
        sys.path.insert(0, self._folder)
        sys.meta_path.insert(0, self)
        setattr(builtins, set_aside.HOOK, lambda index: set_aside.placeholder(self._errors[index]))

    def are_all_contained(self) -> bool:
        """Checks files not yet imported too, since they could see state from earlier code."""
        return self.is_contained and all(
            (file, None) in _compiled
            or self._compile_if_contained(_read(os.path.join(self._folder, file)), file)
            for file in self.files)

    def close(self) -> None:
        self._forget()
        sys.path.remove(self._folder)
        sys.meta_path.remove(self)

    def _forget(self) -> None:
        for name in self._names:
            sys.modules.pop(name, None)

    def note(self, tree: ast.AST) -> None:
        """Updates is_contained for code that is about to run."""
        self.is_contained = self.is_contained and is_contained(tree, self.is_students)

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
        """Returns the innermost file and line of the student's code in the error's traceback."""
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
        except BaseException as error:
            self.failures[module.__name__] = self._trouble_of(error, *self.place_of(error))
            raise
        finally:
            self.loading -= 1

    def _run(self, module: ModuleType, source: str, file: str) -> None:
        if code := self._compile_if_contained(source, file):
            self._execute(module, code, source)
            return
        self.is_contained = False
        errors_before = len(self._errors)
        if error := set_aside.first_error(source, file):
            rest = set_aside.set_aside(source, file, self._register) if self._partial else None
            if rest is None:
                raise Halt(Trouble("broken_file", file, error.line, error.detail))
            source = rest
        for index in range(errors_before, len(self._errors)):
            self._channel.tell("set_aside", str(index), trouble=self._errors[index].message())
        self._execute(module, self._compile(self._parse(source), file), source)

    def _compile_if_contained(self, source: str, file: str) -> CodeType | None:
        if not self.is_contained or len(source) > _LONGEST_CONTAINED:
            return None
        wanted = file, self._rewriter.names if self._rewriter else None
        try:
            tree = None
            if (file, None) not in _compiled:
                tree = self._parse(source)
                if not is_contained(as_imported(tree), self.is_students):
                    return None
                _compiled[file, None] = compile(tree, file, "exec", dont_inherit=True)
            if wanted not in _compiled:
                _compiled[wanted] = self._compile(tree or self._parse(source), file)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None
        return _compiled[wanted]

    def _parse(self, source: str) -> ast.Module:
        tree = ast.parse(source)
        return tree if self._is_script else without_trials(tree, self._used)

    def _compile(self, tree: ast.Module, file: str, flags: int = 0) -> CodeType:
        tree = self._rewriter.rewrite(tree) if self._rewriter else tree
        code: CodeType = compile(tree, file, "exec", flags, dont_inherit=True)
        return code

    def _execute(self, module: ModuleType, code: CodeType, source: str) -> None:
        """Runs a module. A statement that fails loses only the names that it would have bound."""
        file, flags, pending = code.co_filename, code.co_flags & _FUTURE_FLAGS, Halt.pending
        while True:
            try:
                exec(code, vars(module))
                return
            except BaseException as error:
                line = _line_in(code, error)
                rest = [each for each in self._parse(source).body if (each.end_lineno or 0) >= line]
                trouble = self._trouble_of(error, file, line)
                names = _names_changed_by(rest[0]) if rest else ["*"]
                if self._is_fatal(trouble) or "*" in names or isinstance(rest[0], ast.Raise):
                    raise
            Halt.pending = pending
            for name in names:
                if trouble.kind.startswith("broken") or not (
                        name in vars(module) or name in vars(builtins)):
                    setattr(module, name, set_aside.placeholder(trouble))
            if not trouble.kind.startswith("broken"):
                place = f"{trouble.file}:{trouble.line}"
                self._channel.tell("set_aside", place, trouble=trouble.message())
            later = [each for each in rest[1:] if each.lineno > line]
            code = self._compile(ast.Module(later, []), file, flags)

    def _is_fatal(self, trouble: Trouble) -> bool:
        if trouble.kind.startswith("broken"):
            return not self._errors
        return trouble.kind == "memory" or self._is_script

    def _trouble_of(self, error: BaseException, file: str, line: int) -> Trouble:
        if isinstance(error, Halt):
            return error.trouble
        kind = "memory" if isinstance(error, MemoryError) else "import"
        library = missing_library(error, *self.place_of(error))
        return library or Trouble(kind, file, line, exception_line(error).strip())

    def _register(self, error: Trouble) -> int:
        self._errors.append(error)
        return len(self._errors) - 1


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, modules: Modules) -> None:
        super().__init__(name, path)
        self._modules = modules

    def exec_module(self, module: ModuleType) -> None:
        self._modules.load(module, _read(self.path))


def _read(path: str) -> str:
    # The grader has converted the file to UTF-8, whatever its coding comment says.
    with open(path, encoding="utf-8") as file:
        return file.read()


def _line_in(code: CodeType, error: BaseException) -> int:
    traceback = error.__traceback__
    while traceback and traceback.tb_frame.f_code is not code:
        traceback = traceback.tb_next
    return (traceback.tb_lineno or 0) if traceback else sys.maxsize


def _names_changed_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [each.asname or each.name.partition(".")[0] for each in statement.names]
    if isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign):
        return [
            node.id for node in ast.walk(statement)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        ]
    return []
