"""Decides which of the teacher's modules are the student's to write, and gives them the others."""

from collections.abc import Collection, Sequence
from pathlib import Path

from .errors import BadInput, Location
from .folders import Folders, Found
from .given import Given, files_in
from .helpers import Clues, Ruling
from .imports import imported_modules
from .model import Text
from .vocabulary import is_library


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
        self._folders = folders
        self._given = given
        self._seen: set[str] = set()
        self.students = set(claimed)
        self.rulings: dict[Path, Ruling] = {}  # where the teacher's word did not settle it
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
            self._give(module)
        solutions = [text.outline.path for text in texts if text.outline] + self.solutions()
        for solution in dict.fromkeys(path for path in solutions if path.suffix == ".py"):
            self._give_to(solution)

    def solutions(self) -> list[Path]:
        """The teacher's versions of the student's files."""
        return [path for module in sorted(self.students) for path in self._folders.sources(module)]

    def _is_students(self, module: str) -> bool:
        if "." not in module:
            return module in self.students
        return module.rpartition(".")[2] in self.students and self._folders.find(module) is not None

    def _is_known(self, module: str) -> bool:
        return is_library(module) or self._given.has(module) or bool(self._folders.find(module))

    def _undecided(self, module: str) -> Found | None:
        """A package itself is never the student's, who hands in one file."""
        found = self._folders.find(module)
        if not found or self._is_students(module) or self._given.has(module):
            return None
        return None if found.path.stem == "__init__" else found

    def _give_to(self, solution: Path) -> None:
        """What the solution imports from beside the test, a student's file may import too."""
        for module in imported_modules([self._folders.outline(solution).tree]):
            found = self._folders.find(module)
            if found and not self._folders.is_private(found):
                self._give(module)

    def _give(self, module: str) -> None:
        """With the packages that hold it, and all that it imports."""
        if module in self._seen:
            return
        self._seen.add(module)
        if "." in module:
            self._give(module.rpartition(".")[0])
        if self._is_students(module):
            if "." in module:
                self._given.forward(module)
            return
        if (found := self._folders.find(module)) and self._may_give(module, found):
            self._given.add(found.name, found.path)
            if (header := found.path.with_suffix(".hpp")).is_file():
                self._given.add(header.name, header)
        if source := self._given.module(module):
            package = module if source.stem == "__init__" else module.rpartition(".")[0]
            for inner in imported_modules([self._folders.outline(source).tree], package):
                self._give(inner)

    def _may_give(self, module: str, found: Found) -> bool:
        if found.path not in self.rulings and self._undecided(module):
            sign = self._clues.sign_of_exercise(module, found)
            self.rulings[found.path] = Ruling(not sign, sign or "your other modules import it")
        return found.path not in self.rulings or self.rulings[found.path].is_helper


def give_outright(paths: Sequence[Path], beside: Sequence[Path], given: Given) -> None:
    """Those of --given. Each keeps its path from a folder of `beside`, if it is in one."""
    for path in paths:
        if not path.exists():
            raise BadInput(Location(str(path)), "no such file or folder for --given")
        whole = path.parent.resolve() / path.name if path.is_file() else path.resolve()
        holders = (each.resolve() for each in beside if each.resolve() in whole.parents)
        root = next(holders, whole.parent)
        if whole == given.folder.resolve():
            continue
        for file in files_in(whole) if path.is_dir() else [whole]:
            name = file.relative_to(root) if file.suffix != ".hpp" else Path(file.name)
            given.add(str(name).removeprefix("given/"), file, outright=True)


def refuse_secrets(given: Given, texts: Sequence[Text], students: Collection[str]) -> None:
    """Students get all that is in given/."""
    tests = {text.path.resolve() for text in texts}
    for name, path in given.files.items():
        if name.endswith((".py", ".cpp")) and name.rpartition(".")[0] in students:
            cause = "it has the name of a file that students write, so it cannot be given to them"
            raise BadInput(Location(str(path)), cause)
        if name in given.copies and path.resolve() in tests:
            raise BadInput(Location(str(path)), "it has tests, so it cannot be given to students")
