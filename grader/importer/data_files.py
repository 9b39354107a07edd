"""Gives the students the files that the examples, the helpers or the solution name in strings."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from os.path import isdir, isfile
from pathlib import Path, PurePosixPath

from .contact import file_written
from .decoding import read_text
from .errors import BadInput
from .folders import Folders
from .given import HEADER_SUFFIXES, Given, files_in
from .imports import live_nodes
from .model import Step, Text

_CPP_STRING = re.compile(r'"([^"\\\n]+)"')
_CODE = {".py", ".pyc", ".ipynb", ".c", ".cc", ".cpp", *HEADER_SUFFIXES}
_TEST_OR_OURS = re.compile(r'^[ \t]*>>> |"format": 1,.*"cases": \[', re.MULTILINE | re.DOTALL)
_LARGEST_TEST_BYTES = 8 << 20


def give_data(
    texts: Sequence[Text], solutions: Sequence[Path], folders: Folders, given: Given
) -> list[Path]:
    """Adds data files to `given`. Returns those left out because student code must write them."""
    sources = [*solutions, *(path for path in given.files.values() if path.suffix in _CODE)]
    trees = [folders.outline(path).tree for path in sources if path.suffix == ".py"]
    strings = _strings([*trees, *(tree for text in texts for tree in text.syntax)])
    for path in (path for path in sources if path.suffix in (".cpp", *HEADER_SUFFIXES)):
        with suppress(BadInput):
            strings |= set(_CPP_STRING.findall(read_text(path)))
    outputs = {name for text in texts for name in _outputs(text.steps)}
    outputs |= _strings(filter(None, map(file_written, live_nodes(trees))))

    packages = {str(PurePosixPath(name).parent) for name in given.copies if name.endswith(".py")}
    found = dict(_named(strings, packages, folders))
    tests = {text.path.resolve() for text in texts}
    withheld = []
    for name, path in found.items():
        if path.resolve() in tests or given.folder.resolve() in path.resolve().parents:
            continue
        if name in outputs and name not in given.files:
            withheld.append(path)
        elif _is_data(path):
            given.add(name, path)
    return withheld


def _strings(trees: Iterable[ast.AST]) -> set[str]:
    constants = (node.value for node in live_nodes(trees) if isinstance(node, ast.Constant))
    return {value for value in constants if isinstance(value, str)}


def _outputs(steps: Sequence[Step]) -> Iterator[str]:
    """Yields the files that student code must write: a call's last string, which is read later.

    A copy left over from a run of the solution would earn marks for doing nothing.
    """
    seen: set[str] = set()
    for index, step in enumerate(steps):
        calls = [node for node in live_nodes(step.syntax) if isinstance(node, ast.Call)]
        named = [name for each in (calls[0].args if calls else ()) for name in _strings([each])]
        if step.mentions and named and named[-1] not in seen and (step.is_effect or named[1:]):
            readers = (each for each in steps[index + 1:] if each.contact.reads_files)
            if any(named[-1] in _strings(reader.syntax) for reader in readers):
                yield named[-1]
        seen |= _strings(step.syntax)


def _named(strings: set[str], packages: set[str], folders: Folders) -> Iterator[tuple[str, Path]]:
    """Yields what strings name: a file, a data folder, a pattern, or a file in a named folder."""
    names = sorted({name for name in map(_relative_name, strings) if name})
    for root in reversed([*folders.beside, *filter(None, [folders.reference])]):
        subfolders = [name for name in names if isdir(root / name)]
        for folder in [".", *sorted(packages), *subfolders]:
            for name in names:
                paths = _matching(root / folder, name)
                yield from ((str(path.relative_to(root)), path) for path in paths)
        # The start of an f-string, such as "data/case_", names a folder too.
        parents = {name.rpartition("/")[0] for name in names if not isfile(root / name)} - {""}
        for folder in [*subfolders, *sorted(each for each in parents if isdir(root / each))]:
            if all(map(_is_data, files := list(files_in(root / folder)))):
                yield from ((str(path.relative_to(root)), path) for path in files)


def _matching(folder: Path, name: str) -> list[Path]:
    is_pattern = re.search(r"\*\.\w+$", name) and "**" not in name
    paths = sorted(folder.glob(name)) if is_pattern else [folder / name]
    return [path for path in paths if isfile(path) and not path.name.startswith(".")]


def _relative_name(string: str) -> str | None:
    path = PurePosixPath(string)
    is_plain = string.isprintable() and not any(part.startswith(".") for part in path.parts)
    return str(path) if is_plain and path.parts and not path.is_absolute() else None


def _is_data(path: Path) -> bool:
    """Whether the file is data: not code, which may be a solution, nor a test or case file."""
    if path.suffix.lower() in _CODE:
        return False
    with suppress(BadInput):  # not text
        if path.stat().st_size <= _LARGEST_TEST_BYTES:
            return not _TEST_OR_OURS.search(read_text(path))
    return True
