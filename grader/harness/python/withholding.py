"""Takes the expected sides of comparisons out of an example, for the judge to keep.

`cube(2) == 8` becomes `_grader_ask(0, cube(2))`, and the question `_value == 8`. This runs in a
process with no student's code in it. See checks/doctest/withheld.hpp.
"""

import ast

from .channel import Message
from .rewriting import ASK, last_name

VALUE = "_value"

_CONSTRUCTORS = {"set", "list", "tuple", "dict", "range", "float"}
_COMPARERS = {"isclose", "assertEqual", "assertNotEqual", "assertAlmostEqual", "assertListEqual"}
_LONGEST_EQUATION = 8000  # Characters. A value too large to send cannot equal a shorter constant.

# The judge answers each question once, so nothing is withheld from code that can run twice.
_REPEATED = (
    ast.For, ast.AsyncFor, ast.While, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef,
    ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.JoinedStr)


def withhold(source: str) -> Message:
    """Returns the rewritten source and its questions, or {} if there is nothing to withhold."""
    withholder = _Withholder()
    try:
        tree = ast.parse(source)
        withholder.visit(tree)
        rest = ast.unparse(tree)
        compile(rest + "\n", "<doctest>", "single", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError):
        return {}
    if not withholder.questions:
        return {}
    match tree.body:
        case [ast.Expr(ast.Call(ast.Name(name))) | ast.Assert(ast.Call(ast.Name(name)))]:
            is_whole = name == ASK and len(withholder.questions) == 1
        case _:
            is_whole = False
    return {"source": rest, "questions": withholder.questions, "whole": is_whole}


class _Withholder(ast.NodeTransformer):
    def __init__(self) -> None:
        self.questions: list[tuple[str, bool]] = []

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, _REPEATED):
            return node
        if not _is_comparison(node) or len(unknowns := _unknowns(node)) != 1:
            return self.generic_visit(node)
        (value,) = unknowns
        question = _Replacer(value).visit(node)
        text = ast.unparse(question)
        self.questions.append((text, _is_equation(question) and len(text) < _LONGEST_EQUATION))
        number = ast.Constant(len(self.questions) - 1)
        argument = self.visit(value)
        assert isinstance(argument, ast.expr)
        return ast.Call(ast.Name(ASK, ast.Load()), [number, argument], [])


class _Replacer(ast.NodeTransformer):
    def __init__(self, value: ast.expr) -> None:
        self._value = value

    def visit(self, node: ast.AST) -> ast.AST:
        return ast.Name(VALUE, ast.Load()) if node is self._value else self.generic_visit(node)


def _is_comparison(node: ast.AST) -> bool:
    if isinstance(node, ast.Compare):
        return not any(isinstance(each, ast.Is | ast.IsNot) for each in node.ops)
    if not isinstance(node, ast.Call) or any(isinstance(each, ast.Starred) for each in node.args):
        return False
    is_plain = not any(isinstance(each, ast.Call) for each in ast.walk(node.func))
    return is_plain and last_name(node.func) in _COMPARERS


def _unknowns(comparison: ast.AST) -> list[ast.expr]:
    """Returns the operands of a comparison that are not constants. `abs(x - 8)` counts as `x`."""
    if isinstance(comparison, ast.Compare):
        operands = [comparison.left, *comparison.comparators]
    else:
        assert isinstance(comparison, ast.Call)
        operands = [*comparison.args, *(each.value for each in comparison.keywords)]
    found = []
    for operand in operands:
        match operand:
            case ast.Call(ast.Name("abs"), [ast.BinOp(left, ast.Sub(), right)], []):
                found += [left, right]
            case _:
                found.append(operand)
    return [each for each in found if not _is_constant(each)]


def _is_constant(node: ast.expr) -> bool:
    return all(each.id in _CONSTRUCTORS for each in ast.walk(node) if isinstance(each, ast.Name))


def _is_equation(question: ast.AST) -> bool:
    match question:
        case (ast.Compare(ast.Name("_value"), [ast.Eq()], [other])
              | ast.Compare(other, [ast.Eq()], [ast.Name("_value")])):
            return not any(isinstance(each, ast.Call | ast.BinOp) for each in ast.walk(other))
    return False
