"""Whether code can neither leave nor find a trace outside the student's own modules.

If all that a process has run is such, importing those modules again is as good as starting another
process. Anything that is not known to be harmless counts against it. This guards against accidents,
and not against a student, who could only spoil their own marks by getting past it.
"""

import ast
import builtins
from collections.abc import Callable

from .rewriting import nodes_of

# They keep no state that code without assignments to attributes could change, but for the generator
# of `random`, which is seeded again.
HARMLESS_MODULES = frozenset("""
    __future__ bisect collections collections.abc copy functools heapq itertools math random string
    typing unicodedata""".split())

_HARMLESS_BUILTINS = """
    abs all any ascii bin bool bytearray bytes callable chr complex dict divmod enumerate filter
    float format frozenset hex int isinstance issubclass iter len list map max min next oct ord pow
    print range repr reversed round set slice sorted str sum tuple type zip""".split()

_OTHER_BUILTINS = {name for name in vars(builtins) if name.islower()} - {*_HARMLESS_BUILTINS}

# Private attributes, and those that lead to frames or to the modules that a harmless one uses.
_WAYS_OUT = "_", "ag_", "cr_", "gi_", "tb_", "sys"

_MAIN_GUARD = ast.dump(ast.parse("__name__ == '__main__'", mode="eval").body)


def is_contained(tree: ast.AST, is_students: Callable[[object], bool]) -> bool:
    def is_harmless(module: str | None) -> bool:
        return module in HARMLESS_MODULES or is_students(module)

    for node in nodes_of(tree):
        if type(node) is ast.Name:
            if node.id in _OTHER_BUILTINS or node.id.startswith("__"):
                return False
        elif type(node) is ast.Attribute:
            if node.attr.startswith(_WAYS_OUT) or type(node.ctx) is not ast.Load:
                return False
        elif type(node) is ast.Import:
            if not all(is_harmless(each.name) for each in node.names):
                return False
        elif type(node) is ast.ImportFrom:
            leads_out = any(each.name.startswith(_WAYS_OUT) for each in node.names)
            if leads_out or node.level or not is_harmless(node.module):
                return False
        elif type(node) is ast.ClassDef:  # A set orders its objects by where they lie in memory.
            return False
    return True


def as_imported(module: ast.Module) -> ast.Module:
    """Without what only runs if it is the main program."""
    body: list[ast.stmt] = []
    for each in module.body:
        if isinstance(each, ast.If) and ast.dump(each.test) == _MAIN_GUARD:
            body += each.orelse
        else:
            body.append(each)
    return ast.Module(body, [])
