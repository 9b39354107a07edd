"""Translates Python expressions to the judge's tree, folding what it lacks, innermost first."""

import ast
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from .errors import NoCppForm
from .footprint import footprint_of
from .model import Node
from .modules import Origin
from .scope import Scope
from .values import spell
from .vocabulary import ANY_METHOD, BUILTINS, CHANGING_METHODS, KEYWORDS, OPERATORS

_DISPLAYS = {ast.List: "list", ast.Tuple: "tuple", ast.Set: "set"}
_COMPREHENSIONS = {ast.ListComp: "list", ast.SetComp: "set", ast.GeneratorExp: "generator"}
_CONSTRUCTS = {
    ast.Lambda: "a lambda",
    ast.JoinedStr: "an f-string",
    ast.Starred: "unpacking with *",
    ast.NamedExpr: "the := operator",
    ast.Dict: "unpacking with **",
}


@dataclass
class Variables:
    """What translation has learnt about a text's variables."""

    lost: dict[str, str] = field(default_factory=dict)  # those the judge lacks, with the reason
    graphs: set[str] = field(default_factory=set)  # graphs, which the judge can only pass on
    derived: set[str] = field(default_factory=set)  # computed by student or given code
    constants: dict[str, Node] = field(default_factory=dict)  # replaced by these values


class Expressions:
    """Translates the expressions of one step.

    `varying` are the names that change while the step runs, and so cannot be folded. `is_plain`
    says that no student or given code affects any value in the step.
    """

    def __init__(
        self,
        scope: Scope,
        variables: Variables,
        evaluate: Callable[[ast.expr], Node | None],
        varying: set[str],
        is_plain: bool,
    ) -> None:
        self._scope = scope
        self._variables = variables
        self._evaluate = evaluate
        self._varying = varying
        self._step_is_plain = is_plain
        self._locals: set[str] = set()

    def value(self, tree: ast.expr) -> Node:
        try:
            return self._translate(tree)
        except NoCppForm:
            if folded := self._fold(tree):
                return folded
            raise

    def iterable(self, tree: ast.expr) -> Node:
        """Like `value`, but may replace the expression with a list of the same items."""
        try:
            return self.value(tree)
        except NoCppForm:
            if folded := self._fold(ast.Call(ast.Name("list", ast.Load()), [tree], [])):
                return folded
            raise

    def target(self, tree: ast.expr) -> Node:
        """Translates a target. The rest of the step then reads that name from the judge."""
        match tree:
            case ast.Name(id=name):
                self._locals.add(name)
                return ["name", name]
            case ast.Tuple(elts=items) | ast.List(elts=items):
                return ["tuple", [self.target(item) for item in items]]
            case ast.Subscript(value=base) | ast.Attribute(value=base):
                self.in_place(base)
        return self._translate(tree)

    def in_place(self, tree: ast.expr) -> Node:
        """Like `value`, but never folds, since the value is about to be changed in place."""
        if isinstance(tree, ast.Subscript | ast.Attribute):
            self.in_place(tree.value)
        return self._translate(tree)

    def operator(self, operator: ast.AST) -> str:
        if type(operator) not in OPERATORS:
            raise NoCppForm("uses one of the operators ~ << >> @")
        return OPERATORS[type(operator)]

    def _translate(self, tree: ast.expr) -> Node:
        if not isinstance(tree, ast.Call):
            with suppress(ValueError, TypeError):
                return ["value", spell(ast.literal_eval(tree))]
        match tree:
            case ast.Call(func=ast.Name(id="float"), args=[ast.Constant()]) if (
                constant := self._fold(tree)
            ):
                return constant  # Python's only way to write inf and nan
            case ast.Name() | ast.Attribute() if self._is_imported(tree):
                return self._builtin(tree)
            case ast.Name(id=name):
                return self._variable(name)
            case ast.Attribute(value=base, attr=name):
                return ["attr", self._receiver(base, name, known=False), name]
            case ast.Call():
                return self._call(tree)
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
                return [_DISPLAYS[type(tree)], self._values(items)]
            case ast.Dict(keys=keys, values=items) if all(keys):
                return ["dict", [self._values([k, v]) for k, v in zip(keys, items) if k]]
            case ast.Subscript(value=base, slice=ast.Slice(lower=start, upper=stop, step=stride)):
                bounds = [self.value(bound) if bound else None for bound in (start, stop, stride)]
                return ["slice", self.value(base), *bounds]
            case ast.Subscript(value=base, slice=index):
                return ["index", self.value(base), self.value(index)]
            case ast.UnaryOp(op=operator, operand=operand):
                return ["unary", self.operator(operator), self.value(operand)]
            case ast.BinOp(op=ast.Mod(), left=ast.Constant(value=str())):
                raise NoCppForm("formats a string with %")
            case ast.BinOp(op=operator, left=left, right=right):
                return ["binary", self.operator(operator), self.value(left), self.value(right)]
            case ast.Compare(left=left, ops=operators, comparators=others):
                links = [[self.operator(op), self.value(e)] for op, e in zip(operators, others)]
                return ["compare", self.value(left), links]
            case ast.BoolOp(op=operator, values=operands):
                return [self.operator(operator), self._values(operands)]
            case ast.IfExp(test=condition, body=then, orelse=otherwise):
                return ["choose", *self._values([condition, then, otherwise])]
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                kind = _COMPREHENSIONS[type(tree)]
                return self._comprehension(kind, [tree.elt], tree.generators)
            case ast.DictComp(key=key, value=item, generators=clauses):
                return self._comprehension("dict", [key, item], clauses)
        raise NoCppForm(f"uses {_CONSTRUCTS.get(type(tree), 'syntax that the judge lacks')}")

    def _values(self, trees: Iterable[ast.expr]) -> list[Node]:
        return [self.value(tree) for tree in trees]

    def _variable(self, name: str) -> Node:
        if name not in self._locals:
            if name in self._variables.constants:
                return self._variables.constants[name]
            if name in self._variables.lost:
                raise NoCppForm(self._variables.lost[name])
            if name in self._variables.graphs:
                raise NoCppForm(f"uses networkx on {name} in a way that C++ cannot follow")
        return ["name", name]

    def _builtin(self, tree: ast.expr) -> Node:
        imported = self._scope.resolve(tree)
        assert imported is not None
        if imported.origin is not Origin.LIBRARY:
            raise NoCppForm(f"uses {imported} other than by calling it")
        if str(imported) not in BUILTINS:
            raise NoCppForm(f"uses {imported}")
        return ["builtin", imported.name]

    def _receiver(self, tree: ast.expr, member: str, known: bool) -> Node:
        """Translates a member's receiver. Inference checks it later, unless it is plain data."""
        node = self.value(tree)
        if member.startswith("__") or (not known and self._is_plain(tree)):
            raise NoCppForm(f"uses .{member}")
        return node

    def _call(self, call: ast.Call) -> Node:
        if any(keyword.arg is None for keyword in call.keywords):
            raise NoCppForm("uses unpacking with **")
        keywords = {keyword.arg for keyword in call.keywords}
        translate = self._argument
        if self._copies_result(call):
            return ["method", self.value(call.args[0]), "__copy__", [], {}]
        if self._is_imported(call.func) and (symbol := self._scope.symbol(call.func)):
            head = ["call", symbol.node()]
        elif self._is_imported(call.func):
            callee = self._builtin(call.func)
            if unknown := keywords - KEYWORDS.get(callee[1], set()):
                raise NoCppForm(f"passes {min(map(str, unknown))}= to {callee[1]}")
            head = ["call", callee]
            translate = self._class if callee[1] == "isinstance" else self.value
        elif isinstance(call.func, ast.Attribute):
            name = call.func.attr
            known = name in ANY_METHOD and keywords <= KEYWORDS.get(name, set())
            head = ["method", self._receiver(call.func.value, name, known), name]
            if name in CHANGING_METHODS:
                self.in_place(call.func.value)
        else:
            head = ["call", self.value(call.func)]
        arguments = [translate(argument) for argument in call.args]
        return [*head, arguments, {each.arg: translate(each.value) for each in call.keywords}]

    def _copies_result(self, call: ast.Call) -> bool:
        """Whether it copies what may be an object. Plain data is copied by folding instead."""
        name = str(self._scope.resolve(call.func)) if self._is_imported(call.func) else ""
        is_copy = name in ("copy.copy", "copy.deepcopy") and not call.keywords
        return is_copy and len(call.args) == 1 and not self._is_plain(call.args[0])

    def _argument(self, tree: ast.expr) -> Node:
        if isinstance(tree, ast.Name) and tree.id in self._variables.graphs:
            return ["name", tree.id]
        return self.value(tree)

    def _class(self, tree: ast.expr) -> Node:
        symbol = self._scope.symbol(tree) if self._is_imported(tree) else None
        return symbol.node() if symbol else self.value(tree)

    def _comprehension(
        self, kind: str, fields: list[ast.expr], clauses: list[ast.comprehension]
    ) -> Node:
        outer = set(self._locals)
        try:
            loops = []
            for clause in clauses:
                iterable = self.iterable(clause.iter)
                loops.append([self.target(clause.target), iterable, self._values(clause.ifs)])
            item = self._values(fields)
            return ["comprehension", kind, ["tuple", item] if kind == "dict" else item[0], loops]
        finally:
            self._locals = outer

    def _is_imported(self, tree: ast.expr) -> bool:
        return bool(self._scope.resolve(tree)) and not footprint_of([tree]).reads & self._locals

    def _is_plain(self, tree: ast.expr) -> bool:
        """Whether no student or given code affects the value."""
        return self._step_is_plain or not (
            footprint_of([tree]).reads & (self._variables.derived | self._locals)
            or any(self._scope.mention(node) for node in ast.walk(tree))
        )

    def _fold(self, tree: ast.expr) -> Node | None:
        varies = footprint_of([tree]).reads & (self._varying | self._locals)
        return None if varies or not self._is_plain(tree) else self._evaluate(tree)
