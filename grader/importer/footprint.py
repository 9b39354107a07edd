"""Which variables a piece of Python touches, from its syntax alone.

This is all that is known about a step that has no tree, so it errs on the side of too many.
"""

import ast
import builtins
from collections.abc import Iterable
from dataclasses import dataclass, field

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_READING_METHODS = frozenset("copy count get index items join keys values format".split())


@dataclass
class Footprint:
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)  # in place: `a[0] = 1`, `a.sort()`
    lends: set[str] = field(default_factory=set)  # to a function that is not a builtin


def footprint_of(trees: Iterable[ast.AST]) -> Footprint:
    """Leaves out the variables that are local to a function or a comprehension."""
    found = Footprint()
    for tree in trees:
        _collect(tree, found)
    return found


def _collect(tree: ast.AST, found: Footprint) -> None:
    match tree:
        case ast.Name(id=name, ctx=context):
            (found.reads if isinstance(context, ast.Load) else found.binds).add(name)
        case ast.arg(arg=name):
            found.binds.add(name)
        case ast.alias(name=name, asname=alias):
            found.binds.add(alias or name.partition(".")[0])
        case ast.AugAssign(target=target):
            found.reads |= _roots(target)
            found.changes |= _roots(target)
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(
            ctx=ast.Store() | ast.Del()
        ):
            found.changes |= _roots(tree)
        case ast.Call():
            _collect_call(tree, found)
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            found.binds.add(name)

    if isinstance(tree, (*_COMPREHENSIONS, ast.Lambda, ast.FunctionDef, ast.ClassDef)):
        _collect_scope(tree, found)
    else:
        for child in ast.iter_child_nodes(tree):
            _collect(child, found)


def _collect_call(call: ast.Call, found: Footprint) -> None:
    if isinstance(call.func, ast.Attribute) and call.func.attr not in _READING_METHODS:
        found.changes |= _roots(call.func.value)
    if not (isinstance(call.func, ast.Name) and hasattr(builtins, call.func.id)):
        for argument in [*call.args, *(keyword.value for keyword in call.keywords)]:
            found.lends |= _roots(argument)


def _collect_scope(tree: ast.AST, found: Footprint) -> None:
    inner = footprint_of(ast.iter_child_nodes(tree))
    outer_reads = inner.reads - inner.binds
    found.reads |= outer_reads
    # A local variable may stand for an item of anything that the scope reads.
    found.changes |= outer_reads if inner.changes & inner.binds else inner.changes
    found.lends |= outer_reads if inner.lends & inner.binds else inner.lends


def _roots(tree: ast.AST) -> set[str]:
    """The variables that the value of `tree` is, is a piece of, or is put together from."""
    match tree:
        case ast.Name(id=name):
            return {name}
        case ast.Subscript(value=base) | ast.Attribute(value=base) | ast.Starred(value=base):
            return _roots(base)
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return {name for item in items for name in _roots(item)}
    return set()
