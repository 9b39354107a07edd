"""Finds the teacher's own files, beside the texts and in the reference folder."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .decoding import read_text
from .errors import BadInput
from .given import HEADER_SUFFIXES, module_file_names
from .outline import Outline

_INCLUDE = re.compile(r'#\s*include\s*"([^"]+)"')


class Found(NamedTuple):
    root: Path
    name: str  # relative to the root

    @property
    def path(self) -> Path:
        return self.root / self.name


class Folders:
    def __init__(self, texts: Sequence[Path], reference: Path | None) -> None:
        self.beside = list(dict.fromkeys(text.parent for text in texts))
        self.reference = reference
        self._roots = [*self.beside, *map(_above_packages, self.beside), *filter(None, [reference])]
        self._outlines: dict[Path, Outline] = {}

    @property
    def has_reference_apart(self) -> bool:
        """Whether the reference is a folder of its own, rather than that of a text."""
        return self.reference is not None and not self.is_beside(self.reference)

    def is_beside(self, folder: Path) -> bool:
        return any(folder.resolve() == each.resolve() for each in self.beside)

    def is_private(self, found: Found) -> bool:
        """Whether the file is only in the reference folder, and so may be part of the solution."""
        return self.has_reference_apart and found.root == self.reference

    def find(self, module: str) -> Found | None:
        if module in sys.builtin_module_names:
            return None
        found = (Found(root, name) for root in self._roots for name in module_file_names(module))
        return next((each for each in found if each.path.is_file()), None)

    def sources(self, module: str) -> list[Path]:
        """Returns the teacher's Python and C++ files for a module, the reference's first."""
        names = [module.rpartition(".")[2] + kind for kind in (".py", ".cpp", *HEADER_SUFFIXES)]
        paths = [folder / name for folder in filter(None, [self.reference]) for name in names]
        full_names = [*module_file_names(module), f"{module}.cpp"]
        paths += [root / name for root in self._roots for name in full_names]
        return [path for path in dict.fromkeys(paths) if path.is_file()]

    def solved(self) -> set[str]:
        """The names of the reference's sources, and of the headers that are not part of one."""
        paths = [p for p in self.reference.glob("*.*") if p.is_file()] if self.reference else []
        headers = [path for path in paths if path.suffix in HEADER_SUFFIXES]
        included = set()
        for path in paths:
            if path.suffix in (".cpp", *HEADER_SUFFIXES) and path.stem != "main":
                with suppress(BadInput):  # The file may be no part of this import.
                    included |= set(_INCLUDE.findall(read_text(path)))
        sources = [path for path in paths if path.suffix in (".py", ".cpp")]
        return {path.stem for path in sources + [h for h in headers if h.name not in included]}

    def outline(self, path: Path) -> Outline:
        if path not in self._outlines:
            self._outlines[path] = Outline.of(path)
        return self._outlines[path]


def _above_packages(folder: Path) -> Path:
    """The folder from which a file in `folder` is imported by its full name."""
    while (folder / "__init__.py").is_file() and folder.resolve() != folder.resolve().parent:
        folder = folder.parent if folder.name not in ("", "..") else folder / ".."
    return folder
