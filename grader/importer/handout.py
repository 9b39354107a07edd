"""Decides which of the teacher's modules the students must write, and which they are given."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from .errors import BadInput
from .folders import Folders, Found
from .footprint import DEFINITIONS
from .given import HEADER_SUFFIXES, Given, files_in, header_beside
from .helpers import Clues, Ruling, is_named_as_solution
from .imports import imported_modules
from .model import Text
from .vocabulary import is_library

_NAMED_AS_SOLUTION = "is named like a solution"


class Handout:
    """Adds the helper modules to `given`. `claimed` are the modules known to be the student's."""

    def __init__(
        self,
        texts: Sequence[Text],
        folders: Folders,
        given: Given,
        claimed: Collection[str],
        default: str | None,
    ) -> None:
        self.folders = folders
        self.given = given
        self._seen: set[str] = set()
        self._unasked: dict[str, Path] = {}  # the modules given without an explicit --given
        self.warnings: list[str] = []
        self.students = set(claimed)
        self.rulings: dict[Path, Ruling] = {}  # for the modules that had to be guessed
        statements = (statement for text in texts for statement in text.syntax)
        self.imported = list(dict.fromkeys(imported_modules(statements)))

        open_ = {m: found for m in self.imported if (found := self._undecided(m))}
        absent = {m for m in self.imported if "." not in m and not self._is_known(m)}
        self._clues = Clues(texts, folders, {*claimed, *open_, *absent}, default)
        for module, found in open_.items():
            self.rulings[found.path] = self._clues.rule_on(module, found)
            if not self.rulings[found.path].is_helper:
                self.students.add(module.rpartition(".")[2])
        for module in self.imported:
            self._give(module, is_needed=True)
        if len(self.students | absent) > 1:
            self._warn_of_solutions_to_write(open_)
        solutions = [text.outline.path for text in texts if text.outline] + self.solutions()
        for solution in dict.fromkeys(path for path in solutions if path.suffix == ".py"):
            self._give_to(solution)

    def solutions(self) -> list[Path]:
        """The teacher's versions of the student's files."""
        return [path for module in sorted(self.students) for path in self.folders.sources(module)]

    def refuse_solutions(self, graded: Collection[str]) -> None:
        """Raises if a guessed helper looks like a solution. `graded` is what students define."""
        for module, path in self._unasked.items():
            own = self.folders.outline(path).own
            names = [n for n, at in own.items() if n in graded and isinstance(at, DEFINITIONS)]
            if names or (is_named_as_solution(module) and (own or path.stem != "__init__")):
                sign = f"defines {names[0]}, which is graded" if names else _NAMED_AS_SOLUTION
                raise BadInput(
                    path,
                    f"students would get this file, which {sign}; stop importing it and write "
                    "out the expected results, or pass it with --given if they may read it",
                )

    def _warn_of_solutions_to_write(self, imported: Mapping[str, Found]) -> None:
        """Warns if students must write a module that is named like the teacher's solution."""
        for module, found in imported.items():
            if self._is_students(module) and is_named_as_solution(module):
                self.warnings.append(
                    f"{found.path}: it {_NAMED_AS_SOLUTION}, yet students must hand in their own "
                    "to pass the examples that use it; if not, write out the expected results"
                )

    def _is_students(self, module: str) -> bool:
        if "." not in module:
            return module in self.students
        return module.rpartition(".")[2] in self.students and self.folders.find(module) is not None

    def _is_known(self, module: str) -> bool:
        return is_library(module) or self.given.has(module) or bool(self.folders.find(module))

    def _undecided(self, module: str) -> Found | None:
        """Finds a module whose role is still open. A package is never the student's one file."""
        found = self.folders.find(module)
        if not found or self._is_students(module) or self.given.has(module):
            return None
        return None if found.path.stem == "__init__" else found

    def _give_to(self, solution: Path) -> None:
        """Gives the modules that the solution imports from beside the test, for students too."""
        for module in imported_modules([self.folders.outline(solution).tree]):
            found = self.folders.find(module)
            if found and not self.folders.is_private(found):
                self._give(module, is_needed=False)

    def _give(self, module: str, is_needed: bool) -> None:
        """Gives a module, its packages and its imports. `is_needed` if the examples use it."""
        if module in self._seen:
            return
        self._seen.add(module)
        if "." in module:
            self._give(module.rpartition(".")[0], is_needed)
        if self._is_students(module):
            if "." in module:
                self.given.forward(module)
            return
        if (found := self.folders.find(module)) and self._may_give(module, found, is_needed):
            if not self.given.module(module):
                self._unasked[module] = found.path
            self.given.add(found.name, found.path)
            if header := header_beside(found.path):
                self.given.add(header.name, header)
        if source := self.given.module(module):
            package = module if source.stem == "__init__" else module.rpartition(".")[0]
            for inner in imported_modules([self.folders.outline(source).tree], package):
                self._give(inner, is_needed)

    def _may_give(self, module: str, found: Found, is_needed: bool) -> bool:
        if found.path not in self.rulings and self._undecided(module):
            sign = self._clues.sign_of_exercise(module, found)
            if not is_needed and is_named_as_solution(module):
                sign = f"it {_NAMED_AS_SOLUTION}"
            self.rulings[found.path] = Ruling(not sign, sign or "your other modules import it")
            if sign:
                self.warnings.append(
                    f"{found.path}: students do not get it, since {sign}, so code that imports "
                    "it may fail; import its tests too, or pass it with --given if they may read it"
                )
        return found.path not in self.rulings or self.rulings[found.path].is_helper


def give_outright(paths: Sequence[Path], beside: Sequence[Path], given: Given) -> None:
    """Adds the paths of --given. One inside a folder of `beside` keeps its relative path."""
    for path in paths:
        if not path.exists():
            raise BadInput(path, "no such file or folder for --given")
        whole = path.parent.resolve() / path.name if path.is_file() else path.resolve()
        holders = (each.resolve() for each in beside if each.resolve() in whole.parents)
        root = next(holders, whole.parent)
        if whole == given.folder.resolve():
            continue
        for file in files_in(whole) if path.is_dir() else [whole]:
            name = Path(file.name) if file.suffix in HEADER_SUFFIXES else file.relative_to(root)
            given.add(str(name).removeprefix("given/"), file, outright=True)


def refuse_secrets(given: Given, texts: Sequence[Text], students: Collection[str]) -> None:
    """Raises if given/, all of which students get, would hold a solution or a test."""
    tests = {text.path.resolve() for text in texts}
    for name, path in given.files.items():
        if name.endswith((".py", ".cpp")) and name.rpartition(".")[0] in students:
            cause = "it has the name of a file that students write, so it cannot be given to them"
            raise BadInput(path, cause)
        if name in given.copies and path.resolve() in tests:
            raise BadInput(path, "it has tests, so it cannot be given to students")
