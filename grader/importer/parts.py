"""Decides which steps earn marks, and for which part."""

from collections.abc import Iterator, Mapping, Sequence

from .assignment import Assignment, Entry
from .errors import BadInput, Location, suggestion
from .model import Step, Symbol, Text


def mark_checks(texts: Sequence[Text]) -> None:
    for text in texts:
        for step in text.steps:
            step.check = _counts(step, text) and step.subject is not None


def assign_parts(assignment: Assignment, texts: Sequence[Text], notes: list[str]) -> None:
    """Sets each step's `part`, adding to the assignment the parts that it lacks."""
    for text in texts:
        for step in text.steps:
            is_marked = step.tag or step.group or step.weight != 1
            if is_marked and not step.check and not step.skipped:
                why = "no student code bears on it" if _counts(step, text) else "it is not a check"
                notes.append(f"{step.where}: this example earns nothing, since {why}")

    steps = [(step, step.subject) for text in texts for step in text.steps if step.subject]
    # A tag's new part covers the functions that it tests, but must not take their other checks.
    earlier_parts = list(assignment.parts)
    for step, subject in steps:
        if step.tag:
            step.part = _tagged_part(assignment, step, subject, earlier_parts)["name"]
        elif step.check:
            owner = covering(earlier_parts, subject) or _own_part(assignment, subject)
            step.part = owner["name"]
    for step, subject in steps:
        if not step.part and (part := covering(assignment.parts, subject)):
            step.part = part["name"]


def private_part_warnings(texts: Sequence[Text]) -> Iterator[str]:
    seen = set()
    for step in (step for text in texts for step in text.steps if step.check and not step.tag):
        if step.part and step.part.startswith("_") and step.part not in seen:
            seen.add(step.part)
            yield (
                f'{step.where}: part "{step.part}" has a private name, yet students must define '
                'it; if it is only yours, mark its examples "# doctest: +SKIP" and remove the part'
            )


def set_points(assignment: Assignment, points: Mapping[str, float]) -> None:
    for name, value in points.items():
        if not (part := assignment.part(name)):
            hint = suggestion(name, (each["name"] for each in assignment.parts))
            raise BadInput(Location("--points"), f'there is no part "{name}"{hint}')
        if part.get("points") != value:
            part["points"] = value


def _counts(step: Step, text: Text) -> bool:
    return bool(step.tag) or ((step.expects or step.expects_none) and not text.only_tags_count)


def covering(parts: Sequence[Entry], subject: Symbol) -> Entry | None:
    """Of several parts that cover it, the one named after it, or else the first."""
    found = [
        part
        for part in parts
        if part["exercise"] == subject.home and subject.name in part.get("covers", [part["name"]])
    ]
    own_names = subject.name, _qualified(subject)
    found.sort(key=lambda part: part["name"] not in own_names)
    return found[0] if found else None


def _own_part(assignment: Assignment, subject: Symbol) -> Entry:
    namesake = assignment.part(subject.name)
    is_taken = namesake is not None and namesake["exercise"] != subject.home
    name = _qualified(subject) if is_taken else subject.name
    return assignment.part(name) or _add_part(assignment, name, subject)


def _tagged_part(
    assignment: Assignment, step: Step, subject: Symbol, earlier_parts: Sequence[Entry]
) -> Entry:
    assert step.tag is not None
    part = assignment.part(step.tag) or _add_part(assignment, step.tag, subject)
    if part not in earlier_parts and part["exercise"] == subject.home:
        _cover(assignment, part, subject)
    return part


def _add_part(assignment: Assignment, name: str, subject: Symbol) -> Entry:
    assignment.interface(subject.home)
    part: Entry = {"name": name, "exercise": subject.home, "points": 1}
    _cover(assignment, part, subject)
    assignment.parts.append(part)
    return part


def _cover(assignment: Assignment, part: Entry, subject: Symbol) -> None:
    """What only Python-only steps use has no declaration, and so cannot be covered."""
    declared = {each.symbol.owner for each in assignment.declarations()}
    implied = [part["name"]] if Symbol(subject.home, part["name"]) in declared else []
    covers = part.get("covers", implied)
    if subject in declared and subject.name not in covers:
        part["covers"] = [*covers, subject.name]


def _qualified(subject: Symbol) -> str:
    return f"{subject.home}.{subject.name}"
