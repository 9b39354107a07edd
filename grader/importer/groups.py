"""Groups the checks of a yes/no function, so that a constant answer earns nothing."""

from collections.abc import Sequence

from .evidence import Evidence
from .model import Node, Step, Symbol, Text, shown_expression

_ANSWERS = ("True\n", "False\n")


def group_yes_no(texts: Sequence[Text], evidence: Evidence, notes: list[str]) -> None:
    """Groups never span files or mix public with hidden: a student can pass each one they see."""
    callees = {id(site.node): site.symbol for site in evidence.sites}
    for text in texts:
        calls: dict[Symbol, list[Step]] = {}
        for step in text.steps:
            if step.check and step.want and (call := _shown_call(step)) and id(call) in callees:
                calls.setdefault(callees[id(call)], []).append(step)
        for symbol, steps in calls.items():
            is_yes_no = symbol.is_students and all(step.want in _ANSWERS for step in steps)
            if not is_yes_no or any(step.group for step in steps):
                continue
            batches: dict[tuple[str | None, bool], list[Step]] = {}
            for step in steps:
                batches.setdefault((step.part, step.hidden), []).append(step)
            for (_, hidden), batch in batches.items():
                prefix = f"{text.path.stem}:{symbol.name}:{'hidden:' * hidden}"
                if not _deal(batch, prefix) and not symbol.member:
                    notes.append(
                        f"{batch[0].where}: these checks of {symbol.name} all expect "
                        f"{batch[0].want.strip()}, so a constant answer passes them"
                    )


def _shown_call(step: Step) -> Node | None:
    shown = shown_expression(step)
    if shown and shown[:2] == ["call", ["builtin", "print"]] and len(shown[2]) == 1:
        shown = shown[2][0]
    return shown if shown and shown[0] in ("call", "method") and not step.python_only else None


def _deal(steps: list[Step], prefix: str) -> bool:
    """Makes as many groups as can each have both answers; returns whether that was any."""
    sides = [[step for step in steps if step.want == answer] for answer in _ANSWERS]
    if count := min(map(len, sides)):
        for side in sides:
            for position, step in enumerate(side):
                step.group = f"{prefix}{position % count + 1}"
    return count > 0
