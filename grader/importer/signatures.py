"""Sorts the calls that the examples make into signatures."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from . import prose
from .cpp_parameters import CppParameter, cpp_parameters
from .cpp_source import CppSource
from .declarations import Declaration
from .hints import Hint
from .model import Node, Step, Symbol
from .typesys import (
    NONE,
    UNKNOWN,
    Type,
    accepts,
    fill,
    instance_of,
    is_complete,
    is_mixed,
    join,
    join_all,
    present,
)


@dataclass(eq=False)
class Site:
    """One use of a function or member, spelled out or implied, as `len(p)` implies `__len__`."""

    step: Step
    node: Node
    symbol: Symbol
    arguments: list[Type] | None = None  # None for an attribute
    evidence: Type = UNKNOWN  # what the examples show about its result
    signature: "Signature | None" = None

    def observe(self, result: Type) -> None:
        self.evidence = join(self.evidence, result)

    @property
    def operands(self) -> list[Node]:
        """The expressions passed, where the call is spelled out."""
        match self.node:
            case ["call", ["student" | "given", *_], operands, _] | ["method", _, _, operands, _]:
                if len(operands) == len(self.arguments or ()):
                    return list(operands)
        return []


@dataclass(eq=False)
class Signature:
    symbol: Symbol
    parameters: list[Type] | None
    declared: Declaration | None = None
    result: Type = UNKNOWN
    sites: list[Site] = field(default_factory=list)
    inout: set[int] = field(default_factory=set)

    def admit(self, site: Site) -> bool:
        """Adds the call and returns True if it fits. An undeclared signature widens to fit."""
        ours, theirs = self.parameters or [], site.arguments or []
        if (self.parameters is None, len(ours)) != (site.arguments is None, len(theirs)):
            return False
        joined = list(map(join, ours, theirs))
        if not all(map(accepts, ours, theirs)) and (self.declared or any(map(is_mixed, joined))):
            return False
        ours[:] = joined
        self.sites.append(site)
        site.signature = self
        return True


class Catalogue:
    """What the declarations, the teacher's Python and the prose say of functions and classes."""

    def __init__(
        self,
        declared: Iterable[Declaration],
        hints: Mapping[Symbol, Hint],
        words: str,
        cpp: CppSource,
    ) -> None:
        """`cpp` is the teacher's solution in C++."""
        self._cpp = cpp
        self._hints = hints
        self._words = words
        self._keyword_names: dict[tuple[Symbol, int], str] = {}  # names known only from a call
        self._declared: dict[Symbol, list[Declaration]] = {}
        for declaration in declared:
            self._declared.setdefault(declaration.symbol, []).append(declaration)

    def symbols(self) -> list[Symbol]:
        return list(self._declared)

    def declarations(self) -> list[Declaration]:
        return [each for declarations in self._declared.values() for each in declarations]

    def is_class(self, symbol: Symbol) -> bool | None:
        """Whether the symbol is a class, or None if only the examples can tell."""
        if symbol in self._declared:
            return False
        is_declared = any(each.owner == symbol for each in self._declared)
        if symbol in self._hints and not is_declared:
            return self._hints[symbol].is_class
        return is_declared or prose.calls_it_a_class(self._words, symbol.name) or None

    def parameter_names(self, symbol: Symbol, count: int) -> list[str] | None:
        """At least `count` names, from a declaration, a definition or else the prose."""
        declared = [
            [parameter.name for parameter in declaration.parameters or ()]
            for declaration in self._declared.get(symbol, [])
        ]
        if roomy := [names for names in declared if len(names) >= count]:
            return min(roomy, key=len)
        if symbol in self._hints and len(self._hints[symbol].names) >= count:
            return list(self._hints[symbol].names)
        struct = self._cpp.structs.get(symbol.owner.name) if symbol.member == "__init__" else None
        if struct and not struct.has_constructor and len(struct.members) >= count:
            return list(struct.members)
        spellings = [symbol.member or symbol.name]
        if symbol.member == "__init__":
            spellings.insert(0, symbol.owner.name)
        found = (prose.parameter_names(self._words, name, count) for name in spellings)
        return next(filter(None, found), None)

    def cpp_parameters(self, signature: Signature) -> list[list[CppParameter]]:
        """The C++ signatures for these arguments that have a reference or a pointer."""
        symbol, types = signature.symbol, signature.parameters or []
        name = symbol.owner.name if symbol.member in ("", "__init__") else symbol.member
        lists = [position for position, each in enumerate(types) if each.kind == "list"]
        return cpp_parameters(f"{self._words}\n{self._cpp.text}", name, len(types), lists)

    def positions(self, symbol: Symbol, count: int, keywords: Sequence[str]) -> list[str] | None:
        """The order of the `keywords` that follow `count` arguments; None if they leave a gap."""
        total = count + len(keywords)
        if names := self.parameter_names(symbol, total):
            order = names[count:total]
        else:
            order = [
                self._keyword_names.setdefault((symbol, position), keyword)
                for position, keyword in enumerate(keywords, count)
            ]
        return order if set(order) == set(keywords) else None

    def keyword_name(self, symbol: Symbol, position: int) -> str | None:
        return self._keyword_names.get((symbol, position))

    def signatures(self, sites: Sequence[Site]) -> list[Signature]:
        """Returns a signature with its result for each kind of call, in order of first use."""
        candidates: dict[Symbol, list[Signature]] = {}
        # A call such as `f([])` fits many signatures, so it is placed after they all exist.
        for site in sorted(sites, key=lambda each: not all(map(is_complete, each.arguments or ()))):
            if site.symbol not in candidates:
                candidates[site.symbol] = list(map(_declared, self._declared.get(site.symbol, [])))
            known = candidates[site.symbol]
            best_first = sorted(known, key=lambda each: each.parameters != site.arguments)
            if not any(signature.admit(site) for signature in best_first):
                parameters = None if site.arguments is None else list(site.arguments)
                known.append(Signature(site.symbol, parameters))
                known[-1].admit(site)
        used = list(dict.fromkeys(site.signature for site in sites if site.signature))
        for signature in used:
            evidence = join_all(site.evidence for site in signature.sites)
            signature.result = fill(self._stated_result(signature), evidence)
            if signature.symbol in self._hints and not signature.declared:
                _follow(self._hints[signature.symbol], signature)
        return used

    def is_ill_typed(
        self, symbol: Symbol, arguments: Sequence[Type], used: Sequence[Signature]
    ) -> bool:
        """Whether the annotations rule out this call, and no used or declared signature fits."""
        for each in [*used, *map(_declared, self._declared.get(symbol, ()))]:
            ours = each.parameters or []
            if (each.symbol, len(ours)) == (symbol, len(arguments)):
                if all(map(accepts, ours, arguments)):
                    return False
        pairs = zip(self._hints.get(symbol, Hint()).parameters, arguments)
        return any(is_complete(ours) and not accepts(ours, theirs) for ours, theirs in pairs)

    def _stated_result(self, signature: Signature) -> Type:
        symbol = signature.symbol
        if signature.declared:
            return signature.declared.result
        if symbol.member == "__init__":
            return instance_of(symbol.owner)
        if symbol.is_students and signature.parameters is None:
            # An attribute that a given class has too is most likely inherited from it.
            inherited = {
                declaration.result
                for other, declarations in self._declared.items()
                if not other.is_students and other.member == symbol.member
                for declaration in declarations
                if declaration.parameters is None
            }
            if len(inherited) == 1:
                return inherited.pop()
        return UNKNOWN


def _follow(hint: Hint, signature: Signature) -> None:
    """Applies annotations to a signature. The examples win, since their output must be matched."""
    is_absent = signature.result == NONE and hint.result.kind == "optional"
    signature.result = hint.result if is_absent else fill(signature.result, hint.result)
    # If `f(2)` shows `2` despite `-> float`, f returns its argument, so keep the parameter an int.
    may_widen = present(signature.result) == present(hint.result) or hint.result in (UNKNOWN, NONE)
    parameters = signature.parameters or []
    for position, (shown, annotated) in enumerate(zip(parameters, hint.parameters)):
        widens = may_widen and is_complete(annotated) and accepts(present(annotated), shown)
        parameters[position] = present(annotated) if widens else fill(shown, annotated)


def _declared(declaration: Declaration) -> Signature:
    if declaration.parameters is None:
        return Signature(declaration.symbol, None, declaration)
    types = [parameter.type for parameter in declaration.parameters]
    inout = {i for i, parameter in enumerate(declaration.parameters) if parameter.inout}
    return Signature(declaration.symbol, types, declaration, inout=inout)
