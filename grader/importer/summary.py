"""What the teacher reads when an import succeeds."""

from collections.abc import Iterator, Mapping, Sequence

from .assignment import Assignment
from .casefiles import StoredStep
from .declarations import Declaration
from .model import GIVEN, Step, Text

_Steps = Sequence[Step | StoredStep]


def summarise(
    assignment: Assignment,
    texts: Sequence[Text],
    stored: Sequence[StoredStep],
    inferred: Sequence[Declaration],
    guesses: Mapping[str, str],
    notes: Sequence[str],
) -> str:
    """The counts of checks are of the whole assignment, with the `stored` steps."""
    imported = [step for text in texts for step in text.steps]
    steps: _Steps = [*stored, *imported]
    checks = [step for step in steps if step.check]
    lines = [f"Imported {_count(len(imported), 'example')} from {_count(len(texts), 'file')}."]
    lines += [f"Functions that are never imported are in {m}: {why}." for m, why in guesses.items()]
    for exercise in assignment.data["exercises"]:
        lines += ["", *_exercise(assignment, exercise["name"], checks, inferred)]
    lines += ["", *_coverage(steps, checks)]
    if notes:
        lines += ["", "Notes:", *(f"  {note}" for note in notes)]
    return "\n".join(lines) + "\n"


def _exercise(
    assignment: Assignment, name: str, checks: _Steps, inferred: Sequence[Declaration]
) -> Iterator[str]:
    yield f"{name}.cpp"
    interfaces = [each for each in assignment.interfaces() if each.exercise == name]
    lines = [line for interface in interfaces for line in interface.lines]
    for declaration in inferred:
        if declaration.symbol.home in (name, GIVEN) and str(declaration) in lines:
            yield f"  inferred {declaration}"
    for part in assignment.parts:
        if part["exercise"] == name:
            own = [check for check in checks if check.part == part["name"]]
            counted = f", {_count(len(own), 'check')}" if own else ""
            yield f"  part {part['name']}: {_count(part.get('points', 1), 'point')}{counted}"


def _coverage(steps: _Steps, checks: _Steps) -> Iterator[str]:
    working = sum(not check.python_only for check in checks)
    verb = "works" if working == 1 else "work"
    yield f"{working} of {_count(len(checks), 'check')} {verb} in C++."
    if python_only := [step for step in steps if step.python_only]:
        yield "Python-only, and never counted against a C++ student:"
        for step in python_only:
            yield f"  {step.where}: {'check' if step.check else 'step'} {step.python_only}"


def _count(number: object, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
