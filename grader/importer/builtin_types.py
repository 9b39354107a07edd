"""The types of the builtins, and of the methods of plain values."""

from collections.abc import Mapping, Sequence

from .evidence import Strength, Typed
from .operations import Operations
from .typesys import (
    BOOL,
    FLOAT,
    INT,
    MIXED,
    NONE,
    STR,
    UNKNOWN,
    Type,
    is_vague,
    join_all,
    of,
    present,
)
from .vocabulary import METHODS

_FIXED_RESULTS = {
    "int": INT,
    "float": FLOAT,
    "bool": BOOL,
    "str": STR,
    "isinstance": BOOL,
    "range": of("list", INT),
}
_STRING_METHODS = {
    "join": STR,
    "strip": STR,
    "split": of("list", STR),
    "startswith": BOOL,
    "endswith": BOOL,
}


def call_builtin(
    operations: Operations, name: str, arguments: Sequence[Typed], keywords: Mapping[str, Typed]
) -> Typed:
    first = arguments[0] if arguments else Typed()
    cls = present(first.type).cls
    match name, len(arguments):
        case "print" | "str" | "repr", _:
            for argument in arguments:
                operations.spell(argument, "__repr__" if name == "repr" else "__str__")
            return Typed(NONE if name == "print" else STR)
        case "len", 1 if cls:
            return operations.member(cls, "__len__", [], INT)
        case "len", _:
            operations.items(first, "sized")
            return Typed(INT)
        case "int" | "float" | "bool" | "abs" | "round" | "next", _ if cls:
            return operations.refuse(f"applies {name} to an object")
        case "abs", _:
            return first
        case "round", count:
            operations.evidence.suggest(first, FLOAT)
            return Typed(INT) if count == 1 else first
        case "count", _:
            start = keywords.get("start", first if arguments else Typed(INT))
            return Typed(of("iter", join_all(each.type for each in [start, *arguments])))
        case "min" | "max", count if count > 1:
            operations.order(first)
            return Typed(join_all(argument.type for argument in arguments))
        case "dict", 0:
            return operations.container(of("dict", UNKNOWN, UNKNOWN))
        case "list" | "set", 0:
            return operations.container(of(name, UNKNOWN))
    if name in _FIXED_RESULTS:
        return Typed(_FIXED_RESULTS[name])
    return _consume(operations, name, first, arguments, "key" in keywords)


def _consume(
    operations: Operations, name: str, source: Typed, arguments: Sequence[Typed], has_key: bool
) -> Typed:
    """Infers the result of a builtin that consumes an iterable."""
    use = {"next": "iter", "reversed": "sequence"}.get(name, "iterable")
    # A value that is sorted is more likely an unordered container than a generator.
    item = operations.items(source, "sized" if name in ("sorted", "set", "dict") else use)
    if name in ("sorted", "min", "max") and not has_key:
        operations.order(item)
    match name:
        case "next" | "min" | "max" if len(arguments) == 1:
            return item
        case "next":
            return Typed(item.type)  # the value shown may be the default
        case "sum":
            return Typed(INT) if item.type == BOOL else item
        case "list" | "sorted":
            return collection("list", item)
        case "set":
            return collection("set", item)
        case "iter" | "reversed" | "islice":
            return collection("iter", item)
        case "enumerate":
            return collection("iter", tuple_of([Typed(INT), item]))
        case "zip":
            return collection("iter", tuple_of([item, *map(operations.items, arguments[1:])]))
        case "dict" if present(source.type).kind != "dict":
            return mapping(*operations.fields(item, 2))
        case "dict":
            return source
        case "all" | "any":
            return Typed(BOOL)
    return source if source.type.kind == "tuple" else Typed()  # a tuple's length is in its type


def call_method(
    operations: Operations, value: Typed, name: str, arguments: Sequence[Typed]
) -> Typed:
    type_ = present(value.type)
    candidates = METHODS.values() if is_vague(type_) else [METHODS.get(type_.kind, set())]
    if not any(name in names for names in candidates):
        return operations.refuse(unknown_member(type_, name))
    if name in ("index", "count"):
        return Typed(INT)
    if name == "copy":
        return value
    if name in _STRING_METHODS:
        if name == "join" and arguments:
            operations.items(arguments[0]).tell(STR)
        return Typed(_STRING_METHODS[name])
    if type_.kind == "dict":
        return _call_dict_method(operations, value, name, arguments)
    if is_vague(type_):
        return Typed()
    item = operations.items(value)
    if name in ("append", "add", "insert", "extend") and arguments:
        added = operations.items(arguments[0]) if name == "extend" else arguments[-1]
        item.tell(added.type)
        operations.evidence.suggest(added, item.type, Strength.GUESSED)
    elif name == "sort":
        operations.order(item)
    return item if name == "pop" else Typed(NONE)


def _call_dict_method(
    operations: Operations, value: Typed, name: str, arguments: Sequence[Typed]
) -> Typed:
    key = operations.items(value)
    item = operations.item(value, arguments[0] if arguments else key)
    views = {"keys": key, "values": item, "items": tuple_of([key, item])}
    # The value that `get` shows may be the default, which says nothing about the items' type.
    return collection("list", views[name]) if name in views else Typed(item.type)


def unknown_member(type_: Type, name: str) -> str:
    if type_ == MIXED:
        return f"uses .{name} on values of several types"
    if is_vague(type_):
        return f"uses .{name} on a result whose class is not declared"
    return f"uses {type_.kind}.{name}"


def collection(kind: str, item: Typed) -> Typed:
    def tell(told: Type) -> None:
        if len(told.args) == 1 and told.kind != "tuple":
            item.tell(told.args[0])

    return Typed(of(kind, item.type), tell)


def tuple_of(fields: Sequence[Typed], kind: str = "tuple") -> Typed:
    def tell(told: Type) -> None:
        if told.kind == kind and len(told.args) == len(fields):
            for field, type_ in zip(fields, told.args):
                field.tell(type_)

    return Typed(of(kind, *(field.type for field in fields)), tell)


def mapping(key: Typed, item: Typed) -> Typed:
    return tuple_of([key, item], "dict")


def either(values: Sequence[Typed]) -> Typed:
    """Returns a value that may be any of `values`, such as an item of a list literal."""

    def tell(told: Type) -> None:
        for value in values:
            value.tell(told)

    return Typed(join_all(value.type for value in values), tell)
