"""The assignment's given/ folder, as it will be once this import has added to it."""

import filecmp
from collections.abc import Iterator
from pathlib import Path

_FORWARDER = '''"""Makes the student's {name}.py importable as {module}."""
import importlib
import sys

sys.modules[__name__] = importlib.import_module("{name}")
'''
HEADER_SUFFIXES = (".hpp", ".h", ".hh", ".hxx")


def header_beside(module: Path) -> Path | None:
    return next((x for x in map(module.with_suffix, HEADER_SUFFIXES) if x.is_file()), None)


def files_in(folder: Path) -> Iterator[Path]:
    """At any depth, in order, but for hidden files and Python's caches."""
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if path.is_file() and not any(part[0] == "." or part == "__pycache__" for part in parts):
            yield path


def module_file_names(module: str) -> list[str]:
    """Where Python looks for a module, within a folder."""
    base = module.replace(".", "/")
    return [f"{base}/__init__.py", f"{base}.py"]


class Given:
    def __init__(self, assignment: Path) -> None:
        self.folder = assignment / "given"
        self.files = {str(path.relative_to(self.folder)): path for path in files_in(self.folder)}
        self.copies: dict[str, Path] = {}  # the files to add, by their name in the folder
        self.forwarders: dict[str, str] = {}  # the forwarding modules to add, with their text
        self.kept: dict[str, Path] = {}  # sources not copied, as the given file is newer

    def add(self, name: str, source: Path, outright: bool = False) -> None:
        """Adds a file. An existing one is replaced only by a newer one, or if `outright`."""
        if name in self.copies:
            return
        if present := self.files.get(name):
            if filecmp.cmp(present, source, shallow=False):
                return
            if not outright and present.stat().st_mtime_ns > source.stat().st_mtime_ns:
                self.kept[name] = source
                return
        self.files[name] = self.copies[name] = source

    def forward(self, module: str) -> None:
        """Adds a module that lets examples import the student's file as part of a package."""
        if not self.module(module):
            text = _FORWARDER.format(module=module, name=module.rpartition(".")[2])
            self.forwarders[module_file_names(module)[-1]] = text

    def additions(self) -> dict[str, str | Path]:
        """Maps each new name in the assignment's folder to a file to copy or a text to write."""
        new: dict[str, str | Path] = {**self.copies, **self.forwarders}
        return {f"given/{name}": content for name, content in new.items()}

    def stale_warnings(self) -> Iterator[str]:
        for name, source in self.kept.items():
            yield (
                f"{self.folder / name}: kept, since it is newer than {source}, from which it "
                "differs; to replace it, pass that with --given"
            )

    def header(self, module: str) -> Path | None:
        found = (self.files.get(module + suffix) for suffix in HEADER_SUFFIXES)
        return next(filter(None, found), None)

    def headers(self) -> dict[str, Path]:
        names = (name for name in sorted(self.files) if name.endswith(HEADER_SUFFIXES))
        return {name: self.files[name] for name in names if "/" not in name}

    def module(self, module: str) -> Path | None:
        """Returns a given module's Python source, unless it only forwards to the student's."""
        found = (self.files[name] for name in module_file_names(module) if name in self.files)
        opening = _FORWARDER.partition("{")[0].encode()
        return next((path for path in found if not path.read_bytes().startswith(opening)), None)

    def has(self, module: str) -> bool:
        """Whether there is a module of that name, in either language."""
        return bool(self.module(module) or self.header(module) or f"{module}.cpp" in self.files)
