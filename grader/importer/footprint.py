"""Finds which variables a piece of Python touches, from its syntax alone.

Nothing else is known about a Python-only step, so the analysis errs on the side of too many.
"""

import ast
import builtins
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_READING_METHODS = frozenset("copy count get index items join keys values format".split())


@dataclass
class Footprint:
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)  # in place: `a[0] = 1`, `a.sort()`
    lends: set[str] = field(default_factory=set)  # passed to a function that is not a builtin
    rebinds: set[str] = field(default_factory=set)  # in a function, through `global`
    may_read: set[str] = field(default_factory=set)  # those of `reads` that only a callee reads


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
            found.reads |= roots(target)
            found.changes |= roots(target)
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(
            ctx=ast.Store() | ast.Del()
        ):
            found.changes |= roots(tree)
        case ast.Call():
            _collect_call(tree, found)
        case ast.Global(names=names):
            found.rebinds.update(names)
        case ast.MatchMapping(rest=str(name)):
            found.binds.add(name)
        case _ if isinstance(bound := getattr(tree, "name", None), str):
            found.binds.add(bound)  # of a definition, an `except ... as`, or a pattern

    if isinstance(tree, (*DEFINITIONS, *_COMPREHENSIONS, ast.Lambda)):
        _collect_scope(tree, found)
    else:
        for child in ast.iter_child_nodes(tree):
            _collect(child, found)


def _collect_call(call: ast.Call, found: Footprint) -> None:
    if isinstance(call.func, ast.Attribute) and call.func.attr not in _READING_METHODS:
        if not re.match("assert[A-Z]", call.func.attr):  # unittest's assertions change nothing
            found.changes |= roots(call.func.value)
    if not (isinstance(call.func, ast.Name) and hasattr(builtins, call.func.id)):
        for argument in [*call.args, *(keyword.value for keyword in call.keywords)]:
            found.lends |= roots(argument)


def _collect_scope(tree: ast.AST, found: Footprint) -> None:
    inner = footprint_of(ast.iter_child_nodes(tree))
    outer_reads = inner.reads - (inner.binds - inner.rebinds)
    if isinstance(tree, ast.ClassDef):  # methods do not see the class's own names
        methods = (each for each in tree.body if isinstance(each, DEFINITIONS))
        outer_reads |= footprint_of(methods).reads
    elif isinstance(tree, _COMPREHENSIONS):
        outer_reads |= footprint_of([tree.generators[0].iter]).reads
        named = (node.target for node in ast.walk(tree) if isinstance(node, ast.NamedExpr))
        found.binds |= {target.id for target in named}
    found.reads |= outer_reads
    found.rebinds |= inner.rebinds
    # A local variable may stand for an item of anything that the scope reads.
    found.changes |= outer_reads if inner.changes & inner.binds else inner.changes
    found.lends |= outer_reads if inner.lends & inner.binds else inner.lends


def roots(tree: ast.AST) -> set[str]:
    """The variables that the value of `tree` is, is a piece of, or is put together from."""
    match tree:
        case ast.Name(id=name):
            return {name}
        case ast.Subscript(value=base) | ast.Attribute(value=base) | ast.Starred(value=base):
            return roots(base)
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return {name for item in items for name in roots(item)}
    return set()


def called_name(node: ast.AST) -> str:
    """Returns "f" for `f(...)` or `x.f(...)`, and "" for any other node."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""
