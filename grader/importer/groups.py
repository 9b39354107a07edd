"""Groups the checks of a yes/no function, so that a constant answer earns nothing."""

from collections.abc import Iterator, Mapping, Sequence

from .answers import Answer, answers
from .evidence import Evidence
from .model import Step, Symbol, Text, is_python, steps_in
from .typesys import BOOL, UNKNOWN, present

_Demands = dict[Symbol, set[bool]]
"""The answers that a check needs from each yes/no function."""


def group_yes_no(
    texts: Sequence[Text], stored: Sequence[Step], evidence: Evidence, warnings: list[str]
) -> None:
    """A group never spans files or mixes public with hidden, so students can pass any they see."""
    demands = _yes_no_checks(texts, evidence)
    for text in texts:
        checks: dict[Symbol, list[Step]] = {}
        for step in filter(demands.__contains__, text.steps):
            checks.setdefault(next(iter(demands[step])), []).append(step)
        for symbol, steps in checks.items():
            if any(step.group for step in steps):
                continue
            batches: dict[tuple[str | None, bool], dict[Step, set[bool]]] = {}
            for step in steps:
                batches.setdefault((step.part, step.hidden), {})[step] = demands[step][symbol]
            place = text.name if is_python(text.path) else text.path.stem
            for (_, hidden), batch in batches.items():
                _deal(batch, f"{place}:{symbol.name}:{'hidden:' * hidden}")
    warnings += _constant_warnings(texts, stored, demands)


def _yes_no_checks(texts: Sequence[Text], evidence: Evidence) -> dict[Step, _Demands]:
    """Returns the checks that ask only for yes/no answers, with the answers that each needs."""
    checks: dict[Step, _Demands] = {}
    for step in steps_in(texts):
        if step.check and not step.python_only:
            asked = [_asked(answer, evidence) for answer in answers(step)]
            for symbol, value in filter(None, asked if all(asked) else ()):
                checks.setdefault(step, {}).setdefault(symbol, set()).add(value)
    return checks


def _asked(answer: Answer, evidence: Evidence) -> tuple[Symbol, bool] | None:
    node, value = answer
    used = evidence.sites_at(node)
    if value is None or len(used) != 1 or not used[0].symbol.is_students:
        return None
    signature = used[0].signature
    if not signature or present(signature.result) not in (BOOL, UNKNOWN):
        return None
    is_negated = node[0] == "compare" and node[2][0][0] == "not in"
    return signature.symbol, value != is_negated


def _deal(batch: Mapping[Step, set[bool]], prefix: str) -> None:
    """Splits the checks into as many groups as possible, each needing both True and False."""
    sides = [[step for step in batch if batch[step] == {answer}] for answer in (True, False)]
    if not all(sides):
        both = [step for step in batch if len(batch[step]) == 2]
        sides = [sides[0] or sides[1], both]
        del both[len(sides[0]):]
    if count := min(map(len, sides)):
        for side in sides:
            for position, step in enumerate(side):
                step.group = f"{prefix}{position % count + 1}"


def _constant_warnings(
    texts: Sequence[Text], stored: Sequence[Step], demands: Mapping[Step, _Demands]
) -> Iterator[str]:
    """Warns once per file and function if a constant answer passes a check or a whole group."""
    units: dict[object, list[Step]] = {}
    for step in steps_in(texts):
        if step.check and not step.python_only:
            units.setdefault((step.part, step.group) if step.group else step, []).append(step)
    for other in stored:
        units.pop((other.part, other.group), None)  # the rest of the group may differ
    exposed: dict[tuple[str, Symbol, bool], Step] = {}
    for steps in units.values():
        needed: _Demands = {}
        for step in steps if all(step in demands for step in steps) else ():
            for symbol, values in demands[step].items():
                needed.setdefault(symbol, set()).update(values)
        if all(len(values) == 1 for values in needed.values()):
            for symbol, (value,) in needed.items():
                exposed.setdefault((steps[0].where.file, symbol, value), steps[0])
    for (_, symbol, value), step in exposed.items():
        yield (
            f"{step.where}: some checks of {symbol.name} only need it to give {value}, so a "
            f"constant answer passes them; group them with one that needs {not value}"
        )
