"""Finds the docstrings of a Python file as doctest's finder would, but without running it."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from .footprint import DEFINITIONS
from .outline import Outline, bindings

_PROMPT = ">>>"


class Docstring(NamedTuple):
    name: str  # within the module; empty for the module's own
    text: str
    numbers: list[int]  # the line of the file that each of its lines is on


def find_docstrings(outline: Outline) -> list[Docstring]:
    """Returns the file's docstrings in doctest's order."""
    found = [*_within(outline.tree.body, ""), *_listed(outline)]
    docstrings = [Docstring(name, at.value, _numbers(at, outline.lines)) for name, at in found]
    return sorted(docstrings)


def _within(body: list[ast.stmt], name: str) -> Iterator[tuple[str, ast.Constant]]:
    """Yields the docstrings of a module or a class, and of everything that it defines."""
    members = bindings(body)
    yield from _own([members["__doc__"]] if "__doc__" in members else body, name)
    for member, definition in members.items():
        if isinstance(definition, DEFINITIONS):
            inner = f"{name}.{_mangled(member, name)}" if name else member
            find = _within if isinstance(definition, ast.ClassDef) else _own
            yield from find(definition.body, inner)


def _own(body: list[ast.stmt], name: str) -> Iterator[tuple[str, ast.Constant]]:
    match body[:1]:
        case [ast.Expr(value=string) | ast.Assign(targets=[ast.Name(id="__doc__")], value=string)]:
            if isinstance(string, ast.Constant) and isinstance(string.value, str):
                yield name, string


def _listed(outline: Outline) -> Iterator[tuple[str, ast.Constant]]:
    """Yields the strings of a literal `__test__` dict, whether inline or named constants."""

    def assigned(name: str) -> ast.expr | None:
        statement = outline.own.get(name)
        return statement.value if isinstance(statement, ast.Assign | ast.AnnAssign) else None

    if isinstance(table := assigned("__test__"), ast.Dict):
        for key, value in zip(table.keys, table.values):
            string = assigned(value.id) if isinstance(value, ast.Name) else value
            if isinstance(key, ast.Constant) and string:
                yield from _own([ast.Expr(string)], f"__test__.{key.value}")


def _mangled(member: str, cls: str) -> str:
    is_private = member.startswith("__") and not member.endswith("__")
    return f"_{cls.rpartition('.')[2].lstrip('_')}{member}" if is_private else member


def _numbers(string: ast.Constant, lines: list[str]) -> list[int]:
    """Maps docstring lines to file lines by matching prompts, as escapes add and join lines."""
    written = [line.encode() for line in lines[string.lineno - 1:string.end_lineno]]
    written[-1] = written[-1][: string.end_col_offset]
    written[0] = written[0][string.col_offset:]
    prompts = [
        number
        for number, line in enumerate(written, string.lineno)
        for _ in re.findall(_PROMPT.encode(), line)
    ]
    numbers, number = [], string.lineno - 1
    for line in string.value.split("\n"):
        count = line.count(_PROMPT)
        number = prompts[0] if count and prompts else number + 1
        del prompts[:count]
        numbers.append(min(number, string.lineno + len(written) - 1))
    return numbers
