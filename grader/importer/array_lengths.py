"""Keeps generated inputs from passing an array with a length that it does not have."""

import re
from collections.abc import Iterator

from .assignment import Assignment
from .evidence import Evidence
from .interfaces import declaration_of
from .model import Node
from .signatures import Signature
from .typesys import INT

_LENGTH = re.compile(r"[nm]\w?|.*(size|len|length|count)", re.IGNORECASE)


def require_lengths(assignment: Assignment, evidence: Evidence) -> None:
    """Adds a precondition for each length that the examples of a new function pass themselves."""
    for signature in evidence.signatures:
        symbol = signature.symbol
        conditions = [] if signature.declared else list(_conditions(signature, evidence))
        for part in assignment.parts if conditions else ():
            covers = part.get("covers", [part["name"]])
            if part["exercise"] == symbol.home and symbol.owner.name in covers:
                recipe = part.setdefault("generate", {})
                if isinstance(recipe, dict):
                    requires = recipe.get("requires", {})
                    recipe["requires"] = requires if isinstance(requires, dict) else {"": requires}
                    recipe["requires"].setdefault(symbol.member or symbol.name, conditions)


def _conditions(signature: Signature, evidence: Evidence) -> Iterator[str]:
    ours = declaration_of(signature, evidence).parameters or ()
    for stated in evidence.catalogue.cpp_parameters(signature)[:1]:
        for at, array in enumerate(ours):
            after = next((i for i in range(at, len(ours)) if ours[i].type.kind != "list"), at)
            if array.type.kind != "list" or stated[at].passing != "*" or ours[after].type != INT:
                continue
            calls = [site.operands for site in signature.sites if site.operands]
            whole = {_is_length(each[after], each[at]) for each in calls}
            is_length = True in whole or _LENGTH.fullmatch(stated[after].name)
            if is_length and not stated[at].has_length:
                is_partial = False in whole or ours[after].inout
                form = "0 <= {} <= len({})" if is_partial else "{} == len({})"
                yield form.format(ours[after].name, array.name)


def _is_length(number: Node, items: Node) -> bool | None:
    """Returns None if the example does not show it."""
    if number[0] == items[0] == "value" and isinstance(items[1], list):
        return bool(number[1] == len(items[1]))
    return number == ["call", ["builtin", "len"], [items], {}] or None
