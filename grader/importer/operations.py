"""The type of each operation. On an object, an operation is a use of one of its members."""

from collections.abc import Sequence

from .evidence import Evidence, Strength, Typed
from .model import Node, Step, Symbol
from .typesys import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    STR,
    UNKNOWN,
    Type,
    instance_of,
    is_vague,
    join,
    join_all,
    of,
    present,
)
from .values import GRAPH
from .vocabulary import DICT_VIEWS, METHODS, OPERATOR_METHODS

_PYTHON_MEMBERS = {name for kind in (list, dict, set, str, float) for name in dir(kind)}
_SHAPES = {
    "list": of("list", UNKNOWN),
    "dict": of("dict", UNKNOWN, UNKNOWN),
    "set": of("set", UNKNOWN),
    "str": STR,
}


class Operations:
    """Types the operations of one node of one step."""

    def __init__(self, evidence: Evidence, step: Step, node: Node) -> None:
        self.evidence = evidence
        self._step = step
        self._node = node

    def refuse(self, reason: str) -> Typed:
        return self.evidence.refuse(self._step, reason)

    def container(self, type_: Type) -> Typed:
        return self.evidence.container(self._node, type_)

    def member(
        self, cls: Symbol, name: str, arguments: Sequence[Typed] | None, result: Type = UNKNOWN
    ) -> Typed:
        symbol = Symbol(cls.home, f"{cls.name}.{name}")
        if cls == GRAPH and symbol not in self.evidence.catalogue.symbols():
            return self.refuse("uses networkx on a graph that only the C++ program holds")
        value = self.evidence.use(self._step, self._node, symbol, arguments)
        value.tell(result)
        return value if result == UNKNOWN else Typed(result)

    def class_of(self, value: Typed, member: str, attribute: str = "") -> Symbol | None:
        """Returns the value's class. If unknown, guesses from the names for the next round."""
        if value.type == UNKNOWN and self.evidence.strength >= Strength.ASSUMED:
            candidates = self.evidence.classes_with(member)
            kinds = [kind for kind in _SHAPES if member in METHODS[kind]]
            if member not in _PYTHON_MEMBERS:
                candidates = candidates or self.evidence.classes - {GRAPH}
                if namesake := self.evidence.given_class_like(attribute):
                    candidates = {namesake}
            elif attribute:
                candidates = set()
            if len(candidates) == 1:
                value.tell(instance_of(*candidates))
            elif len(kinds) == 1 and not candidates:
                value.tell(_SHAPES[kinds[0]])
        elif is_vague(value.type) and self.evidence.strength >= Strength.ASSUMED:
            if member in DICT_VIEWS and not self.evidence.classes_with(member):
                value.tell(_SHAPES["dict"])  # so far it was only iterated, indexed or measured
        return present(value.type).cls

    def spell(self, value: Typed, member: str) -> None:
        """Records that `value` is printed by `__str__` or `__repr__`. Items use `__repr__`."""
        whole = present(value.type)
        for piece in whole.pieces():
            if piece.cls and whole.kind != "iter":
                self.member(piece.cls, member if piece is whole else "__repr__", [], STR)

    def items(self, value: Typed, use: str = "iterable") -> Typed:
        """Returns an item of `value`. `use` is the kind to assume if its kind is unknown."""
        type_ = present(value.type)
        if type_.cls:
            iterator = self.member(type_.cls, "__iter__", [])
            iterator.tell(of("iter", UNKNOWN))
            if len(stored := self.evidence.classes_passed_to(type_.cls)) == 1:
                self.evidence.suggest(iterator, of("iter", *stored))
            return self.items(iterator)
        if type_ == STR:
            return Typed(STR)
        if type_.kind == "tuple":
            return Typed(join_all(type_.args))
        if type_.kind == "dict":
            return Typed(type_.args[0], lambda key: value.tell(of("dict", key, UNKNOWN)))
        if is_vague(type_):
            self.evidence.suggest(value, of(use, UNKNOWN), Strength.SHOWN)
            kind = use
        else:
            kind = type_.kind
        item = type_.args[0] if type_.args else UNKNOWN
        return Typed(item, lambda told: value.tell(of(kind, told)))

    def item(self, value: Typed, key: Typed, position: object = None) -> Typed:
        """`value[key]`. `position` is the key itself, where it is a constant."""
        type_ = present(value.type)
        if type_.cls:
            return self.member(type_.cls, "__getitem__", [key])
        size = len(type_.args)
        if type_.kind == "tuple" and isinstance(position, int) and -size <= position < size:
            return self.fields(value, size)[position]
        if type_.kind == "dict" or (is_vague(type_) and key.type not in (INT, UNKNOWN)):
            self.evidence.suggest(value, of("dict", key.type, UNKNOWN), Strength.GUESSED)
            if type_.kind != "dict":
                return Typed()
            return Typed(type_.args[1], lambda told: value.tell(of("dict", key.type, told)))
        self.evidence.suggest(key, INT)
        return self.items(value, "sequence")

    def fields(self, value: Typed, count: int) -> list[Typed]:
        """What unpacking `value` into `count` targets gives."""
        type_ = present(value.type)
        if type_ == UNKNOWN:
            self.evidence.suggest(value, of("tuple", *[UNKNOWN] * count))
            return [Typed()] * count
        if type_.kind != "tuple" or len(type_.args) != count:
            return [self.items(value)] * count

        def field(index: int) -> Typed:
            before, after = [UNKNOWN] * index, [UNKNOWN] * (count - index - 1)
            return Typed(type_.args[index], lambda t: value.tell(of("tuple", *before, t, *after)))

        return [field(index) for index in range(count)]

    def unary(self, operator: str, operand: Typed) -> Typed:
        if cls := present(operand.type).cls:
            if operator != "-":
                return self.refuse(f'applies "{operator}" to an object')
            return self._operator(cls, "__neg__", [])
        return Typed(BOOL) if operator == "not" else operand

    def binary(self, operator: str, left: Typed, right: Typed) -> Typed:
        a, b = present(left.type), present(right.type)
        if a.cls and operator in OPERATOR_METHODS:
            return self._operator(a.cls, OPERATOR_METHODS[operator], [right])
        if a.cls or b.cls:
            return self.refuse(f'applies "{operator}" to an object, which cannot be declared')
        if a == STR and operator == "%":
            return self.refuse("formats a string with %")
        if operator == "*" and not {a, b} <= {INT, FLOAT, BOOL}:
            repeated = [each for each in (a, b) if each.kind in ("list", "str", "tuple")]
            return Typed(repeated[0] if repeated and repeated[0].kind != "tuple" else UNKNOWN)
        if a.kind == b.kind == "tuple":
            return Typed(of("tuple", *a.args, *b.args))
        if {a, b} & {INT, FLOAT} != {INT}:  # `f(x) - 1` does not make f an int
            self.evidence.suggest(left, b, Strength.GUESSED)
            self.evidence.suggest(right, a, Strength.GUESSED)
        if operator == "/":
            return Typed(FLOAT)
        if UNKNOWN in (a, b):
            return Typed()
        return self.container(join(*(INT if each == BOOL else each for each in (a, b))))

    def compare(self, operator: str, left: Typed, right: Typed) -> None:
        a, b = present(left.type), present(right.type)
        if operator in ("in", "not in"):
            if b.cls:
                self.member(b.cls, "__contains__", [left], BOOL)
            else:
                self._relate(left, self.items(right, "sized"))
        elif operator in OPERATOR_METHODS and NONE not in (a, b):
            self._relate(left, right)
            if a.cls:
                self.member(a.cls, OPERATOR_METHODS[operator], [right], BOOL)
            elif operator in ("==", "!="):
                for cls in (piece.cls for piece in a.pieces() if piece.cls):
                    self.member(cls, "__eq__", [Typed(instance_of(cls))], BOOL)

    def order(self, item: Typed) -> None:
        """Sorting, or finding the least, compares items with `<`."""
        if present(item.type).cls:
            self.compare("<", item, item)

    def _relate(self, a: Typed, b: Typed) -> None:
        self.evidence.suggest(a, b.type)
        self.evidence.suggest(b, a.type)

    def _operator(self, cls: Symbol, name: str, arguments: list[Typed]) -> Typed:
        result = self.member(cls, name, arguments)
        self.evidence.suggest(result, instance_of(cls), Strength.ASSUMED)
        return result
