"""Parses and prints declarations, which are one-line strings in assignment.json."""

import re
from collections.abc import Callable
from typing import NamedTuple

from .errors import suggestion
from .model import Symbol
from .typesys import NONE, Type, instance_of, of

_TOKEN = re.compile(r"\w+|->|\S")
_ARITY = dict.fromkeys("int float bool str None Any".split(), 0) | {
    "list": 1,
    "set": 1,
    "optional": 1,
    "iter": 1,
    "dict": 2,
}


class Parameter(NamedTuple):
    name: str
    type: Type
    inout: bool = False

    def __str__(self) -> str:
        return f"{self.name}: {'inout ' * self.inout}{self.type}"


class Declaration(NamedTuple):
    """For an attribute, `parameters` is None. A constructor's result is its class."""

    symbol: Symbol
    parameters: tuple[Parameter, ...] | None
    result: Type

    def __str__(self) -> str:
        if self.parameters is None:
            return f"{self.symbol.name}: {self.result}"
        head = f"{self.symbol.name}({', '.join(map(str, self.parameters))})"
        return head if self.symbol.member == "__init__" else f"{head} -> {self.result}"

    def types(self) -> list[Type]:
        """Returns every type in the declaration, including nested ones."""
        whole = [self.result, *(parameter.type for parameter in self.parameters or ())]
        return [piece for type_ in whole for piece in type_.pieces()]


def declared_name(text: str) -> str:
    """Returns the declared name, `f` or `C.m`, even if the rest does not parse."""
    return re.split(r"[(:]", text)[0].replace(" ", "")


class Parser:
    """Raises ValueError with the cause. `find_class` resolves a class name to its symbol."""

    def __init__(self, text: str, find_class: Callable[[str], Symbol]) -> None:
        self._tokens = _TOKEN.findall(text)[::-1]
        self._find_class = find_class

    def declaration(self, home: str) -> Declaration:
        name = self._name("a name")
        if self._accept("."):
            name += "." + self._name("a member's name")
        symbol = Symbol(home, name)
        if symbol.member and self._accept(":"):
            parameters, result = None, self._type()
        else:
            self._expect("(")
            parameters = self._parameters()
            if symbol.member == "__init__":
                if self._accept("->"):
                    self._expect(str(NONE))
                result = instance_of(symbol.owner)
            else:
                self._expect("->")
                result = self._type()
        if self._tokens:
            raise self._error("the end")
        return Declaration(symbol, parameters, result)

    def _parameters(self) -> tuple[Parameter, ...]:
        parameters: list[Parameter] = []
        while not self._accept(")"):
            if parameters:
                self._expect(",")
            name = self._name("a parameter's name")
            self._expect(":")
            inout = self._accept("inout")
            parameters.append(Parameter(name, self._type(), inout))
            if any(piece.kind in ("Any", "None") for piece in parameters[-1].type.pieces()):
                raise ValueError(f'"{name}" needs a type: Any and None are for results only')
        return tuple(parameters)

    def _type(self) -> Type:
        name = self._name("a type")
        args = []
        if self._accept("["):
            args.append(self._type())
            while self._accept(","):
                args.append(self._type())
            self._expect("]")
        if name != "tuple" and name not in _ARITY:
            if args:
                raise ValueError(f'unknown type "{name}"{suggestion(name, [*_ARITY, "tuple"])}')
            return instance_of(self._find_class(name))
        if len(args) != _ARITY.get(name, len(args) or 2):
            raise ValueError(f'"{name}" takes {_ARITY.get(name, "its")} type(s) in brackets')
        return of(name, *args)

    def _name(self, wanted: str) -> str:
        if not self._tokens or not self._tokens[-1].isidentifier():
            raise self._error(wanted)
        return str(self._tokens.pop())

    def _accept(self, token: str) -> bool:
        if found := self._tokens[-1:] == [token]:
            self._tokens.pop()
        return found

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            raise self._error(f'"{token}"')

    def _error(self, wanted: str) -> ValueError:
        found = f'"{self._tokens[-1]}"' if self._tokens else "the end"
        return ValueError(f"expected {wanted}, found {found}")
