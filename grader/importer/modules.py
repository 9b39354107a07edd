"""Whose each module is: the student's, the teacher's or a library."""

import re
import sys
from collections.abc import Collection, Sequence
from enum import Enum, auto
from pathlib import Path

from .decoding import read_text
from .errors import BadInput, Location
from .model import Symbol, Text

_THIRD_PARTY = frozenset(
    """IPython PIL bs4 cv2 easyinput hypothesis jutge matplotlib networkx numpy pandas pygame pylab
    pytest requests scipy seaborn sklearn sympy tensorflow torch yaml yogi""".split()
)
_SOURCE_IN_PROSE = re.compile(r"(?<![\w.-])([^\W\d]\w*)\.(?:py|cpp)\b")


class Origin(Enum):
    STUDENT = auto()
    GIVEN = auto()
    LIBRARY = auto()


class Modules:
    """Shared by all the texts of one import."""

    def __init__(
        self,
        texts: Sequence[Text],
        given: Path,
        declared: Sequence[Symbol],
        promised: Collection[str],
        default: str | None,
        reference: Path | None,
    ) -> None:
        self.default = default
        self.promised = promised  # names of --declare, which has not said where they live
        self.headers: dict[str, str] = {}  # of each given name that a text imports
        self.guesses: dict[str, str] = {}  # modules that nobody named, and why each was chosen
        self.folders = [given, reference] if reference else [given]  # with the teacher's modules
        self._texts = texts
        self._given = given
        self._declared = [symbol.owner for symbol in declared if symbol.is_students]
        sources = [*reference.glob("*.cpp"), *reference.glob("*.py")] if reference else []
        self._solved = {source.stem for source in sources if not self._is_given(source.stem)}

    def origin(self, module: str) -> Origin:
        if (self._given / f"{module}.hpp").is_file():
            return Origin.GIVEN
        # An exercise may share its name with a library, as `queue` or `statistics` do.
        if module in {self.default, *self._solved, *(symbol.home for symbol in self._declared)}:
            return Origin.STUDENT
        package = module.partition(".")[0]
        if package in sys.stdlib_module_names or package in _THIRD_PARTY or self._is_given(module):
            return Origin.LIBRARY
        return Origin.STUDENT

    def declaring(self, name: str) -> list[str]:
        """The exercises whose interface already has `name`."""
        return sorted({symbol.home for symbol in self._declared if symbol.name == name})

    def header_mentions(self, module: str, name: str) -> bool:
        header = read_text(self._given / f"{module}.hpp")
        return re.search(rf"\b{re.escape(name)}\s*[({{:]", header) is not None

    def given_classes(self) -> dict[str, str]:
        """The header of each class that seems to be defined in one."""
        return {
            name: header.name
            for header in sorted(self._given.glob("*.hpp"))
            for name in re.findall(r"\b(?:class|struct)\s+(\w+)\s*[{:]", read_text(header))
        }

    def home_of_free(self, name: str, text: Text, where: Location) -> str:
        """The exercise of a function that `text` calls without importing it."""
        if len(homes := self.declaring(name)) == 1:
            return homes[0]
        clues = [
            (self._solved, "the only source of the reference"),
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
        names = {name for text in texts for name in _SOURCE_IN_PROSE.findall(text.prose)}
        return {name for name in names if not self._is_given(name)}

    def _is_given(self, module: str) -> bool:
        return any((self._given / f"{module}.{kind}").is_file() for kind in ("hpp", "py", "cpp"))
