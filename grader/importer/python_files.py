"""Turns a Python file into texts, one for each docstring that has examples."""

import ast
import builtins
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from .constants import constants_for
from .decoding import read_text
from .directives import has_marking_tag
from .docstrings import find_docstrings
from .errors import Location
from .footprint import footprint_of
from .imports import required_imports
from .model import Step, Text, steps_in
from .outline import Outline
from .reading import read_comments, read_steps


def read_docstrings(path: Path, notes: list[str]) -> list[Text]:
    outline = Outline(path, read_text(path))
    texts, prose = [], []
    for name, docstring, numbers in find_docstrings(outline):
        steps, words = read_steps(docstring.split("\n"), numbers, str(path), notes)
        prose.append(words)
        if steps:
            title = f"{module_of(path)}.{name}".removesuffix(".")
            texts.append(Text(path, title, steps, prelude=_prelude(outline, steps)))
    steps = steps_in(texts)
    holds_only_tests = _tests_another_module(outline, steps)
    for text in texts:
        text.only_tags_count = any(map(has_marking_tag, steps))
        text.outline = None if holds_only_tests else outline
        text.modules = [] if holds_only_tests else [module_of(path)]
    if texts:
        texts[0].prose = "\n".join(prose)
        texts[0].comments = read_comments(outline.lines, str(path), notes)
    return texts


def module_of(path: Path) -> str:
    """Returns the file's module name, with `_` for characters an exercise's name cannot have."""
    stem = path.resolve().parent.name if path.stem == "__init__" else path.name.partition(".")[0]
    return re.sub(r"[^\w-]|^-|^$", "_", stem)


def rename_module(texts: Sequence[Text], module: str) -> None:
    """Renames a lone Python file's module to --module, unless other texts do not use the file."""
    outlines = {text.outline for text in texts if text.outline}
    if len(outlines) != 1:
        return
    [outline] = outlines
    others = [step for text in texts if not text.outline for step in text.steps]
    if not others or _names_read(others) & outline.own.keys():
        for text in (text for text in texts if text.outline):
            text.name = module + text.name.removeprefix(text.modules[0])
            text.modules = [module]


def _names_read(steps: Sequence[Step]) -> set[str]:
    return footprint_of(statement for step in steps for statement in step.syntax).reads


def _prelude(outline: Outline, steps: Sequence[Step]) -> Step:
    """The file's imports and constants that the examples use, and a student's file may lack."""
    bound: set[str] = set()
    free: set[str] = set()
    for footprint in (footprint_of(step.syntax) for step in steps):
        free |= footprint.reads - bound
        bound |= footprint.binds
    if any(not outline.offers(name) and not hasattr(builtins, name) for name in free - bound):
        free.add("*")
    imports = [each for name in free for each in outline.imports.get(name, ())]
    imports.sort(key=lambda each: (each.lineno, each.names[0].lineno, each.names[0].col_offset))
    syntax: list[ast.stmt] = [*imports, *constants_for(outline, steps, free)]
    where = Location(str(outline.path), imports[0].lineno if imports else 1)
    return Step(where, "", syntax=syntax, footprint=footprint_of(syntax))


def _tests_another_module(outline: Outline, steps: Sequence[Step]) -> bool:
    """Whether the file only holds tests, like a test_stats.py whose functions carry docstrings."""
    prelude = _prelude(outline, steps)
    statements = [*prelude.syntax, *(s for step in steps for s in step.syntax)]
    imported = required_imports(statements) - sys.stdlib_module_names
    is_named_as_test = re.search(r"(\b|_)(doc)?tests?(\b|_)", outline.path.stem) is not None
    is_plausible = is_named_as_test or (bool(imported) and not outline.own)
    own = outline.own.keys() - prelude.footprint.binds
    return is_plausible and not _names_read(steps) & own
