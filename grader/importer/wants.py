"""What an expected output says about the value that gave it."""

import ast
import doctest
import re
import warnings
from collections.abc import Mapping
from typing import Any

from .model import Step, Symbol
from .typesys import FLOAT, NONE, UNKNOWN, Type, instance_of, join_all, of

NO_LITERAL = object()

_DISPLAYS = {ast.List: "list", ast.Set: "set"}


class _NotARepr(Exception):
    pass


def literal(text: str) -> Any:
    """The value that the text spells, or else NO_LITERAL."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text.strip())
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return NO_LITERAL


def matches(step: Step, printed: str) -> bool:
    try:
        return bool(ast.literal_eval(step.want) == ast.literal_eval(printed))
    except (SyntaxError, ValueError, TypeError):
        flags = sum(doctest.OPTIONFLAGS_BY_NAME[option] for option in step.options)
        return doctest.OutputChecker().check_output(step.want, printed, flags)


def names_exception(text: str) -> bool:
    """Whether the text is a traceback's last line, which the judge treats as a whole traceback."""
    return re.fullmatch(r"(\w+Error|\w*Exception|StopIteration)(:.*)?\n", text) is not None


def type_of_repr(text: str, classes: Mapping[str, Symbol]) -> Type | None:
    """The type of the value that Python would show as `text`; None if it is just some text."""
    text = text.strip()
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval").body
        if isinstance(tree, ast.Tuple) and not text.startswith("("):
            return None
        type_ = _type(tree, classes)
    except (SyntaxError, ValueError, RecursionError, MemoryError, _NotARepr):
        return None
    return None if type_ == NONE else type_  # a None is never shown


def _type(tree: ast.expr, classes: Mapping[str, Symbol]) -> Type:
    match tree:
        case ast.Constant(value=None):
            return NONE
        case ast.Constant(value=bool() | int() | float() | str() as value):
            return Type(type(value).__name__)
        case ast.Constant(value=value) if value is ...:
            return UNKNOWN
        case ast.Name(id="nan" | "inf"):
            return FLOAT
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return _type(operand, classes)
        case ast.List(elts=items) | ast.Set(elts=items):
            return of(_DISPLAYS[type(tree)], join_all(_type(item, classes) for item in items))
        case ast.Tuple(elts=items):
            return of("tuple", *(_type(item, classes) for item in items))
        case ast.Dict(keys=keys, values=items):
            sides = [key for key in keys if key], items
            return of("dict", *(join_all(_type(each, classes) for each in side) for side in sides))
        case ast.Call(func=ast.Name(id="set"), args=[]):
            return of("set", UNKNOWN)
        case ast.Call(func=ast.Name(id=name)) if name in classes:
            return instance_of(classes[name])
    raise _NotARepr
