"""Decides whether code is contained: it shares no state outside the student's own modules.

A process that has run only contained code can be reused, since importing those modules again is as
good as starting a new one. Anything not known to be harmless makes code uncontained. This guards
only against accidents: a student who got past it could spoil only their own marks.
"""

import ast
import builtins
from collections.abc import Callable

from .rewriting import nodes_of

# Code cannot change the state of these modules without assigning to an attribute. The exception is
# the generator of `random`, which is seeded again.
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
        elif type(node) is ast.ClassDef:  # A set orders instances by their memory addresses.
            return False
    return True


def as_imported(module: ast.Module) -> ast.Module:
    """Returns the module without the code under `if __name__ == '__main__'`."""
    body: list[ast.stmt] = []
    for each in module.body:
        if isinstance(each, ast.If) and ast.dump(each.test) == _MAIN_GUARD:
            body += each.orelse
        else:
            body.append(each)
    return ast.Module(body, [])
