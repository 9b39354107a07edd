"""Works out from an expected output which expressions must be true and which false."""

from collections.abc import Iterator
from typing import NamedTuple

from .model import Node, Step, asserted, shown_expression
from .wants import literal

_SAME = {"==": True, "is": True, "!=": False, "is not": False}


class Answer(NamedTuple):
    node: Node
    value: bool | None  # None if the expected value is not a boolean


def answers(step: Step) -> list[Answer]:
    """Returns each required answer: for `(not f(1), g(2) == True)`, those of `f(1)` and `g(2)`."""
    if condition := asserted(step):
        return list(_demand(condition, True))
    shown = shown_expression(step)
    if not shown or not step.want:
        return []
    if shown[:2] == ["call", ["builtin", "print"]]:
        if len(shown[2]) != 1:
            return list(_demand(["tuple", shown[2]], list(map(literal, step.want.split()))))
        return list(_demand(shown[2][0], literal(step.want)))
    return list(_demand(shown, literal(step.want)))


def _demand(node: Node, value: object) -> Iterator[Answer]:
    match node, value:
        case ["tuple" | "list", items], [*values] if len(items) == len(values):
            for item, each in zip(items, values):
                yield from _demand(item, each)
        case ["comprehension", "list", item, _], [*values] if values:
            for each in values:
                yield from _demand(item, each)
        case ["unary", "not", operand], bool():
            yield from _demand(operand, not value)
        case ["call", ["builtin", "bool"], [operand], _], bool():
            yield from _demand(operand, value)
        case ["call", ["builtin", "all" | "any"], [["comprehension", _, item, _]], _], bool():
            yield from _demand(item, value)
        case (["and", operands], True) | (["or", operands], False):
            for operand in operands:
                yield from _demand(operand, value)
        case ["compare", *_], bool() if (test := _test_of_truth(node)):
            operand, holds_if = test
            yield from _demand(operand, value == holds_if)
        case _:
            yield Answer(node, value if isinstance(value, bool) else None)


def comparison(node: Node) -> tuple[Node, str, Node] | None:
    """The sides and operator of a comparison that is not a chain."""
    if node[0] != "compare" or len(node[2]) != 1:
        return None
    operator, right = node[2][0]
    return node[1], operator, right


def _test_of_truth(node: Node) -> tuple[Node, bool] | None:
    """For a test such as `e is not True`, returns `e` and the value of `e` that passes it."""
    if sides := comparison(node):
        left, operator, right = sides
        for operand, other in (left, right), (right, left):
            if operator in _SAME and other[0] == "value" and isinstance(other[1], bool):
                return operand, other[1] == _SAME[operator]
    return None


def demands_identity(answer: Answer) -> bool | None:
    """Whether the sides of `is` or `is not` must be identical. None for `is None` and the rest."""
    if answer.value is not None and (sides := comparison(answer.node)):
        left, operator, right = sides
        if operator in ("is", "is not") and "value" not in (left[0], right[0]):
            return answer.value == _SAME[operator]
    return None
