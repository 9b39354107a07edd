"""Works out the signatures that the examples of all texts call for.

Every step is visited again and again until nothing more is learnt, since an example far down may
be the first to show what an earlier call returns.
"""

from collections.abc import Mapping, Sequence

from .builtin_types import (
    call_builtin,
    call_method,
    collection,
    either,
    mapping,
    tuple_of,
    unknown_member,
)
from .evidence import Evidence, Strength, Typed
from .model import Node, Step, Symbol, Text, asserted, named_symbol, shown_expression, walk
from .operations import Operations
from .signatures import Catalogue
from .typesys import BOOL, CALLABLE, NONE, PRINTS, STR, instance_of, present, type_of_value
from .wants import names_exception, type_of_repr

_MOST_ROUNDS = 12  # per strength: `xs.append(xs)` would nest for ever


def infer(texts: Sequence[Text], catalogue: Catalogue, given: Mapping[str, str]) -> Evidence:
    """Infers signatures, makes keywords positional, and marks steps that cannot be declared."""
    evidence = Evidence(catalogue, _classes(texts, catalogue), given)

    def visit_everything() -> None:
        for text in texts:
            variables: dict[str, Typed] = {}
            for step in text.steps:
                _Visitor(evidence, step, variables).visit_step()

    for strength in Strength:
        evidence.strength = strength
        for _ in range(_MOST_ROUNDS):
            if not evidence.run_round(visit_everything):
                break
    for step, reason in evidence.refusals.items():
        step.python_only = reason
    return evidence


def _classes(texts: Sequence[Text], catalogue: Catalogue) -> set[Symbol]:
    """Finds the classes. By default, a capitalised name is one unless it only gives plain data."""
    classes = {symbol.owner for symbol in catalogue.symbols() if symbol.member}
    for step in (step for text in texts for step in text.steps):
        shows_data = type_of_repr(step.want, {}) is not None
        call = shown_expression(step)
        shown = call[1] if shows_data and call and call[0] == "call" else None
        named = [(named_symbol(node), node is shown) for node in walk(step.code)]
        if not step.code and isinstance(step.callee, Symbol):
            named = [(step.callee, shows_data)]
        for symbol, gives_data in named:
            if symbol:
                known = catalogue.is_class(symbol)
                if known or (known is None and symbol.name[0].isupper() and not gives_data):
                    classes.add(symbol)
    return classes


class _Visitor:
    def __init__(self, evidence: Evidence, step: Step, variables: dict[str, Typed]) -> None:
        self._evidence = evidence
        self._step = step
        self._variables = variables

    def visit_step(self) -> None:
        if self._step.python_only:
            self._variables.update(dict.fromkeys(self._step.footprint.binds, Typed()))
        else:
            self._block(self._step.code)

    def _block(self, statements: list[Node]) -> None:
        for statement in statements:
            operations = Operations(self._evidence, self._step, statement)
            match statement:
                case ["show", expression]:
                    value = self._visit(expression)
                    operations.spell(value, "__repr__")
                    self._learn_from_output(statement, value)
                case ["assign", targets, expression]:
                    value = self._visit(expression)
                    for target in targets:
                        self._assign(target, value)
                case ["augment", target, operator, expression]:
                    old, operand = self._visit(target), self._visit(expression)
                    self._assign(target, operations.binary(operator, old, operand))
                case ["for", target, iterable, body]:
                    self._assign(target, operations.items(self._visit(iterable)))
                    self._block(body)
                case ["if", condition, then, otherwise]:
                    self._visit(condition)
                    self._block(then + otherwise)

    def _learn_from_output(self, statement: Node, value: Typed) -> None:
        step = self._step
        if step.raises or asserted(step) or names_exception(step.want):
            return
        if not step.want:
            value.tell(NONE)
            return
        shown = type_of_repr(step.want, {cls.name: cls for cls in sorted(self._evidence.classes)})
        is_whole_step = len(step.code) == 1 and step.code[0] is statement
        match statement[1]:
            case ["call", ["builtin", "print"], [argument], _] if is_whole_step:
                printed = NONE if step.want.splitlines()[-1] == "None" else shown or STR
                self._evidence.suggest(self._visit(argument), printed, Strength.GUESSED)
            case _ if not is_whole_step or "ELLIPSIS" in step.options and not shown:
                pass
            case _ if any(piece.cls for piece in value.type.pieces()):
                pass  # an object's repr is whatever its class says
            case _ if shown:
                value.tell(shown)
            case ["call" | "method", *_] if self._evidence.strength is Strength.GUESSED:
                value.tell(PRINTS)

    def _assign(self, target: Node, value: Typed) -> None:
        operations = Operations(self._evidence, self._step, target)
        match target:
            case ["name", name]:
                self._variables[name] = value
                return
            case ["tuple", targets]:
                for each, field in zip(targets, operations.fields(value, len(targets))):
                    self._assign(each, field)
                return
            case ["index", base, key] if cls := present(self._visit(base).type).cls:
                operations.member(cls, "__setitem__", [self._visit(key), value], NONE)
                return
        slot = self._visit(target)
        slot.tell(value.type)
        self._evidence.suggest(value, slot.type)

    def _visit(self, node: Node) -> Typed:
        value = self._expression(node, Operations(self._evidence, self._step, node))
        self._evidence.types[id(node)] = value.type
        return value

    def _all(self, nodes: list[Node]) -> list[Typed]:
        return [self._visit(node) for node in nodes]

    def _expression(self, node: Node, operations: Operations) -> Typed:
        match node:
            case ["value", constant]:
                type_ = type_of_value(constant)
                return operations.container(type_) if type_.args else Typed(type_)
            case ["name", name]:
                return self._variables.get(name, Typed())
            case ["list" | "set" as kind, items]:
                return collection(kind, either(self._all(items)))
            case ["tuple", items]:
                return tuple_of(self._all(items))
            case ["dict", pairs]:
                return mapping(*(either([self._visit(p[side]) for p in pairs]) for side in (0, 1)))
            case ["call", ["builtin", name], arguments, keywords]:
                named = {keyword: self._visit(each) for keyword, each in keywords.items()}
                return call_builtin(operations, name, self._all(arguments), named)
            case ["call", callee, _, _] if symbol := named_symbol(callee):
                if symbol in self._evidence.classes:
                    symbol = Symbol(symbol.home, f"{symbol.name}.__init__")
                return self._evidence.use(self._step, node, symbol, self._arguments(node, symbol))
            case ["call", callee, _, _]:
                return self._member(node, operations, callee, "__call__")
            case ["method", base, name, _, _] | ["attr", base, name]:
                return self._member(node, operations, base, name)
            case ["index", base, key]:
                constant = key[1] if key[0] == "value" else None
                return operations.item(self._visit(base), self._visit(key), constant)
            case ["slice", base, *bounds]:
                self._all([bound for bound in bounds if bound])
                whole = self._visit(base)
                if present(whole.type).cls:
                    return operations.refuse("slices an object")
                operations.items(whole, "sequence")
                return Typed() if whole.type.kind == "tuple" else whole
            case ["unary", operator, operand]:
                return operations.unary(operator, self._visit(operand))
            case ["binary", operator, left, right]:
                return operations.binary(operator, self._visit(left), self._visit(right))
            case ["compare", left, links]:
                self._compare(operations, left, links)
                return Typed(BOOL)
            case ["and" | "or", operands]:
                return Typed(either(self._all(operands)).type)
            case ["choose", *operands]:
                return either(self._all(operands)[1:])
            case ["comprehension", kind, item, clauses]:
                return self._comprehension(kind, item, clauses)
            case _ if (cls := named_symbol(node)) and not self._evidence.is_in_use(cls):
                return operations.refuse(f"asks about {cls.name}, which is not a declared class")
        return Typed(CALLABLE)

    def _member(self, node: Node, operations: Operations, base: Node, name: str) -> Typed:
        receiver = self._visit(base)
        if name == "__copy__":
            if not (copied := present(receiver.type).cls):
                return operations.refuse("copies with the module copy what is not an object")
            return operations.member(copied, name, [], instance_of(copied))
        if cls := operations.class_of(receiver, name, base[2] if base[0] == "attr" else ""):
            symbol = Symbol(cls.home, f"{cls.name}.{name}")
            arguments = None if node[0] == "attr" else self._arguments(node, symbol)
            return operations.member(cls, name, arguments)
        if node[0] == "method":
            return call_method(operations, receiver, name, self._all(node[3]))
        return operations.refuse(unknown_member(present(receiver.type), name))

    def _arguments(self, call: Node, symbol: Symbol) -> list[Typed]:
        *_, arguments, keywords = call
        if keywords:
            if order := self._evidence.catalogue.positions(symbol, len(arguments), list(keywords)):
                arguments += [keywords.pop(name) for name in order]
            else:
                reason = f"passes {symbol.name} keywords that do not continue its declaration"
                self._evidence.refuse(self._step, reason)
        return self._all(arguments)

    def _compare(self, operations: Operations, left: Node, links: list[Node]) -> None:
        for operator, right in links:
            a, b = self._visit(left), self._visit(right)
            operations.compare(operator, a, b)
            if operator in ("==", "is") and (self._step.want == "True\n" or asserted(self._step)):
                for value, other, literal in [(a, b, right), (b, a, left)]:
                    if literal[0] == "value" and not present(value.type).cls:
                        value.tell(other.type)
            left = right

    def _comprehension(self, kind: str, item: Node, clauses: list[Node]) -> Typed:
        inner = _Visitor(self._evidence, self._step, dict(self._variables))
        for target, iterable, conditions in clauses:
            operations = Operations(self._evidence, self._step, iterable)
            inner._assign(target, operations.items(inner._visit(iterable)))
            inner._all(conditions)
        if kind == "dict":
            return mapping(*inner._all(item[1]))
        return collection("iter" if kind == "generator" else kind, inner._visit(item))
