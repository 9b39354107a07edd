"""Marks the functions that the teacher says return a result, so that printing it earns nothing.

An inferred declaration does not count, since an output of `4` may just as well have been printed.
"""

import ast
from collections.abc import Collection, Mapping, Sequence

from .evidence import Evidence
from .hints import Hint
from .model import Symbol, Text, shown_expression
from .typesys import NONE, UNKNOWN


def mark_returning(
    texts: Sequence[Text], evidence: Evidence, hints: Mapping[Symbol, Hint],
    declared: Collection[str],
) -> None:
    """Marks one example per function, preferring a public one, which the students' pack has."""
    annotated = {symbol for symbol, hint in hints.items() if hint.result not in (NONE, UNKNOWN)}
    written = {name for text in texts if text.outline for name in _returning(text.outline.tree)}
    hidden = {step for text in texts for step in text.steps if text.hidden or step.hidden}
    marked = set()
    for site in sorted(evidence.sites, key=lambda each: each.step in hidden):
        step, symbol = site.step, site.symbol
        is_known = symbol in annotated or symbol.name in declared or symbol.name in written
        is_call = site.node is shown_expression(step) and site.node[0] in ("call", "method")
        has_result = site.signature is not None and site.signature.result != NONE
        if is_known and is_call and has_result and step.want and symbol not in marked:
            marked.add(symbol)
            step.options = sorted({*step.options, "RETURNS"})


def _returning(module: ast.AST, owner: str = "") -> list[str]:
    """The functions and methods of the teacher's file that return a value and print nothing."""
    names = []
    for definition in ast.iter_child_nodes(module):
        if isinstance(definition, ast.ClassDef):
            names += _returning(definition, f"{definition.name}.")
        elif isinstance(definition, ast.FunctionDef):
            nodes = list(ast.walk(definition))
            returns = any(isinstance(node, ast.Return) and node.value for node in nodes)
            prints = any(isinstance(node, ast.Name) and node.id == "print" for node in nodes)
            names += [owner + definition.name] if returns and not prints else []
    return names
