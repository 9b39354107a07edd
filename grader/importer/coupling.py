"""Finds the parts that lose marks for a fault in other code, which no stand-in can replace."""

from collections.abc import Iterator, Sequence

from .assignment import Assignment
from .evidence import Evidence
from .flow import closure
from .model import Step, Symbol, Text
from .parts import covering
from .signatures import Site


def coupling_notes(
    assignment: Assignment, texts: Sequence[Text], evidence: Evidence
) -> Iterator[str]:
    """Yields one note for each such part, located at its first affected check."""
    unrecorded: dict[Step, list[Symbol]] = {}
    for site in filter(_lacks_stand_in, evidence.sites):
        unrecorded.setdefault(site.step, []).append(site.symbol.owner)
    for part in assignment.parts:
        others: dict[str, Step] = {}
        for steps in (text.steps for text in texts):
            seen: set[int] = set()
            for index, check in enumerate(steps):
                if not check.check or check.part != part["name"] or check.python_only:
                    continue
                found = closure(steps, [index], seen)
                seen |= found
                for earlier in sorted(found):
                    for symbol in unrecorded.get(steps[earlier], ()):
                        if not covering([part], symbol):
                            others.setdefault(symbol.name, check)
        if others:
            yield (
                f"{next(iter(others.values())).where}: a fault in {' or '.join(others)} also "
                f"costs part {part['name']}, since objects and iterators have no stand-ins"
            )


def _lacks_stand_in(site: Site) -> bool:
    types = [*(site.arguments or ()), *([site.signature.result] if site.signature else ())]
    is_live = any(piece.kind in ("object", "iter") for each in types for piece in each.pieces())
    return site.symbol.is_students and (is_live or bool(site.symbol.member))
