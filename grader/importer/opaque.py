"""Traces a Python-only step, assuming that it reads and changes all that its footprint allows."""

import ast
from collections.abc import Collection

from .footprint import roots
from .heap import NOTHING, Value, fresh, holding, reach, union
from .model import Step, Symbol
from .tracing import Binding, Trace
from .typesys import UNKNOWN


def trace_opaque(
    step: Step, index: int, variables: dict[str, Binding], classes: Collection[Symbol]
) -> Trace:
    """Returns the step's trace, and binds in `variables` the names that it assigns."""
    trace = Trace() if step.only_defines else _uses(step, variables)
    value = _assigned(step, variables, classes)
    if not (step.raises and all(isinstance(each, ast.Assign) for each in step.syntax)):
        for name in step.footprint.binds:
            own = fresh(UNKNOWN) if value is None else value
            variables[name] = Binding(frozenset([index]), own)
    return trace


def _uses(step: Step, variables: dict[str, Binding]) -> Trace:
    footprint = step.footprint
    trace = Trace(actors=[symbol for symbol in step.mentions if symbol.is_students])
    for name in sorted(footprint.reads & variables.keys()):
        (trace.may_read if name in footprint.may_read else trace.reads).append(variables[name])
        value = variables[name].value
        makers = sorted({cell.maker for cell in value if cell.maker and cell.maker.is_students})
        if name == _receiver(step):
            trace.actors[:0] = makers
            trace.alters = bool(makers)
        else:
            (trace.actors if name in footprint.changes else trace.inspected).extend(makers)
    lends = footprint.lends if step.mentions or trace.actors or step.is_effect else set()
    for name in (footprint.changes | lends) & variables.keys():
        trace.change(reach(variables[name].value), bool(trace.actors))
    used = reach(union(binding.value for binding in trace.reads))
    trace.change(frozenset(cell for cell in used if cell.kind == "iter"), False)
    if step.is_effect and not trace.changes:
        trace.changes_globals_of = {symbol.home for symbol in trace.actors}
    return trace


def _receiver(step: Step) -> str | None:
    """The variable whose method is the step's outermost call."""
    method = step.call.func if step.call else None
    return min(roots(method), default=None) if isinstance(method, ast.Attribute) else None


def _assigned(
    step: Step, variables: dict[str, Binding], classes: Collection[Symbol]
) -> Value | None:
    """Returns what is known of the value that the step assigns, or None if nothing is."""
    if step.only_defines:
        return NOTHING
    match step.syntax:
        case [ast.Assign(value=ast.Name(id=name))] if name in variables:
            return variables[name].value
        case [ast.Assign(value=value)] if _is_immutable(value):
            return NOTHING
        case [ast.Assign()] if isinstance(step.callee, Symbol) and step.callee in classes:
            made = holding(fresh(UNKNOWN), "object")
            for cell in made:
                cell.maker = step.callee
            return made
    return None


def _is_immutable(value: ast.expr) -> bool:
    match value:
        case ast.Tuple(elts=items):
            return all(map(_is_immutable, items))
        case ast.BinOp(left=left, right=right):
            return _is_immutable(left) and _is_immutable(right)
        case ast.UnaryOp(operand=operand):
            return _is_immutable(operand)
    return isinstance(value, ast.Constant | ast.JoinedStr | ast.Lambda)
