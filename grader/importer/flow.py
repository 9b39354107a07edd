"""Finds which earlier steps each step depends on, and whose code it tests.

The judge runs only a part's steps and the closure of their `needs` and `after`. So the closure must
hold every step that can affect their values. A failure spreads through `needs`, so `needs` must
hold only the steps that a check really builds on.
"""

from collections.abc import Iterable, Sequence, Set

from .evidence import Evidence
from .heap import NOTHING, Steps, Value, fresh, reach
from .model import Step, Symbol, Text
from .opaque import trace_opaque
from .surroundings import Surroundings
from .tracing import Binding, Trace, Tracer
from .typesys import UNKNOWN


def link_steps(texts: Sequence[Text], evidence: Evidence) -> None:
    """Sets `needs`, `after` and `subject`, and spreads `python_only` along them."""
    for text in texts:
        variables = {name: Binding(frozenset(), fresh(UNKNOWN)) for name in text.constants}
        linker = _Linker(text.steps, evidence.classes)
        has_own_underscore = False
        for index, step in enumerate(text.steps):
            if step.python_only:
                linker.link(index, trace_opaque(step, index, variables, evidence.classes))
            else:
                linker.link(index, Tracer(step, index, variables, evidence).trace())
            if step.want and not has_own_underscore:
                variables["_"] = Binding(frozenset([index]), NOTHING)  # the last value shown
            has_own_underscore |= "_" in step.footprint.binds


def closure(steps: Sequence[Step], start: Sequence[int], known: Set[int] = frozenset()) -> set[int]:
    """Returns the steps at `start` and all that must run before them, except those in `known`."""
    found, pending = set(), list(start)
    while pending:
        if (index := pending.pop()) not in found and index not in known:
            found.add(index)
            pending += steps[index].needs + steps[index].after
    return found


def _of(indices: Iterable[int]) -> Steps:
    return sum(1 << index for index in indices)


def _last(steps: Steps) -> int:
    return steps.bit_length() - 1


def _changes(value: Value, by_student: bool = False) -> Steps:
    found = 0
    for cell in reach(value):
        found |= cell.changes_by_student if by_student else cell.changes
    return found


def _reduced(steps: Steps, implied: Sequence[Steps]) -> tuple[list[int], Steps]:
    """Returns the steps that no other one implies, and the set of all given or implied steps."""
    kept, covered = [], 0
    while rest := steps & ~covered:
        kept.append(_last(rest))
        covered |= 1 << kept[-1] | implied[kept[-1]]
    return kept[::-1], covered


class _Linker:
    def __init__(self, steps: Sequence[Step], classes: set[Symbol]) -> None:
        self._steps = steps
        self._classes = classes
        self._surroundings = Surroundings(steps)
        self._writers: Steps = 0  # the steps that are meant to change what they are given
        self._effects: Steps = 0
        self._python_only: Steps = 0
        self._bearing: Steps = 0  # the steps that have a subject
        self._by_subject: dict[Symbol | None, Steps] = {}
        self._needed: list[Steps] = []  # all that each step needs, directly or not
        self._preceding: list[Steps] = []  # the same, through `after` too
        self._global_changes: dict[str, Steps] = {}

    def link(self, index: int, trace: Trace) -> None:
        step = self._steps[index]
        needs, after = self._dependencies(trace)
        step.subject = next(iter(trace.participants), None)
        if trace.actors and (step.is_effect or trace.alters):
            self._writers |= 1 << index
        elif trace.inspected and not trace.actors:
            if (author := self._function_behind(trace)) is not None:
                step.subject = self._steps[author].subject
                needs |= 1 << author
        if step.subject:
            after |= _of(self._surroundings.set_ups(index, step.subject))
        elif not (needs | after) & self._bearing:
            if (author := self._surroundings.author(index)) is not None:
                needs |= 1 << author
        bearing = (needs | after) & self._bearing
        if bearing and not step.subject:
            step.subject = self._steps[_last(bearing)].subject
            if not needs & self._by_subject[step.subject]:
                needs |= 1 << _last(bearing)  # so the step cannot pass on an empty file

        step.python_only = step.python_only or self._obstacle(trace, needs | after)
        step.needs, needed = _reduced(needs, self._needed)
        direct, preceding = _reduced(needs | after, self._preceding)
        step.after = [each for each in direct if not needs >> each & 1]
        self._needed.append(needed)
        self._preceding.append(preceding)
        self._record(step, 1 << index, trace)

    def _record(self, step: Step, bit: Steps, trace: Trace) -> None:
        self._effects |= bit * step.is_effect
        self._python_only |= bit * bool(step.python_only)
        self._bearing |= bit * bool(step.subject)
        self._by_subject[step.subject] = self._by_subject.get(step.subject, 0) | bit
        for changed, by_student in trace.changes.items():
            for cell in [changed, *(changed.copied_from if trace.changes_copy else ())]:
                cell.changes |= bit
                cell.changes_by_student |= bit * by_student
        for home in trace.changes_globals_of:
            self._global_changes[home] = self._global_changes.get(home, 0) | bit

    def _function_behind(self, trace: Trace) -> int | None:
        """Returns the step that last made or changed the values read, unless it tests a class."""
        authors = 0
        for binding in (each for each in trace.reads if each.value):
            authors |= _changes(binding.value) & self._writers | _of(binding.steps)
        last = _last(authors & self._bearing)
        return None if last < 0 or self._steps[last].subject in self._classes else last

    def _dependencies(self, trace: Trace) -> tuple[Steps, Steps]:
        needs = after = 0
        for symbol in trace.participants:
            after |= self._global_changes.get(symbol.home, 0)
        for binding in trace.reads:
            changes = _changes(binding.value)
            needs |= _of(binding.steps) | changes & self._effects
            if not trace.participants and (lendings := _changes(binding.value, by_student=True)):
                needs |= 1 << _last(lendings)
            after |= changes
        for binding in trace.may_read:
            after |= _of(binding.steps) | _changes(binding.value)
        return needs, after

    def _obstacle(self, trace: Trace, dependencies: Steps) -> str | None:
        if unusable := dependencies & self._python_only:
            line = self._steps[_last(unusable)].where.line
            return f"depends on line {line}, which is Python-only"
        if trace.changes_copy:
            return "changes in place a container that an object holds; C++ gives only a copy"
        if trace.equates_copy:
            return "expects a result to be the very same container; C++ gives only a copy"
        is_stale = (
            _last(original.changes & self._effects) > cell.copied_at
            for binding in trace.reads
            for cell in reach(binding.value)
            for original in cell.copied_from
        )
        if any(is_stale):
            return "reads a container fetched from an object that has changed; C++ gave a copy"
        return None
