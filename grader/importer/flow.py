"""Which earlier steps each step depends on, and whose code it puts to the test.

The judge runs a part's steps and the closure of their `needs` and `after`, and nothing else. So the
closure must hold every step that can affect their values, while `needs`, through which failure
spreads, must hold no more than a check really builds on.
"""

from collections.abc import Sequence

from .evidence import Evidence
from .heap import NOTHING, Change, fresh, reach
from .model import Step, Symbol, Text
from .opaque import trace_opaque
from .surroundings import Surroundings
from .tracing import Binding, Trace, Tracer
from .typesys import UNKNOWN


def link_steps(texts: Sequence[Text], evidence: Evidence) -> None:
    """Sets `needs`, `after` and `subject`, and spreads `python_only` along them."""
    sites = evidence.sites_by_node()
    for text in texts:
        variables = {name: Binding(frozenset(), fresh(UNKNOWN)) for name in text.constants}
        linker = _Linker(text.steps, evidence.classes)
        for index, step in enumerate(text.steps):
            if step.python_only:
                linker.link(index, trace_opaque(step, index, variables, evidence.classes))
            else:
                linker.link(index, Tracer(step, index, variables, evidence.types, sites).trace())
            if step.want and not any("_" in each.footprint.binds for each in text.steps[:index]):
                variables["_"] = Binding(frozenset([index]), NOTHING)  # the last value shown


def closure(steps: Sequence[Step], start: Sequence[int]) -> set[int]:
    """The steps at `start`, and all that must run before them."""
    found = set(start)
    for index in range(max(start, default=-1), -1, -1):
        if index in found:
            found.update(steps[index].needs, steps[index].after)
    return found


class _Linker:
    def __init__(self, steps: Sequence[Step], classes: set[Symbol]) -> None:
        self._steps = steps
        self._classes = classes
        self._surroundings = Surroundings(steps)
        self._writers: set[int] = set()  # the steps that are meant to change what they are given
        self._needed: list[set[int]] = []  # by each step, directly or not
        self._preceding: list[set[int]] = []  # the same, through `after` too
        self._global_changes: dict[str, list[int]] = {}

    def link(self, index: int, trace: Trace) -> None:
        step = self._steps[index]
        needs, after = self._dependencies(trace)
        step.subject = next(iter(trace.participants), None)
        if trace.actors and (step.is_effect or trace.alters):
            self._writers.add(index)
        elif trace.inspected and not trace.actors:
            if (author := self._function_behind(trace)) is not None:
                step.subject = self._steps[author].subject
                needs.add(author)
        if step.subject:
            after |= self._surroundings.set_ups(index, step.subject)
        elif not any(self._steps[each].subject for each in needs | after):
            needs |= {each for each in [self._surroundings.author(index)] if each is not None}
        bearing = [each for each in needs | after if self._steps[each].subject]
        if bearing and not step.subject:
            step.subject = self._steps[max(bearing)].subject
            if all(self._steps[each].subject != step.subject for each in needs):
                needs.add(max(bearing))  # so that it cannot pass on an empty file

        step.python_only = step.python_only or self._obstacle(trace, needs | after)
        self._set_shortest(step, needs, after)
        for cell, by_student in trace.changes.items():
            cell.changes.append(Change(index, by_student))
            if trace.changes_copy:
                for original in cell.copied_from:
                    original.changes.append(Change(index, by_student))
        for home in trace.changes_globals_of:
            self._global_changes.setdefault(home, []).append(index)

    def _function_behind(self, trace: Trace) -> int | None:
        """The step that last made or changed the values read, if a free function did that."""
        cells = [cell for binding in trace.reads for cell in reach(binding.value)]
        authors = {change.step for cell in cells for change in cell.changes} & self._writers
        authors |= {each for binding in trace.reads if binding.value for each in binding.steps}
        last = max((each for each in authors if self._steps[each].subject), default=None)
        return None if last is None or self._steps[last].subject in self._classes else last

    def _dependencies(self, trace: Trace) -> tuple[set[int], set[int]]:
        needs: set[int] = set()
        homes = {symbol.home for symbol in trace.participants}
        after = {each for home in homes for each in self._global_changes.get(home, ())}
        for binding in trace.reads:
            changes = [change for cell in reach(binding.value) for change in cell.changes]
            needs |= binding.steps
            needs |= {change.step for change in changes if self._steps[change.step].is_effect}
            lendings = [change.step for change in changes if change.by_student]
            if lendings and not trace.participants:
                needs.add(max(lendings))
            after |= {change.step for change in changes}
        for binding in trace.may_read:
            after |= binding.steps | {c.step for cell in reach(binding.value) for c in cell.changes}
        return needs, after

    def _obstacle(self, trace: Trace, dependencies: set[int]) -> str | None:
        for earlier in (self._steps[each] for each in sorted(dependencies, reverse=True)):
            if earlier.python_only:
                return f"depends on line {earlier.where.line}, which is Python-only"
        if trace.changes_copy:
            return "changes in place a container that an object holds; C++ gives only a copy"
        if trace.equates_copy:
            return "expects a result to be the very same container; C++ gives only a copy"
        is_stale = (
            change.step > cell.copied_at and self._steps[change.step].is_effect
            for binding in trace.reads
            for cell in reach(binding.value)
            for original in cell.copied_from
            for change in original.changes
        )
        if any(is_stale):
            return "reads a container fetched from an object that has changed; C++ gave a copy"
        return None

    def _set_shortest(self, step: Step, needs: set[int], after: set[int]) -> None:
        """Leaves out of each list what the others in it already imply."""
        implied = {each for need in needs for each in self._needed[need]}
        preceding = {each for earlier in needs | after for each in self._preceding[earlier]}
        step.needs = sorted(needs - implied)
        step.after = sorted(after - needs - preceding)
        self._needed.append(needs | implied)
        self._preceding.append(needs | after | preceding)
