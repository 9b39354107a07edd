"""The types of declarations, and the partial ones that inference passes through on the way."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from .model import Symbol


class Type(NamedTuple):
    kind: str
    args: tuple["Type", ...] = ()
    cls: Symbol | None = None  # of an "object"

    def __str__(self) -> str:
        if self.cls:
            return self.cls.name
        return f"{self.kind}[{', '.join(map(str, self.args))}]" if self.args else self.kind

    def pieces(self) -> Iterator["Type"]:
        yield self
        for argument in self.args:
            yield from argument.pieces()


UNKNOWN = Type("Any")  # no evidence yet
MIXED = Type("mixed")  # evidence that no one type fits
PRINTS = Type("prints")  # the result of a call whose output is not a value's repr
CALLABLE = Type("callable")
NONE, BOOL, INT, FLOAT, STR = map(Type, ["None", "bool", "int", "float", "str"])

# The kinds that a value may have when only its use is known. Each use rules out more kinds.
_USES = {
    "iterable": {"sized", "sequence", "list", "set", "iter", "dict", "str", "tuple", "object"},
    "sized": {"sequence", "list", "set", "dict", "str", "tuple", "object"},
    "sequence": {"list", "dict", "str", "tuple", "object"},
}


def of(kind: str, *args: Type) -> Type:
    return Type(kind, args)


def instance_of(cls: Symbol) -> Type:
    return Type("object", cls=cls)


def is_vague(type_: Type) -> bool:
    """Whether not even the outermost kind is known."""
    return type_ == UNKNOWN or type_.kind in _USES


def is_complete(type_: Type) -> bool:
    return not any(map(is_vague, type_.pieces()))


def is_mixed(type_: Type) -> bool:
    return MIXED in type_.pieces()


def is_mutable(type_: Type) -> bool:
    """Whether a value of this type might be changed in place, or hold one that might."""
    if type_.kind in ("tuple", "optional"):
        return any(map(is_mutable, type_.args))
    return type_ not in (NONE, BOOL, INT, FLOAT, STR, PRINTS, CALLABLE)


def present(type_: Type) -> Type:
    return type_.args[0] if type_.kind == "optional" else type_


def join(a: Type, b: Type) -> Type:
    """The narrowest type of both, with MIXED wherever they cannot be reconciled."""
    if a == b or UNKNOWN in (a, b):
        return b if a == UNKNOWN else a
    if {a, b} == {INT, FLOAT}:
        return FLOAT
    if {a, b} == {NONE, PRINTS}:
        return PRINTS
    if {a, b} & {MIXED, PRINTS}:
        return MIXED
    if NONE in (a, b):
        return of("optional", present(b if a == NONE else a))
    if "optional" in (a.kind, b.kind):
        return of("optional", join(present(a), present(b)))
    if a.kind in _USES.get(b.kind, ()):
        a, b = b, a
    if b.kind in _USES.get(a.kind, ()):
        return of(b.kind, join(a.args[0], b.args[0])) if len(b.args) == 1 else b
    if (a.kind, a.cls, len(a.args)) == (b.kind, b.cls, len(b.args)):
        return of(a.kind, *map(join, a.args, b.args))
    return MIXED


def join_all(types: Iterable[Type]) -> Type:
    return reduce(join, types, UNKNOWN)


def fill(type_: Type, hint: Type) -> Type:
    """Fills the unknown pieces of `type_` from `hint`. The known pieces never change."""
    if type_ == UNKNOWN:
        return hint
    if type_.kind == "optional":
        return type_ if hint == NONE else of("optional", fill(present(type_), present(hint)))
    hint = present(hint)
    if hint.kind in _USES.get(type_.kind, ()):
        return of(hint.kind, fill(type_.args[0], hint.args[0])) if len(hint.args) == 1 else hint
    same_kind = type_.kind == hint.kind or type_.kind in _USES.get(hint.kind, ())
    if same_kind and len(type_.args) == len(hint.args):
        return type_._replace(args=tuple(map(fill, type_.args, hint.args)))
    return type_


def accepts(parameter: Type, argument: Type) -> bool:
    """Whether `argument` can be passed as it is. Unknown pieces are assumed to fit."""
    return join(parameter, argument) == parameter


def settle(type_: Type) -> Type:
    """The type to declare once all evidence is in. UNKNOWN stands for what is still open."""
    args = tuple(of("optional", UNKNOWN) if a == NONE else settle(a) for a in type_.args)
    if type_ == PRINTS:
        return NONE
    if type_.kind == "iterable":
        return of("iter", *args)
    # Choose a list: objects are seldom in a set, and nothing of an Any could be shown.
    has_objects = type_.kind == "sized" and any(piece.cls for piece in type_.pieces())
    if has_objects or (type_.kind == "sequence" and args != (UNKNOWN,)):
        return of("list", *args)
    if is_vague(type_) or type_ in (MIXED, CALLABLE) or type_ == of("tuple"):
        return UNKNOWN
    return type_._replace(args=args)


def type_of_value(value: object) -> Type:
    """The type of a value in its JSON spelling."""
    match value:
        case None:
            return NONE
        case list():
            return of("list", join_all(map(type_of_value, value)))
        case {"set": items}:
            return of("set", join_all(map(type_of_value, items)))
        case {"tuple": items}:
            return of("tuple", *map(type_of_value, items))
        case {"dict": pairs}:
            return of("dict", *(join_all(type_of_value(p[side]) for p in pairs) for side in (0, 1)))
        case {"float": _}:
            return FLOAT
    return Type(type(value).__name__)
