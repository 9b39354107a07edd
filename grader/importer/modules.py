"""Decides whether each module is the student's, given by the teacher, or a library."""

import importlib.util
import re
from collections.abc import Collection, Sequence
from enum import Enum, auto

from .decoding import read_text
from .errors import BadInput, Location
from .handout import Handout
from .imports import imported_modules
from .model import Symbol, Text
from .outline import Outline
from .prose import sources_named
from .vocabulary import is_library


class Origin(Enum):
    STUDENT = auto()
    GIVEN = auto()  # a given module that has a C++ header
    LIBRARY = auto()  # also a helper that exists only in Python


class ModuleCatalogue:
    """Shared by all the texts of one import."""

    def __init__(
        self, texts: Sequence[Text], handout: Handout, declared: Sequence[Symbol],
        promised: Collection[str],
    ) -> None:
        self.folders = handout.folders
        self.given = handout.given
        self.promised = promised  # the names in --declare, whose modules are not yet known
        self.headers: dict[str, str] = {}  # the header of each given name that a text imports
        self.guesses: dict[str, str] = {}  # modules that nobody named, and why each was chosen
        self._texts = texts
        self._imported = handout.imported
        self._declared = [symbol.owner for symbol in declared if symbol.is_students]
        self._solved = {module for module in self.folders.solved() if not self.given.has(module)}
        self._students = handout.students | self._solved
        self._docstrings = {text.modules[0]: text.outline for text in texts if text.outline}
        plain = (each for text in texts if not text.outline for each in text.syntax)
        self._in_texts = set(imported_modules(plain))

    def origin(self, module: str) -> Origin:
        if self.given.header(module):
            return Origin.GIVEN
        # An exercise may share its name with a library, as `queue` or `statistics` do.
        if module in self._students:
            return Origin.STUDENT
        if is_library(module) or self.given.has(module):
            return Origin.LIBRARY
        if module.rpartition(".")[2] in self._students:
            return Origin.STUDENT
        # A docstring is about its own file, so what it imports from elsewhere is no exercise.
        is_foreign = module not in self._in_texts or (self._students and _is_installed(module))
        return Origin.LIBRARY if is_foreign else Origin.STUDENT

    def is_module(self, dotted: str) -> bool:
        """Whether `a.b` is one of the teacher's modules, rather than a name in `a`."""
        is_imported = any(each.startswith(f"{dotted}.") for each in self._imported)
        return is_imported or bool(self.given.module(dotted) or self.folders.find(dotted))

    def outline(self, module: str) -> Outline | None:
        """Returns the outline of the teacher's Python for a module: a helper or the solution."""
        if module in self._docstrings:
            return self._docstrings[module]
        paths = [self.given.module(module), *self.folders.sources(module)]
        path = next((each for each in paths if each and each.suffix == ".py"), None)
        return self.folders.outline(path) if path else None

    def driven_by(self, helper: str) -> str | None:
        """The student's module that a helper imports, and so may call."""
        outline = self.outline(helper) if self.given.module(helper) else None
        imported = imported_modules([outline.tree] if outline else [])
        return next((module for module in imported if module in self._students), None)

    def declaring(self, name: str) -> list[str]:
        """The exercises whose interface already has `name`."""
        return sorted({symbol.home for symbol in self._declared if symbol.name == name})

    def header_mentions(self, module: str, name: str) -> bool:
        header = self.given.header(module)
        return bool(header and re.search(rf"\b{re.escape(name)}\s*[({{:]", read_text(header)))

    def given_classes(self) -> dict[str, str]:
        """Maps each class that a given header seems to define to that header."""
        return {
            name: header
            for header, path in self.given.headers().items()
            for name in re.findall(r"\b(?:class|struct)\s+(\w+)\s*[{:]", read_text(path))
        }

    def home_of_free(self, name: str, text: Text, where: Location) -> str:
        """The exercise of a function that `text` calls without importing it."""
        if len(homes := self.declaring(name)) == 1:
            return homes[0]
        known = {*self._solved, *self._docstrings}
        defining = {each for each in known if (at := self.outline(each)) and name in at.own}
        clues = [
            (self._solved, "the only source of the reference"),
            (defining, "the only Python source that defines them"),
            (self._named_in([text]), f"the only source that {text.path.name} names"),
            (self._named_in(self._texts), "the only source that the texts name"),
        ]
        for candidates, reason in clues:
            if len(candidates) == 1:
                [module] = candidates
                self.guesses.setdefault(module, reason)
                return module
        raise BadInput(
            where, f'"{name}" is never imported; say which file it is in with --module NAME'
        )

    def _named_in(self, texts: Sequence[Text]) -> set[str]:
        names = {name for text in texts for name in sources_named(text.prose)}
        return {name for name in names if not self.given.has(name)}


def _is_installed(module: str) -> bool:
    """Looks up only the top-level package, so that none of its code runs."""
    return importlib.util.find_spec(module.partition(".")[0]) is not None
