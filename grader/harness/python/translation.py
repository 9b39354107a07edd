"""Compiles an example's source, with the hooks added.

Compiling takes longer than running most examples, and the result is the same for every student. So
the judge has it done once, in a process with no student's code, and sends it with the source.
"""

import ast
import marshal
from collections.abc import Callable, Collection
from types import CodeType

from . import rewriting
from .causes import assigned_names
from .containment import is_contained

# The code, the operator if the example is just a comparison, the names that the example assigns to,
# and whether it is contained (see containment.py).
Translation = tuple[CodeType, str | None, list[str], bool]


def parse(source: str, flags: int = 0) -> ast.Interactive:
    flags |= ast.PyCF_ONLY_AST
    tree: ast.Interactive = compile(source + "\n", "<doctest>", "single", flags, dont_inherit=True)
    return tree


def translate(
    tree: ast.Interactive, names: Collection[str], members: Collection[str],
    is_students: Callable[[object], bool], flags: int = 0,
) -> Translation:
    assigned, contained = assigned_names(tree), is_contained(tree, is_students)
    operator = rewriting.keep_sides(tree)
    tree = rewriting.ExampleRewriter(names, members).visit(tree)
    rewriting.import_one_by_one(tree, is_students)
    code = compile(tree, "<doctest>", "single", flags, dont_inherit=True)
    return code, operator, assigned, contained


def pack(source: str, names: Collection[str], members: Collection[str]) -> str:
    """Serialises a translation. Returns "" if each student's process must make its own."""
    try:
        tree = parse(source)
        # What an import becomes depends on the student's files. A constant set may be unpacked in
        # another order than it was written in, which can change the order of its items.
        if any(isinstance(each, ast.Import | ast.ImportFrom | ast.Set) for each in ast.walk(tree)):
            return ""
        return marshal.dumps(translate(tree, names, members, lambda _: False)).hex()
    except Exception:
        return ""


def is_surely_contained(source: str, exercises: Collection[str]) -> bool:
    """Whether the example is contained for every student whose own files are contained."""
    try:
        return is_contained(parse(source), exercises.__contains__)
    except Exception:
        return False


def unpack(packed: str) -> Translation:
    translation: Translation = marshal.loads(bytes.fromhex(packed))
    return translation
