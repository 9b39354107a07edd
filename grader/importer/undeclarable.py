"""Marks as Python-only the calls that no declaration can express, instead of failing on them."""

import re
import shlex
from collections.abc import Mapping

from .evidence import Evidence, refuses_type
from .interfaces import declaration_of
from .model import GIVEN, shown_expression
from .signatures import Signature, Site
from .typesys import BOOL, INT, PRINTS, UNKNOWN, Type, is_complete, is_mixed, join
from .vocabulary import CPP_KEYWORDS


def refuse_undeclarable(evidence: Evidence, headers: Mapping[str, str]) -> None:
    """`headers` has the header of each given name."""
    for signature in evidence.signatures:
        if reason := _lacks_header(signature, headers) or _obstacle(signature, evidence, headers):
            for site in signature.sites:
                site.step.python_only = site.step.python_only or reason
        for site in _odd_results(signature):
            reason = f"expects of {site.symbol.name} a result that does not fit its one C++ type"
            site.step.python_only = site.step.python_only or reason


def _lacks_header(signature: Signature, headers: Mapping[str, str]) -> str | None:
    owner = signature.symbol.owner
    if owner.is_students or owner.name in headers:
        return None
    return f"uses {owner.name}, which no header in given/ defines"


def _obstacle(signature: Signature, evidence: Evidence, headers: Mapping[str, str]) -> str | None:
    if signature.declared:
        return None
    symbol = signature.symbol
    for name in symbol.owner.name, symbol.member:
        is_reserved = name.startswith("__") and name != symbol.member
        if name in CPP_KEYWORDS or is_reserved or (name == "main" and not symbol.member):
            return f'uses the name "{name}", which C++ keeps for itself'
    if _only_tests_types(signature, evidence):
        return refuses_type(symbol)
    declaration = declaration_of(signature, evidence)
    for cls in (type_.cls for type_ in declaration.types() if type_.cls):
        if cls.home not in (symbol.home, GIVEN):
            return f"has {symbol.name} use an object of another exercise"
        if not (evidence.is_in_use(cls) and (cls.is_students or cls.name in headers)):
            return f"has {symbol.name} use a {cls.name}, of which no member is declared"
    for parameter in declaration.parameters or ():
        if UNKNOWN in parameter.type.pieces():
            head, arrow, result = str(declaration).partition(" -> ")
            name, bracket, parameters = head.partition("(")
            template = name + bracket + re.sub(r"\bAny\b", "TYPE", parameters) + arrow + result
            return (
                f'does not show the type of parameter "{parameter.name}" of {name}; for C++, add '
                f"--declare {shlex.quote(template)} with a type such as int or str in place of TYPE"
            )
    return None


def _only_tests_types(signature: Signature, evidence: Evidence) -> bool:
    """Whether all the signature's calls expect a TypeError, and the function has another one."""
    others = [other.symbol for other in evidence.signatures if other is not signature]
    are_refused = ((site.step.raises or "").startswith("TypeError") for site in signature.sites)
    return all(are_refused) and signature.symbol in [*others, *evidence.catalogue.symbols()]


def _odd_results(signature: Signature) -> list[Site]:
    """Returns the calls whose shown result clashes with the declared or the most common type."""
    shown = [site for site in signature.sites if site.node is shown_expression(site.step)]
    shown = [site for site in shown if site.step.want]
    if any(site.evidence == PRINTS for site in shown):
        return []  # what looks like a result may be printed text too
    if signature.declared and is_complete(signature.declared.result):
        kinds = [signature.declared.result]
    else:
        kinds = list(dict.fromkeys(site.evidence for site in shown))
    odd = ([site for site in shown if _clash(kind, site.evidence)] for kind in kinds)
    return min(odd, key=len, default=[])


def _clash(result: Type, shown: Type) -> bool:
    """Whether two result types clash. Bool and int do not, as doctest takes 1 for True."""
    is_open = any(piece.cls for piece in result.pieces()) or {result, shown} == {BOOL, INT}
    return not is_open and is_mixed(join(result, shown))
