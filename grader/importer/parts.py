"""Decides which steps earn marks, and for which part."""

import ast
from collections.abc import Sequence

from .assignment import Assignment, Entry
from .errors import Location
from .footprint import DEFINITIONS
from .model import Step, Symbol, Text, steps_in


def mark_checks(texts: Sequence[Text]) -> None:
    for text in texts:
        for step in text.steps:
            step.check = _counts(step, text) and step.subject is not None


def adopt_inspections(texts: Sequence[Text]) -> None:
    """Makes f the subject of a check such as `has_no_loop(SOURCE, 'f')`, which inspects f."""
    steps = [(text, step) for text in texts for step in text.steps]
    called = {step.callee for _, step in steps if isinstance(step.callee, Symbol)}
    called |= {step.subject for _, step in steps if step.subject and not step.python_only}
    for text, step in steps:
        if not step.subject or step.subject in called or not step.python_only:
            continue
        if text.outline and isinstance(text.outline.own.get(step.subject.name), DEFINITIONS):
            continue
        nodes = [node for each in step.syntax for node in ast.walk(each)]
        strings = [node.value for node in nodes if isinstance(node, ast.Constant)]
        named = (Symbol(step.subject.home, each) for each in strings if isinstance(each, str))
        step.subject = next(filter(called.__contains__, named), step.subject)


def drop_private_checks(assignment: Assignment, texts: Sequence[Text]) -> None:
    """Drops the checks of the teacher's private functions, unless a part covers them."""
    checks = [(text, step) for text in texts for step in text.steps if step.check]
    private = [
        step
        for text, step in checks
        if _is_private(step, text) and step.subject and not covering(assignment.parts, step.subject)
    ]
    for step in private if len(private) < len(checks) else ():
        step.check = False


def assign_parts(assignment: Assignment, texts: Sequence[Text], notes: list[str]) -> None:
    """Sets each step's `part`, adding to the assignment the parts that it lacks."""
    for text in texts:
        for step in text.steps:
            is_marked = (step.tag and not step.settings) or step.group or step.weight != 1
            if is_marked and not step.check and not step.skipped:
                why = "no student code bears on it" if _counts(step, text) else "it is not a check"
                notes.append(f"{step.where}: this example earns nothing, since {why}")

    steps = [(step, step.subject) for step in steps_in(texts) if step.subject]
    # A tag's new part covers the functions that it tests, but must not take their other checks.
    earlier_parts = list(assignment.parts)
    for step, subject in steps:
        if step.tag:
            step.part = _tagged_part(assignment, step, subject, earlier_parts)["name"]
        elif step.check or step.settings:
            owner = covering(earlier_parts, subject) or _own_part(assignment, subject)
            step.part = owner["name"]
    for step, subject in steps:
        if not step.part and (part := covering(assignment.parts, subject)):
            step.part = part["name"]


def add_manual_part(assignment: Assignment, name: str, text: Text, where: Location) -> None:
    """Adds a part, if it is new, to the exercise of the nearest example above `where`."""
    if not assignment.part(name):
        homes = [(step.where.line, step.subject.home) for step in text.steps if step.subject]
        above = [home for line, home in homes if line <= where.line][::-1]
        home = [*above, *(home for _, home in homes), *assignment.exercise_names()][0]
        _add_part(assignment, name, Symbol(home, name))


def why_uncounted(step: Step, text: Text) -> str:
    """Why an example that expects something is not a check."""
    if step.subject and text.only_tags_count:
        return "it has no tag, in a file with tags"
    if _is_private(step, text):
        return 'it tests a private name; to count it, add "# grader: part=NAME"'
    return "no student code bears on it"


def _is_private(step: Step, text: Text) -> bool:
    name = step.subject.name if step.subject and text.outline and not step.tag else ""
    return name.startswith("_") and name != text.modules[0] and not name.endswith("__")


def _counts(step: Step, text: Text) -> bool:
    return bool(step.tag) or ((step.expects or step.expects_none) and not text.only_tags_count)


def covering(parts: Sequence[Entry], subject: Symbol) -> Entry | None:
    """Returns the part that covers `subject`: the one named after it, or else the first."""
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
    """Adds `subject` to a part's `covers`, unless it is undeclared, as Python-only code is."""
    declared = {each.symbol.owner for each in assignment.declarations()}
    implied = [part["name"]] if Symbol(subject.home, part["name"]) in declared else []
    covers = part.get("covers", implied)
    if subject in declared and subject.name not in covers:
        part["covers"] = [*covers, subject.name]


def _qualified(subject: Symbol) -> str:
    return f"{subject.home}.{subject.name}"
