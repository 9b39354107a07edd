"""What the teacher reads when an import succeeds."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from .assignment import Assignment, Entry
from .declarations import Declaration
from .errors import Location
from .given import Given
from .helpers import Ruling
from .model import GIVEN, Step, Text, steps_in
from .parts import why_uncounted

_LISTED = 20  # the most lines of one kind to list; the rest are only counted
_NAMED = 5  # the same, for the items of one line


def summarise(
    assignment: Assignment,
    texts: Sequence[Text],
    stored: Sequence[Step],
    inferred: Sequence[Declaration],
    decisions: Sequence[str],
    notes: Sequence[str],
) -> str:
    """Returns the summary. Its counts of checks cover the whole assignment, with `stored`."""
    imported = steps_in(texts)
    steps = [*stored, *imported]
    checks = [step for step in steps if step.check]
    files = _count(len({text.path for text in texts}), "file")
    lines = [f"Imported {_count(len(imported), 'example')} from {files}.", *decisions]
    for exercise in assignment.exercises:
        lines += ["", *_exercise(assignment, exercise, checks, inferred)]
    lines += ["", *_coverage(steps, checks), *_pending(assignment, checks)]
    if notes:
        lines += ["", "Notes:", *_at_most([f"  {note}" for note in notes])]
    return "\n".join(lines) + "\n"


def on_guesses(guesses: dict[str, str]) -> list[str]:
    return [
        f"Functions that are never imported are taken to be in {module}, since it is {why}."
        for module, why in guesses.items()
    ]


def on_files(rulings: dict[Path, Ruling], given: Given, outputs: Sequence[Path]) -> list[str]:
    lines = [
        f"{path} is a helper, since {reason}."
        if is_helper
        else f"{path} is a solution, since {reason}; if it is a helper, pass it with --given."
        for path, (is_helper, reason) in rulings.items()
    ]
    lines += [
        f"{path} is for the student's code to write; if it is input, pass it with --given."
        for path in outputs
    ]
    if given.copies:
        lines.append(f"Copied {_some(sorted(given.copies), _LISTED)} to given/, for the students.")
    return lines


def on_uncounted(texts: Sequence[Text]) -> Iterator[str]:
    """Yields a note per file and reason, on examples that expect an output but earn no marks."""
    places: dict[tuple[str, str], list[Location]] = {}
    for text in texts:
        for step in text.steps:
            if (step.want or step.raises) and not step.check and not step.skipped:
                key = step.where.file, why_uncounted(step, text)
                places.setdefault(key, []).append(step.where)
    for (_, why), (first, *others) in places.items():
        more = f" (also at lines {_some([str(each.line) for each in others])})" if others else ""
        yield f"{first}: this example earns nothing, since {why}{more}"


def fold_repeats(warnings: Sequence[str]) -> list[str]:
    """Merges a warning repeated on many lines of a file into one that lists the lines."""
    alike: dict[tuple[str, str], list[str]] = {}
    for warning in warnings:
        where, _, message = warning.partition(": ")
        alike.setdefault((where.rpartition(":")[0], message), []).append(where)
    folded = []
    for (_, message), places in alike.items():
        if len(places) <= _NAMED:
            folded += [f"{where}: {message}" for where in places]
        else:
            lines = [where.rpartition(":")[2] for where in places[1:]]
            folded.append(f"{places[0]}: {message} (also at lines {_some(lines)})")
    return folded


def _exercise(
    assignment: Assignment, exercise: Entry, checks: Sequence[Step], inferred: Sequence[Declaration]
) -> Iterator[str]:
    name = exercise["name"]
    parts = [part for part in assignment.parts if part["exercise"] == name]
    own = {part["name"]: [each for each in checks if each.part == part["name"]] for part in parts}
    is_python = all(map(_is_python_only, own.values())) and bool(parts)
    cpp = " and ".join(exercise.get("files", [f"{name}.cpp"]))
    files = f"{name}.py" if is_python else f"{cpp}{',' * (' ' in cpp)} or {name}.py"
    yield f"Students hand in {files}."
    interfaces = [each for each in assignment.interfaces() if each.exercise == name]
    lines = [line for interface in interfaces for line in interface.lines]
    new = [each for each in inferred if each.symbol.home in (name, GIVEN) and str(each) in lines]
    if new:
        yield "  The importer inferred these declarations:"
        yield from (f"    {declaration}" for declaration in new)
    if libraries := exercise.get("libraries"):
        yield f"  In Python, it needs {', '.join(libraries)}."
    yield from (f"  {_part(part, own[part['name']])}" for part in parts)


def _part(part: Entry, checks: Sequence[Step]) -> str:
    text = f"Part {part['name']} is worth {_count(part.get('points', 1), 'point')}"
    if checks:
        text += f" and has {_count(len(checks), 'check')}"
    if python_only := sum(bool(check.python_only) for check in checks):
        text += f", {'all' if _is_python_only(checks) else python_only} of them Python-only"
    return f"{text}. You mark it by hand." if part.get("manual") else f"{text}."


def _coverage(steps: Sequence[Step], checks: Sequence[Step]) -> Iterator[str]:
    working = sum(not check.python_only for check in checks)
    verb = "works" if 1 in (working, len(checks)) else "work"
    yield f"{working} of {_count(len(checks), 'check')} {verb} in C++."
    if python_only := [step for step in steps if step.python_only]:
        yield "These examples are Python-only, and never count against a C++ student:"
    if len(python_only) <= _LISTED:
        yield from (_because(step, step.python_only or "") for step in python_only)
    else:
        yield from _at_most(list(_by_reason(python_only)))
        yield '  Each one has its reason in its case file, under "python_only".'


def _by_reason(steps: Sequence[Step]) -> Iterator[str]:
    """Yields a line per reason. Steps that are Python-only through an earlier one come last."""
    alike: dict[str, list[Step]] = {}
    for step in steps:
        reason = re.sub(r"(?<!\S)line \d+", "an earlier line", step.python_only or "")
        reason = re.sub(r"^uses \w+, which has no", "uses a variable that has no", reason)
        alike.setdefault(reason, []).append(step)
    for reason in sorted(alike, key=lambda each: ("an earlier line" in each, -len(alike[each]))):
        first, *others = alike[reason]
        more = f" (and {len(others)} more)" if others else ""
        yield _because(first, reason + more)


def _because(step: Step, reason: str) -> str:
    return f"  {step.where}: this {'check' if step.check else 'step'} {reason}"


def _pending(assignment: Assignment, checks: Sequence[Step]) -> Iterator[str]:
    names = [
        part["name"]
        for part in assignment.parts
        if _is_python_only([check for check in checks if check.part == part["name"]])
    ]
    if names:
        yield (
            f"No check of {_some(names)} works in C++, so a C++ student's mark there is left "
            "pending, for you to give."
        )


def _is_python_only(checks: Sequence[Step]) -> bool:
    return bool(checks) and all(check.python_only for check in checks)


def _at_most(lines: list[str]) -> list[str]:
    return lines[:_LISTED] + ([f"  and {len(lines) - _LISTED} more"] if lines[_LISTED:] else [])


def _some(items: Sequence[str], most: int = _NAMED) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if items[most:] else "")


def _count(number: object, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
