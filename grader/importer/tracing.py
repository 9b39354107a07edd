"""Runs one step over the model in heap.py, noting what the step reads and may change."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .answers import answers, demands_identity
from .evidence import Evidence
from .heap import NOTHING, Cell, Value, fresh, holding, items_of, reach, tuple_of, union
from .model import Node, Step, Symbol, named_symbol, walk
from .signatures import Site
from .typesys import is_mutable
from .vocabulary import CHANGING_METHODS, DICT_VIEWS

_ITERATOR_BUILTINS = {"iter", "reversed", "islice", "count", "zip", "enumerate"}
_READING_MEMBERS = {"__len__", "__contains__", "__str__", "__repr__", "__eq__", "__iter__"}
_INSPECTING_MEMBERS = _READING_MEMBERS | {f"__{m}__" for m in "getitem ne lt le gt ge".split()}


class Binding(NamedTuple):
    steps: frozenset[int]  # the steps that may have assigned it last
    value: Value


@dataclass
class Trace:
    reads: list[Binding] = field(default_factory=list)  # as they were before the step
    may_read: list[Binding] = field(default_factory=list)  # in a function that it calls
    changes: dict[Cell, bool] = field(default_factory=dict)  # True if changed by student code
    actors: list[Symbol] = field(default_factory=list)  # whose code acts, outermost first
    inspected: list[Symbol] = field(default_factory=list)  # classes whose objects it only reads
    alters: bool = False  # it calls a method, or a function with an inout parameter
    changes_copy: bool = False
    equates_copy: bool = False  # it expects a plain-data result to be identical (`is`) to another
    changes_globals_of: set[str] = field(default_factory=set)

    @property
    def participants(self) -> list[Symbol]:
        return self.actors + self.inspected

    def change(self, value: Value, by_student: bool) -> None:
        for cell in value:
            if cell.kind != "tuple":
                self.changes[cell] = by_student or self.changes.get(cell, False)


class Tracer:
    """Traces one step."""

    def __init__(
        self, step: Step, index: int, variables: dict[str, Binding], evidence: Evidence
    ) -> None:
        self._step = step
        self._index = index
        self._variables = variables
        self._evidence = evidence
        self._own: dict[str, Value] = {}  # what the step has assigned so far
        self._pulled: dict[int, list[Symbol]] = {}
        self._targets: set[int] = set()
        self._trace = Trace()

    def trace(self) -> Trace:
        """Returns the step's trace, and binds the variables that the step assigns."""
        for statement in self._step.code:
            # Trace a loop twice, since it may carry a value from its end back to its start.
            self._block([statement] * (2 if statement[0] == "for" else 1))
        for node in walk(self._step.code):
            self._note_participants(node)
        certain = not self._step.raises and all(each[0] != "if" for each in self._step.code)
        for name, value in self._own.items():
            binding = Binding(frozenset([self._index]), value)
            if (old := self._variables.get(name)) and not (certain and self._assigns(name)):
                binding = Binding(binding.steps | old.steps, value | old.value)
            self._variables[name] = binding
        return self._trace

    def _note_participants(self, node: Node) -> None:
        trace = self._trace
        for site in self._evidence.sites_at(node):
            if site.symbol.is_students:
                inspects = site.arguments is None or site.symbol.member in _INSPECTING_MEMBERS
                only_reads = inspects and id(node) not in self._targets
                (trace.inspected if only_reads else trace.actors).append(site.symbol.owner)
        trace.actors += [maker for maker in self._pulled.get(id(node), []) if maker.is_students]

    def _assigns(self, name: str) -> bool:
        targets = [statement[1] for statement in self._step.code if statement[0] == "assign"]
        return ["name", name] in walk(targets)

    def _block(self, statements: list[Node]) -> None:
        for statement in statements:
            match statement:
                case ["show", expression]:
                    self._visit(expression)
                    self._note_global_effect(expression)
                case ["assign", targets, expression]:
                    value = self._visit(expression)
                    for target in targets:
                        self._assign(target, value)
                case ["augment", target, _, expression]:
                    old = self._visit(target)
                    self._store(old, items_of(self._visit(expression)), target[0] == "name")
                    self._assign(target, old)
                case ["for", target, iterable, body]:
                    self._assign(target, items_of(self._visit(iterable)))
                    self._block(body)
                case ["if", condition, then, otherwise]:
                    self._visit(condition)
                    for name in self._step.footprint.binds & self._step.footprint.reads:
                        self._read(name)  # one branch may read what only the other assigns
                    self._block(then + otherwise)

    def _note_global_effect(self, shown: Node) -> None:
        """A bare call with nothing to show and nothing to change must act on hidden state."""
        symbol = named_symbol(shown[1]) if shown[0] == "call" else None
        if symbol and symbol.is_students and self._step.is_effect and not self._all(shown[2]):
            self._trace.changes_globals_of.add(symbol.home)

    def _assign(self, target: Node, value: Value) -> None:
        match target:
            case ["name", name]:
                self._own[name] = value | self._own.get(name, NOTHING)
            case ["tuple", targets]:
                for position, each in enumerate(targets):
                    self._assign(each, items_of(value, position))
            case [kind, base, *rest]:
                self._targets.add(id(target))
                self._all([node for node in rest if isinstance(node, list)])
                self._store(self._visit(base), items_of(value) if kind == "slice" else value)

    def _store(self, container: Value, contents: Value, stays_local: bool = True) -> None:
        self._trace.change(container, False)
        for cell in container:
            cell.holds |= contents
            self._trace.changes_copy |= stays_local and bool(cell.copied_from)

    def _read(self, name: str) -> Value:
        if name in self._own:
            return self._own[name]
        if binding := self._variables.get(name):
            self._trace.reads.append(binding)
            return binding.value
        return NOTHING

    def _all(self, nodes: Sequence[Node]) -> Value:
        return union([self._visit(node) for node in nodes])

    def _visit(self, node: Node) -> Value:
        value = self._expression(node)
        return value if is_mutable(self._evidence.type_of(node)) else NOTHING

    def _expression(self, node: Node) -> Value:
        sites = self._evidence.sites_at(node)
        match node:
            case ["value", _]:
                return fresh(self._evidence.type_of(node))
            case ["name", name]:
                return self._pull(node, self._read(name))
            case ["list" | "set", items]:
                return holding(self._all(items))
            case ["tuple", items]:
                return tuple_of([self._visit(item) for item in items])
            case ["dict", pairs]:
                return holding(union(map(self._all, pairs)))
            case ["call", ["builtin", name], arguments, keywords]:
                value = self._all([*arguments, *keywords.values()])
                if name == "next":  # even where inference could not tell that it is an iterator
                    self._trace.change(value, False)
                return _builtin(name, value)
            case ["call", receiver, arguments, _] | ["method", receiver, _, arguments, _] if sites:
                return self._call(sites[0], self._visit(receiver), self._all(arguments))
            case ["method", receiver, name, arguments, _]:
                return self._method(self._visit(receiver), name, self._all(arguments))
            case ["attr", base, _]:
                return self._fetch(node, self._visit(base))
            case ["index", base, key]:
                container, _ = self._visit(base), self._visit(key)
                if sites and sites[0].symbol.member == "__getitem__":
                    self._call(sites[0], container, NOTHING)
                    return self._fetch(node, container)
                return items_of(container, key[1] if key[0] == "value" else None)
            case ["slice", base, *bounds]:
                self._all([bound for bound in bounds if bound])
                return holding(items_of(self._visit(base)))
            case ["unary" | "binary", _, *operands]:
                value = self._all(operands)
                return self._call(sites[0], NOTHING, value) if sites else holding(items_of(value))
            case ["compare", left, links]:
                operands = [left, *(right for _, right in links)]
                self._note_identity(node, operands, list(map(self._visit, operands)))
            case ["and" | "or", operands] | ["choose", *operands]:
                return self._all(operands)
            case ["comprehension", kind, item, clauses]:
                return self._comprehension(kind, item, clauses)
        return NOTHING

    def _note_identity(self, node: Node, operands: list[Node], values: list[Value]) -> None:
        if any(each.node is node and demands_identity(each) for each in answers(self._step)):
            kinds = {self._evidence.type_of(each).kind for each in operands}
            is_plain = bool(kinds & {"list", "set", "dict", "tuple"})
            self._trace.equates_copy |= is_plain and values[0].isdisjoint(values[1])

    def _pull(self, node: Node, value: Value) -> Value:
        """Any use of an iterator may advance it, and those that it draws from."""
        iterators = [cell for cell in reach(value) if cell.kind == "iter"]
        outermost_first = sorted(iterators, key=lambda cell: -len(reach(frozenset([cell]))))
        self._pulled[id(node)] = [cell.maker for cell in outermost_first if cell.maker]
        for cell in iterators:
            self._trace.change(frozenset([cell]), cell.maker is not None)
        return value

    def _call(self, site: Site, receiver: Value, arguments: Value) -> Value:
        symbol = site.symbol
        inout = site.signature.inout if site.signature else set()
        if symbol.is_students:
            self._trace.change(reach(receiver | arguments), True)
        elif symbol.member not in _READING_MEMBERS:
            self._trace.change(reach(receiver if symbol.member else arguments), False)
        for position, operand in enumerate(site.operands):
            if position in inout and not is_mutable((site.arguments or [])[position]):
                self._change_reference(operand)
        if inout or symbol.member and symbol.member != "__init__":
            self._trace.alters = True
        self._trace.changes_copy |= bool(inout) and any(cell.copied_from for cell in arguments)
        for cell in receiver:
            cell.holds |= arguments
        result = fresh(self._evidence.type_of(site.node))
        for cell in reach(result):
            if cell.kind in ("iter", "object"):  # these stay in the program and may keep references
                cell.holds |= receiver | arguments
            if symbol.is_students and (cell.kind == "iter" or symbol.member == "__init__"):
                cell.maker = symbol.owner
        shared = [cell for cell in reach(receiver | arguments) if cell.kind == "object"]
        may_be_shared = symbol.member != "__init__" and any(c.kind == "object" for c in result)
        return result.union(shared) if may_be_shared else result

    def _change_reference(self, operand: Node) -> None:
        """Gives a variable passed by reference its own cell, as if it held a list."""
        if operand[0] in ("index", "attr"):
            self._trace.change(self._visit(operand[1]), True)
        elif operand[0] == "name" and operand[1] not in self._own:
            if binding := self._variables.get(operand[1]):
                binding = binding._replace(value=binding.value or holding(NOTHING))
                self._variables[operand[1]] = binding
                self._trace.change(binding.value, True)

    def _method(self, receiver: Value, name: str, arguments: Value) -> Value:
        if name in CHANGING_METHODS:
            self._store(receiver, items_of(arguments) if name == "extend" else arguments)
        if name in ("pop", "get"):
            return items_of(receiver) | arguments
        items = items_of(receiver)
        if name in DICT_VIEWS:
            return receiver | holding(items | holding(items, "tuple"))  # a view follows its dict
        return holding(items)

    def _fetch(self, node: Node, holder: Value) -> Value:
        """Models an object's attribute or item: a handle if it is an object, or else a copy."""
        value = fresh(self._evidence.type_of(node))
        for cell in reach(value):
            if cell.kind == "object":
                cell.holds |= holder
                for each in holder:
                    each.holds.add(cell)
            elif cell.kind != "tuple":
                cell.copied_from, cell.copied_at = holder, self._index
        return value

    def _comprehension(self, kind: str, item: Node, clauses: list[Node]) -> Value:
        outer, first_read = dict(self._own), len(self._trace.reads)
        for target, iterable, conditions in clauses:
            self._assign(target, items_of(self._visit(iterable)))
            self._all(conditions)
        value = self._visit(item)
        self._own = outer
        if kind != "generator":
            return holding(value | items_of(value) if kind == "dict" else value)
        # A generator does its work later, on whatever it has read.
        sources = union(binding.value for binding in self._trace.reads[first_read:])
        sites = [site for node in walk([item, clauses]) for site in self._evidence.sites_at(node)]
        makers = [site.symbol.owner for site in sites if site.symbol.is_students]
        return frozenset([Cell("iter", set(value | sources), maker=next(iter(makers), None))])


def _builtin(name: str, arguments: Value) -> Value:
    items = items_of(arguments)
    if name in ("zip", "enumerate"):
        items |= holding(items, "tuple")
    if name in _ITERATOR_BUILTINS:
        return holding(arguments | items, "iter")
    if name in ("next", "min", "max"):
        return arguments | items
    if name in ("dict", "sum"):
        items |= items_of(items)
    return holding(items, "tuple" if name == "tuple" else "list")
