"""What the rounds of inference have learnt so far, and how an expression adds to it.

Types flow forwards as `Typed.type`, and backwards through `Typed.tell`: telling `b[0]` that it is
an int tells `b` that it is a sequence of them, which tells the call that made `b`.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from .model import GIVEN, Node, Step, Symbol
from .signatures import Catalogue, Signature, Site
from .typesys import (
    CALLABLE,
    NONE,
    UNKNOWN,
    Type,
    fill,
    instance_of,
    is_complete,
    is_mixed,
    join,
    of,
    present,
)


class Typed(NamedTuple):
    type: Type = UNKNOWN
    tell: Callable[[Type], None] = lambda _: None


class Strength(IntEnum):
    """How reliable evidence is. Weaker evidence is used later, and only to fill gaps."""

    SHOWN = 0  # the value's repr, or a literal that it is compared with
    USED = 1  # the value is passed where a known type is expected
    ASSUMED = 2  # the value has a member unique to one class, or comes from a class's operator
    GUESSED = 3  # `print` showed 5, which may have been a string


def refuses_type(symbol: Symbol) -> str:
    return f"expects {symbol.name} to refuse a type, which in C++ the compiler does"


class Evidence:
    """What inference has learnt, kept across rounds. Nodes are keyed by id()."""

    def __init__(self, catalogue: Catalogue, classes: set[Symbol], given: Iterable[str]) -> None:
        self.catalogue = catalogue
        self.classes = classes
        self.strength = Strength.SHOWN
        self.signatures: list[Signature] = []
        self.types: dict[int, Type] = {}
        self.sites: list[Site] = []  # of this round
        self.refusals: dict[Step, str] = {}  # of this round
        self._given_classes = sorted(given)
        self._sites_by_node: dict[int, list[Site]] = {}  # of this round
        self._all_sites: dict[tuple[int, Symbol], Site] = {}
        self._contents: dict[int, Type] = {}

    def run_round(self, visit_everything: Callable[[], None]) -> bool:
        """Returns whether anything was learnt."""
        before = self._state()
        self.sites, self._sites_by_node, self.refusals = [], {}, {}
        visit_everything()
        self.signatures = self.catalogue.signatures(self.sites)
        return self._state() != before

    def suggest(self, value: Typed, hint: Type, strength: Strength = Strength.USED) -> None:
        if self.strength >= strength and not is_complete(value.type) and not is_mixed(hint):
            value.tell(fill(value.type, hint))

    def refuse(self, step: Step, reason: str) -> Typed:
        """Marks the step Python-only, if the last round, with final types, refuses it too."""
        self.refusals.setdefault(step, reason)
        return Typed()

    def container(self, node: Node, type_: Type) -> Typed:
        """Returns a container made at `node`, whose type widens with what is later put in it."""
        known = join(type_, self._contents.get(id(node), UNKNOWN))

        def tell(told: Type) -> None:
            if not is_mixed(wider := join(known, told)) and wider.kind == type_.kind:
                self._contents[id(node)] = wider

        return Typed(type_ if is_mixed(known) else known, tell)

    def use(
        self, step: Step, node: Node, symbol: Symbol, arguments: Sequence[Typed] | None
    ) -> Typed:
        """Records a call, or an attribute use if `arguments` is None. Returns its result."""
        types = [argument.type for argument in arguments or ()]
        if any(is_mixed(t) or {CALLABLE, of("tuple")} & set(t.pieces()) for t in types):
            return self.refuse(step, f"passes {symbol.name} a value that has no one C++ type")
        if step.raises and self.catalogue.is_ill_typed(symbol, types, self.signatures):
            return self.refuse(step, refuses_type(symbol))
        homes = {piece.cls.home for type_ in types for piece in type_.pieces() if piece.cls}
        if symbol.is_students and homes - {symbol.home, GIVEN}:
            return self.refuse(step, f"passes {symbol.name} an object of another exercise")
        site = self._all_sites.setdefault((id(node), symbol), Site(step, node, symbol))
        site.arguments = None if arguments is None else types
        self.sites.append(site)
        self._sites_by_node.setdefault(id(node), []).append(site)
        if symbol.member == "__init__":
            result = instance_of(symbol.owner)
        else:
            result = site.signature.result if site.signature else UNKNOWN
        if site.signature:
            for argument, parameter in zip(arguments or (), site.signature.parameters or ()):
                self.suggest(argument, parameter)
        may_be_none = site.evidence == NONE or site.evidence.kind == "optional"
        return Typed(result if may_be_none else present(result), site.observe)

    def type_of(self, node: Node) -> Type:
        return self.types.get(id(node), UNKNOWN)

    def sites_at(self, node: Node) -> Sequence[Site]:
        return self._sites_by_node.get(id(node), ())

    def classes_with(self, member: str) -> set[Symbol]:
        return {symbol.owner for symbol in self._symbols() if symbol.member == member}

    def is_in_use(self, cls: Symbol) -> bool:
        return any(symbol.owner == cls and symbol.member for symbol in self._symbols())

    def classes_passed_to(self, cls: Symbol) -> set[Type]:
        """Returns the object types passed to the methods of `cls`, which it may also return."""
        methods = [each for each in self.signatures if each.symbol.owner == cls]
        return {type_ for each in methods for type_ in each.parameters or () if type_.cls}

    def given_class_like(self, name: str) -> Symbol | None:
        """The given class that an attribute is named after, as `rect` is after `Rect`."""
        wanted = name.replace("_", "").lower()
        alike = [each for each in self._given_classes if each.lower() == wanted]
        return Symbol(GIVEN, alike[0]) if alike else None

    def _symbols(self) -> list[Symbol]:
        return [*self.catalogue.symbols(), *(signature.symbol for signature in self.signatures)]

    def _state(self) -> object:
        sites = [(site.arguments, site.evidence) for site in self.sites]
        return sites, dict(self.types), dict(self._contents)
