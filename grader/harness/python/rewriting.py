"""Adds hook calls to a syntax tree. The hooks are builtins, so that no namespace gains a name."""

import ast
import builtins
from collections.abc import Callable, Collection
from typing import Any

ASK = "_grader_ask"  # See withholding.py. is_contained() rejects names that start with `__`.


def install(name: str, function: Callable[..., object]) -> None:
    setattr(builtins, f"__grader_{name}__", function)


def hook(name: str, place: ast.expr, *arguments: ast.expr) -> ast.expr:
    """Builds a call to the hook `name`. New nodes get the source location of `place`."""
    function = ast.copy_location(ast.Name(f"__grader_{name}__", ast.Load()), place)
    call = ast.copy_location(ast.Call(function, list(arguments), []), place)
    is_placed = all(hasattr(each, "lineno") for each in arguments)
    return call if is_placed else ast.fix_missing_locations(call)


def nodes_of(tree: ast.AST) -> list[Any]:
    """Returns the same nodes as ast.walk(), in a third of the time."""
    nodes = [tree]
    for node in nodes:
        for field in node._fields:
            value = getattr(node, field, None)
            if type(value) is list:
                nodes += [each for each in value if isinstance(each, ast.AST)]
            elif isinstance(value, ast.AST):
                nodes.append(value)
    return nodes


def last_name(node: ast.AST) -> str | None:
    """Returns `f` for a node that reads `f` or `m.f`, and None for any other node."""
    if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
        return node.id if isinstance(node, ast.Name) else node.attr
    return None


class ExampleRewriter(ast.NodeTransformer):
    """Rewrites an example for the judge, and for its part's rules.

    `f`, if it is one of `names`    found("f", lambda: f)
    `x.a`, likewise                 found("a", lambda: x.a), or member(x, "a") if it is a member
    `x[k]`, if members are watched  item(x, k)
    `a == b`, and the like          operand(a) == operand(b)
    `print`                         printer(print)
    """

    def __init__(self, names: Collection[str], members: Collection[str]) -> None:
        self._names = names
        self._members = members

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id == ASK:
            return ast.copy_location(ast.Name("__grader_ask__", ast.Load()), node)
        return hook("printer", node, node) if last_name(node) == "print" else self._found(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        if last_name(node.value) not in self._names:  # `f.__doc__` is about f itself.
            self.generic_visit(node)
        if last_name(node) in self._members:
            return hook("member", node, node.value, ast.Constant(node.attr))
        return self._found(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        is_plain = not any(isinstance(each, ast.Slice) for each in ast.walk(node.slice))
        if "__getitem__" in self._members and isinstance(node.ctx, ast.Load) and is_plain:
            return hook("item", node, node.value, node.slice)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if not any(isinstance(each, ast.Is | ast.IsNot) for each in node.ops):
            node.left = hook("operand", node.left, node.left)
            node.comparators = [hook("operand", each, each) for each in node.comparators]
        return node

    def _found(self, node: ast.Name | ast.Attribute) -> ast.expr:
        name = last_name(node)
        if name not in self._names:
            return node
        no_parameters = ast.arguments([], [], None, [], [], None, [])
        return hook("found", node, ast.Constant(name), ast.Lambda(no_parameters, node))


_OPERATORS = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not",
}


def keep_sides(example: ast.Interactive) -> str | None:
    """If the example is just a comparison, wraps both sides in side() and returns the operator."""
    match example.body:
        case [ast.Expr(ast.Compare(left, [operator], [right]) as comparison)]:
            comparison.left = hook("side", left, left)
            comparison.comparators = [hook("side", right, right)]
            return _OPERATORS[type(operator)]
    return None


def import_one_by_one(example: ast.Interactive, is_students: Callable[[object], bool]) -> None:
    """Makes `from m import f, g` bind g even if f is missing. The import still fails afterwards."""
    for index, statement in enumerate(example.body):
        if isinstance(statement, ast.ImportFrom) and is_students(statement.module):
            names = [(each.name, each.asname or each.name) for each in statement.names]
            call = ast.parse(f"__grader_import__({statement.module!r}, {names!r})").body[0]
            example.body[index] = call
