"""Gives each step of a text its code, or the reason why it has none."""

import ast
import re
from collections.abc import Iterable, Iterator

from .constants import foldable
from .contact import contact_of
from .definitions import Definitions
from .errors import NoCppForm
from .expressions import Expressions, Variables
from .folding import ConstantFolder
from .footprint import DEFINITIONS, footprint_of
from .imports import imported_modules
from .model import Node, Step, Symbol, Text, assertion
from .modules import ModuleCatalogue
from .replay import Effect
from .scope import Scope
from .values import builds_graph, spell
from .wants import type_of_repr

_STATEMENTS = {
    ast.FunctionDef: "defines a function",
    ast.AsyncFunctionDef: "defines a function",
    ast.ClassDef: "defines a class",
    ast.Delete: "uses del",
    ast.For: "uses for with else",
}


def translate(text: Text, modules: ModuleCatalogue) -> None:
    sources = {module: modules.given.module(module) for module in imported_modules(text.syntax)}
    text.helpers = {m: path for m, path in sources.items() if path and not modules.given.header(m)}
    with ConstantFolder(text) as folder:
        translator = _Translator(text, modules, folder)
        for step in text.steps:
            translator.translate(step)


class _Translator:
    def __init__(self, text: Text, modules: ModuleCatalogue, folder: ConstantFolder) -> None:
        self._scope = Scope(text, modules)
        self._folder = folder
        self._definitions = Definitions()
        lost = {n: f"uses {n}, a constant that the judge lacks in C++" for n in text.constants}
        self._variables = Variables(lost, constants=foldable(text))
        self._lent_graphs: set[str] = set()

    def translate(self, step: Step) -> None:
        footprint = step.footprint = footprint_of(step.syntax)
        self._scope.enter(step)
        self._definitions.enter(step)
        step.mentions = list(dict.fromkeys(self._mentions(step.trees)))
        if call := step.call:
            step.callee = self._scope.symbol(call.func) or getattr(call.func, "attr", None)
        step.contact = contact_of(step, self._scope)
        is_plain = not step.mentions and not footprint.reads & self._variables.derived
        try:
            step.code = self._code(step, is_plain)
        except NoCppForm as reason:
            step.python_only = str(reason)
        self._scope.leave(step)

        assigned: dict[str, Node | None] = dict.fromkeys(footprint.binds)
        if not step.python_only:
            assigned = {name: ["name", name] for name in footprint.binds}
            assigned |= _assignments(step.code)
        elif is_plain and step.syntax and (effect := self._folder.effect(step)):
            assigned = self._fold(step, effect)
        self._record(step, assigned, is_plain)

    def _code(self, step: Step, is_plain: bool) -> list[Node]:
        footprint = step.footprint
        if step.python_only:
            raise NoCppForm(step.python_only)
        if step.raises and step.asserts:
            raise NoCppForm("expects an assertion to fail")
        if is_plain and self._inspects_lent_graph(step):
            raise NoCppForm("uses networkx on a graph that student code may have changed")
        if "print" not in footprint.reads:
            _require_small_integers(step.want)
        is_simple = len(step.syntax) == 1 and not isinstance(step.syntax[0], ast.For | ast.If)
        changed = set(filter(self._scope.is_variable, footprint.changes))
        varying = set() if is_simple else footprint.binds | changed
        expressions = Expressions(
            self._scope, self._variables, lambda e: self._folder.value(e, step), varying, is_plain
        )
        return _block(step.syntax, expressions)

    def _fold(self, step: Step, effect: Effect) -> dict[str, Node | None]:
        """Replaces the step with assignments of its results, if those are its only effect."""
        assigned = {n: v for n, v in effect.assigned.items() if self._scope.is_variable(n)}
        changed = assigned.keys() - step.footprint.binds
        step.footprint.changes, step.footprint.lends = changed, set()
        # Two changed names may share one list, and assigning to each would leave two lists.
        if len(changed - self._variables.graphs) > 1 or self._inspects_lent_graph(step):
            return dict.fromkeys(assigned)
        if any(assigned.values()) or not assigned:
            step.python_only = None
            step.code = [["assign", [["name", n]], v] for n, v in assigned.items() if v]
            if effect.printed:
                printed = [["value", effect.printed]], {"end": ["value", ""]}
                step.code.append(["show", ["call", ["builtin", "print"], *printed]])
        return assigned

    def _record(self, step: Step, assigned: dict[str, Node | None], is_plain: bool) -> None:
        variables, footprint = self._variables, step.footprint
        if not is_plain:
            self._lent_graphs |= footprint.lends & variables.graphs
        self._lent_graphs -= footprint.binds
        for name, node in assigned.items():
            variables.lost.pop(name, None)
            variables.graphs.discard(name)
            if node is None:
                line = step.where.line
                variables.lost[name] = f"uses {name}, which has no C++ value after line {line}"
            elif is_plain and builds_graph(node):
                variables.graphs.add(name)
        if is_plain:
            variables.derived -= footprint.binds
        else:
            stored = footprint.changes if step.is_effect else set()
            variables.derived |= set(filter(self._scope.is_variable, footprint.binds | stored))

    def _inspects_lent_graph(self, step: Step) -> bool:
        return step.expects and bool(step.footprint.reads & self._lent_graphs)

    def _mentions(self, trees: Iterable[ast.AST]) -> Iterator[Symbol]:
        for tree in trees:
            if symbol := self._scope.mention(tree):
                yield symbol
            elif self._scope.resolve(tree):
                continue  # a library, whose package may also hold the student's module
            elif isinstance(tree, DEFINITIONS):
                yield from self._mentions([*tree.decorator_list, *ast.iter_child_nodes(tree)])
            elif isinstance(tree, ast.For):
                yield from self._mentions([*tree.body, tree.iter])
            else:
                yield from self._mentions(ast.iter_child_nodes(tree))


def _require_small_integers(want: str) -> None:
    """Raises if `want` is a value with an integer that no C++ function can return."""
    if re.search(r"[0-9]{19}", want) and type_of_repr(want, {}):
        for node in ast.walk(ast.parse(want.strip())):
            if isinstance(node, ast.Constant) and isinstance(node.value, int):
                spell(node.value)


def _block(statements: list[ast.stmt], expressions: Expressions) -> list[Node]:
    idle = (ast.Import, ast.ImportFrom, ast.Pass)
    return [_statement(each, expressions) for each in statements if not isinstance(each, idle)]


def _statement(statement: ast.stmt, expressions: Expressions) -> Node:
    match statement:
        case ast.Expr(value=value):
            return ["show", expressions.value(value)]
        case ast.Assign(targets=targets, value=value):
            node = expressions.value(value)
            return ["assign", [expressions.target(target) for target in targets], node]
        case ast.AnnAssign(target=target, value=ast.expr() as value):
            return _statement(ast.Assign([target], value), expressions)
        case ast.AugAssign(target=target, op=operator, value=value):
            node = expressions.value(value)
            return ["augment", expressions.in_place(target), expressions.operator(operator), node]
        case ast.For(target=target, iter=iterable, body=body, orelse=[]):
            node = expressions.iterable(iterable)
            return ["for", expressions.target(target), node, _block(body, expressions)]
        case ast.If(test=condition, body=then, orelse=otherwise):
            node = expressions.value(condition)
            return ["if", node, _block(then, expressions), _block(otherwise, expressions)]
        case ast.Assert(test=condition):
            return assertion(expressions.value(condition))
        case ast.Break():
            return ["break"]
        case ast.Continue():
            return ["continue"]
    keyword = type(statement).__name__.lower()
    raise NoCppForm(_STATEMENTS.get(type(statement), f"uses the {keyword} statement"))


def _assignments(code: list[Node]) -> dict[str, Node | None]:
    return {
        target[1]: statement[2]
        for statement in code
        if statement[0] == "assign"
        for target in statement[1]
        if target[0] == "name"
    }
