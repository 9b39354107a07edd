"""What each exercise's Python needs beyond the standard library."""

import ast
import sys
from collections.abc import Iterator, Sequence

from .assignment import Assignment
from .imports import imported_modules, required_imports
from .model import Step, Text
from .modules import ModuleCatalogue


def add_libraries(assignment: Assignment, texts: Sequence[Text], modules: ModuleCatalogue) -> None:
    names = set(assignment.exercise_names())
    for exercise in (each for each in assignment.exercises if "program" not in each):
        steps = [step for text in texts for step in _steps_for(exercise["name"], text)]
        trees: list[ast.AST] = [statement for step in steps for statement in step.syntax]
        trees += _sources([exercise["name"], *imported_modules(trees)], modules)
        found = required_imports(trees) - sys.stdlib_module_names - names - {"__main__"}
        known = exercise.get("libraries", [])
        if new := sorted(each for each in found - {*known} if not _is_ours(each, modules)):
            exercise["libraries"] = known + new


def _steps_for(exercise: str, text: Text) -> Iterator[Step]:
    """Yields the exercise's steps, and the steps that bind or change the names they read."""
    homes = {step.subject.home for step in text.steps if step.subject}
    wanted: set[str] = set()
    for step in reversed([text.prelude, *text.steps]):
        is_own = homes == {exercise} or (step.subject and step.subject.home == exercise)
        if not step.raises and (is_own or (step.footprint.binds | step.footprint.changes) & wanted):
            wanted |= step.footprint.reads | {"*"}
            yield step


def _sources(start: list[str], modules: ModuleCatalogue) -> Iterator[ast.AST]:
    """The teacher's Python for those modules, and for all that they import."""
    pending, seen = list(start), set()
    while pending:
        if (module := pending.pop()) not in seen and (outline := modules.outline(module)):
            seen.add(module)
            package = module if outline.path.stem == "__init__" else module.rpartition(".")[0]
            pending += [package, *imported_modules([outline.tree], package)]
            yield outline.tree


def _is_ours(package: str, modules: ModuleCatalogue) -> bool:
    given = modules.given
    has_files = any(name.startswith(f"{package}/") for name in [*given.files, *given.forwarders])
    return has_files or given.has(package) or modules.folders.find(package) is not None
