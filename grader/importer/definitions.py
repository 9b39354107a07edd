"""The functions and classes that examples define, whose bodies run in later examples."""

import ast
from collections.abc import Sequence

from .footprint import DEFINITIONS, footprint_of
from .model import Step
from .outline import executed


class Definitions:
    """Tracks the definitions of one text, step by step."""

    def __init__(self) -> None:
        self._behind: dict[str, Sequence[ast.AST]] = {}  # the code that using each name may run

    def enter(self, step: Step) -> None:
        """Adds to the step, and to its footprint, the earlier definitions that it may run."""
        footprint = step.footprint
        direct = set(footprint.reads)
        if not step.only_defines:
            step.definitions = self._reached(direct)
        called = footprint_of(step.definitions)
        footprint.reads |= called.reads
        footprint.may_read = called.reads - direct
        footprint.changes |= called.changes
        footprint.lends |= called.lends
        footprint.binds |= called.rebinds
        self._remember(step, footprint.binds - called.rebinds)

    def _reached(self, names: set[str]) -> list[ast.AST]:
        found: list[ast.AST] = []
        pending = sorted(names)
        while pending:
            for definition in self._behind.get(pending.pop(0), ()):
                if definition not in found:
                    found.append(definition)
                    pending += sorted(footprint_of([definition]).reads)
        return found

    def _remember(self, step: Step, bound: set[str]) -> None:
        made = [each for each in executed(step.syntax) if isinstance(each, DEFINITIONS)]
        # A variable may hold an object of an earlier class, but seldom an earlier function.
        held: list[ast.AST] = [each for each in step.definitions if isinstance(each, ast.ClassDef)]
        match step.syntax:
            case [ast.Assign(value=ast.Name())]:
                held = list(step.definitions)
            case [ast.Assign(value=ast.Lambda() as function)]:
                held = [function]
        for name in bound:
            self._behind[name] = [each for each in made if each.name == name] or held
