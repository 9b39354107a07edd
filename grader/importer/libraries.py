"""What each exercise's Python needs beyond the standard library."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from .assignment import Assignment
from .imports import required_imports, syntax_of
from .model import Step, Text
from .modules import Modules, Origin


def add_libraries(assignment: Assignment, texts: Sequence[Text], modules: Modules) -> None:
    names = {exercise["name"] for exercise in assignment.data["exercises"]}
    for exercise in assignment.data["exercises"]:
        if "program" in exercise:
            continue
        steps = [step for text in texts for step in _steps_for(exercise["name"], text)]
        imported = required_imports(each for step in steps for each in step.syntax) - names
        found = _beyond(imported | {exercise["name"]}, modules.folders) - names
        found = {name for name in found if modules.origin(name) is not Origin.GIVEN}
        if new := sorted(found - set(exercise.get("libraries", []))):
            exercise.setdefault("libraries", []).extend(new)


def _steps_for(exercise: str, text: Text) -> Iterator[Step]:
    """Its own, and those that bind or change the names which they read."""
    homes = {step.subject.home for step in text.steps if step.subject}
    wanted: set[str] = set()
    for step in reversed(text.steps):
        is_own = homes == {exercise} or (step.subject and step.subject.home == exercise)
        if not step.raises and (is_own or (step.footprint.binds | step.footprint.changes) & wanted):
            wanted |= step.footprint.reads | {"*"}
            yield step


def _beyond(modules: set[str], folders: Sequence[Path]) -> set[str]:
    """Follows the teacher's modules to the libraries that they import."""
    libraries: set[str] = set()
    seen: set[str] = set()
    while fresh := modules - seen:
        seen |= fresh
        for module in fresh:
            files = [file for folder in folders for file in _files_of(module, folder)]
            modules = modules | required_imports(each for f in files for each in syntax_of(f))
            if not files and module not in sys.stdlib_module_names:
                libraries.add(module)
    return libraries


def _files_of(module: str, folder: Path) -> list[Path]:
    return [*folder.glob(f"{module}.py"), *folder.glob(f"{module}/**/*.py")]
