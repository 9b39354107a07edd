"""Finds the links between steps that go through files or a module's state, not variables."""

from collections.abc import Sequence, Set

from .model import Step, Symbol


class Surroundings:
    """The links of one text. Ask about a step only after the earlier steps have subjects."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self._steps = steps
        self._set_ups: list[int] = []
        for index, step in enumerate(steps):
            if reason := self._set_up(index):
                self._set_ups.append(index)
                step.python_only = step.python_only or reason

    def set_ups(self, index: int, subject: Symbol) -> set[int]:
        """Returns the earlier steps that prepare files or modules for this step's student code."""
        earlier = (each for each in self._set_ups if each < index)
        return {each for each in earlier if self._meets(each, index, subject)}

    def author(self, index: int) -> int | None:
        """For a step with no student code, returns the step whose side effect it looks at."""
        step = self._steps[index]
        contact = step.contact
        if not step.python_only or index in self._set_ups:
            return None
        if not (runs := [each for each in range(index) if self._steps[each].subject]):
            return None
        if contact.reads_files:
            sharing = [each for each in runs if self._steps[each].contact.words & contact.words]
            calls = [each for each in sharing if self._steps[each].mentions] or sharing
            if calls or self._is_passed_later(index, contact.words):
                return max(calls, default=None)
            return runs[-1] if self._steps[runs[-1]].is_effect else None
        # Objects that replaced a library's own, such as a buffer for sys.stdout.
        installed = {
            name
            for each in self._set_ups
            if each < runs[-1] and self._steps[each].contact.patches
            for name in self._steps[each].footprint.reads
        }
        is_witness = contact.asks_helper or step.footprint.changes & installed
        return runs[-1] if is_witness and step.expects else None

    def _set_up(self, index: int) -> str | None:
        step = self._steps[index]
        contact = step.contact
        if contact.written is not None:
            return "writes a file"
        if contact.patches or (contact.calls_helper and step.python_only and not step.mentions):
            return "changes a module that student code may use"
        if contact.seeds:
            for later in self._steps[index:]:
                if later.contact.draws:
                    return None
                if later.contact.seeds and later is not step:
                    break
            return "seeds random, whose numbers C++ does not repeat"
        return None

    def _meets(self, set_up: int, index: int, subject: Symbol) -> bool:
        contact = self._steps[set_up].contact
        if contact.written is not None:
            is_named = bool(contact.written & self._steps[index].contact.words)
            return is_named or not self._is_passed_later(set_up, contact.written)
        if contact.seeds and not contact.patches:  # a seed is meant for the first function after it
            subjects = (step.subject for step in self._steps[set_up:index] if step.subject)
            return next(subjects, subject) == subject
        return True

    def _is_passed_later(self, index: int, words: Set[str]) -> bool:
        later = self._steps[index + 1:]
        return any(step.mentions and step.contact.words & words for step in later)
