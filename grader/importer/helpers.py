"""Tells a helper module from the solution, since both may lie beside the test.

A helper is handed to the students, so a module in doubt is treated as a solution.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from .docstrings import find_docstrings
from .folders import Folders, Found
from .given import header_beside
from .imports import imported_modules
from .model import Text
from .outline import Outline
from .prose import sources_named
from .usage import tested_modules

_HELPERS_NAME = re.compile(
    r"(test_?)?(helpers?|utils?|utilit(y|ies|ats|ades)|aux(iliars?|iliary|iliares)?|ajuda|ayuda|"
    r"common|fixtures?|support|tools|eines|given|provided)(\..*)?",
    re.IGNORECASE,
)
_SOLUTIONS_NAME = re.compile(
    r"(?<![a-z])(sols?|solns?|solutions?|soluci(o|ó|ons|on|ón|ones)|solved|answers?|reference)"
    r"(?![a-z])|_ref$"
)


def is_named_as_solution(module: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", module).lower()
    return _SOLUTIONS_NAME.search(words) is not None


class Ruling(NamedTuple):
    is_helper: bool
    reason: str


class Clues:
    """`rivals` are the modules that are, or may be, the student's. `default` is --module."""

    def __init__(
        self, texts: Sequence[Text], folders: Folders, rivals: Collection[str], default: str | None
    ) -> None:
        self._folders = folders
        self._default = default
        self._tested_by: dict[str, set[str]] = {}  # the modules tested, by the text's file name
        for text in texts:
            tested = tested_modules(text, rivals, self._outline)
            self._tested_by.setdefault(text.path.name, set()).update(tested)
        self._tested: set[str] = set().union(*self._tested_by.values())
        self._rivals = {*rivals, *self._tested}
        self._in_prose = {name for text in texts for name in sources_named(text.prose)}
        self._documented = {text.path.name for text in texts if text.outline}

    def rule_on(self, module: str, found: Found) -> Ruling:
        """Decides whether a module that the examples import is a helper."""
        return next(self._rulings(module, found))

    def sign_of_exercise(self, module: str, found: Found) -> str | None:
        """Returns a reason to think the module is an exercise, however the examples use it."""
        name = module.rpartition(".")[2]
        has_header = header_beside(found.path) is not None
        if not has_header and any(p.suffix == ".cpp" for p in self._folders.sources(module)):
            return f"there is a {name}.cpp too"
        for rival in sorted(self._rivals - {module}):
            if re.sub(r"\d+", "0", rival) == re.sub(r"\d+", "0", module):
                return f"it is numbered like {rival}"
        own_test = re.compile(rf"(doc)?tests?[-_.]{re.escape(name)}|{re.escape(name)}[-_.]tests?")
        for path in sorted(found.path.parent.iterdir()):
            if path.suffix not in (".py", ".json") and own_test.fullmatch(path.stem):
                return f"{path.name} is named after it"
        if not has_header and self._is_written_as_exercise(module):
            return "it has doctests of its own, as the module under test has"
        return None

    def _is_written_as_exercise(self, module: str) -> bool:
        """Whether the module has doctests, in a course where the exercises have them too."""
        if _HELPERS_NAME.fullmatch(module) or self._is_missing_from_reference(module):
            return False
        rivals = () if self._default else self._rivals - {module}
        is_the_custom = bool(self._documented) or any(map(self._has_doctests, rivals))
        return is_the_custom and self._has_doctests(module)

    def _has_doctests(self, module: str) -> bool:
        outline = self._outline(module)
        return outline is not None and any(">>>" in each.text for each in find_docstrings(outline))

    def _is_missing_from_reference(self, module: str) -> bool:
        """Whether the reference lacks this module but has another that may be the student's."""
        solved = self._folders.solved() if self._folders.has_reference_apart else set()
        return bool(self._others(module) & solved) and module.rpartition(".")[2] not in solved

    def _others(self, module: str) -> set[str]:
        return {each for each in self._rivals - {module} if not _HELPERS_NAME.fullmatch(each)}

    def _rulings(self, module: str, found: Found) -> Iterator[Ruling]:
        """Yields the rulings that apply, the most certain first."""
        rivals = self._others(module)
        if sign := self.sign_of_exercise(module, found):
            yield Ruling(False, sign)
        if self._default:
            yield Ruling(True, f"--module names {self._default}")
        if not rivals:
            yield Ruling(False, "the examples have nothing else to test")
        if header_beside(found.path):
            yield Ruling(True, "it has a C++ header")
        if self._is_missing_from_reference(module):
            yield Ruling(True, "the reference has no file of that name")
        if _HELPERS_NAME.fullmatch(module):
            yield Ruling(True, "its name says so")
        for file, tested in self._tested_by.items():
            if tested == {module} and file not in self._documented:
                yield Ruling(False, f"{file} tests nothing else")
        if self._documented:
            yield Ruling(True, "the docstrings are of another module")
        for rival in sorted(rivals & self._in_prose if module not in self._in_prose else ()):
            if self._imports(rival, module):
                yield Ruling(True, f"the texts ask for {rival}, which imports it")
        if module in self._tested:
            yield Ruling(False, "examples test it")
        if any(self._imports(module, rival) for rival in rivals):
            yield Ruling(False, "it builds on the other module")
        if module in self._in_prose and not rivals & self._in_prose:
            yield Ruling(False, "the texts name no other")
        if rivals & self._tested:
            yield Ruling(True, "examples only use it to build their input")
        yield Ruling(False, "nothing says otherwise")

    def _outline(self, module: str) -> Outline | None:
        found = self._folders.find(module)
        return self._folders.outline(found.path) if found else None

    def _imports(self, module: str, other: str) -> bool:
        outline = self._outline(module)
        return outline is not None and other in imported_modules([outline.tree])
