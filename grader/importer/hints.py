"""What the teacher's own Python says about the signatures of its functions and classes."""

import ast
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .model import Symbol
from .outline import Outline, bindings, executed
from .typesys import BOOL, FLOAT, INT, NONE, STR, UNKNOWN, Type, instance_of, is_mixed, join, of

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_SCALARS = {str(each): each for each in (BOOL, INT, FLOAT, STR)}
_CONTAINERS = {
    **dict.fromkeys(["list", "List", "Sequence", "MutableSequence", "Collection"], "list"),
    **dict.fromkeys(["set", "Set", "AbstractSet"], "set"),
    **dict.fromkeys(["dict", "Dict", "Mapping", "MutableMapping"], "dict"),
    **dict.fromkeys(["Iterator", "Generator"], "iter"),
    "Iterable": "iterable",
}


class Hint(NamedTuple):
    """The annotations of a function, member or class. A type with none is UNKNOWN."""

    names: tuple[str, ...] = ()
    parameters: tuple[Type, ...] = ()
    result: Type = UNKNOWN
    is_class: bool = False


def hints_in(outline: Outline, home: str) -> dict[Symbol, Hint]:
    classes = {name: at for name, at in outline.own.items() if isinstance(at, ast.ClassDef)}
    # The values of a TypedDict are plain dicts.
    own = (name for name, at in classes.items() if "TypedDict" not in map(ast.unparse, at.bases))
    types = {name: instance_of(Symbol(home, name)) for name in own}
    hints = {n: _hint(at, types, 0) for n, at in outline.own.items() if isinstance(at, _FUNCTIONS)}
    for name, cls in classes.items():
        hints[name] = Hint(is_class=True)
        hints |= {f"{name}.{member}": hint for member, hint in _members(cls, types)}
    return {Symbol(home, name): hint for name, hint in hints.items()}


def _members(cls: ast.ClassDef, classes: Mapping[str, Type]) -> Iterator[tuple[str, Hint]]:
    fields = {
        statement.target.id: _type(statement.annotation, classes)
        for statement in executed(cls.body)
        if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name)
    }
    yield from ((name, Hint(result=type_)) for name, type_ in fields.items())
    if fields and not cls.bases or any("NamedTuple" in ast.unparse(each) for each in cls.bases):
        yield "__init__", Hint(tuple(fields), tuple(fields.values()))  # as a dataclass has
    for name, method in bindings(cls.body).items():
        if isinstance(method, _FUNCTIONS):
            is_static = "staticmethod" in map(ast.unparse, method.decorator_list)
            yield name, _hint(method, classes, 0 if is_static else 1)


def _hint(function: _Function, classes: Mapping[str, Type], first: int) -> Hint:
    arguments = function.args
    keywords = [] if arguments.vararg else arguments.kwonlyargs
    named = [*arguments.posonlyargs, *arguments.args, *keywords][first:]
    types = tuple(_type(each.annotation, classes) for each in named)
    return Hint(tuple(each.arg for each in named), types, _type(function.returns, classes))


def _type(annotation: ast.expr | None, classes: Mapping[str, Type]) -> Type:
    match annotation:
        case ast.Constant(value=None):
            return NONE
        case ast.Constant(value=str(quoted)):
            try:
                return _type(ast.parse(quoted, mode="eval").body, classes)
            except (SyntaxError, ValueError):
                return UNKNOWN
        case ast.BinOp(op=ast.BitOr(), left=left, right=right):
            return _applied("Union", [_type(left, classes), _type(right, classes)])
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return classes.get(name) or _SCALARS.get(name) or _applied(name, [])
        case ast.Subscript(value=ast.Name(id=name) | ast.Attribute(attr=name), slice=inside):
            items = inside.elts if isinstance(inside, ast.Tuple) else [inside]
            if name in classes:
                return classes[name]
            is_open = any(isinstance(each, ast.Constant) and each.value is ... for each in items)
            return UNKNOWN if is_open else _applied(name, [_type(each, classes) for each in items])
    return UNKNOWN


def _applied(name: str, arguments: list[Type]) -> Type:
    if kind := _CONTAINERS.get(name):
        return of(kind, *[*arguments, UNKNOWN, UNKNOWN][: 2 if kind == "dict" else 1])
    if name in ("tuple", "Tuple") and arguments:
        return of("tuple", *arguments)
    if name in ("Union", "Optional") and arguments and UNKNOWN not in arguments:
        either = NONE if name == "Optional" else UNKNOWN
        for argument in arguments:
            either = join(either, argument)
        return UNKNOWN if is_mixed(either) else either
    return UNKNOWN
