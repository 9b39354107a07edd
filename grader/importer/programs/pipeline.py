"""One import of whole programs, from folders to the draft of an assignment."""

import re
from pathlib import Path

from ..assignment import FILE_NAME, Assignment, Entry
from ..casefiles import relative
from ..errors import BadInput
from ..given import Given
from ..handout import give_outright
from ..jsonfile import JsonFile, lay_out
from ..request import Request, Result, open_assignment
from .files import entries, walk
from .folders import name_and_suffix, read_folder
from .merging import add_exercise, steps_of
from .model import Problem
from .packages import is_package, read_package
from .staging import REFERENCE, Draft

_DATA = "trials"


def run(request: Request) -> Result:
    """Writes all but the given files into `staging` itself. Raises BadInput or MissingLibrary."""
    for path in *request.sources, *request.hidden:
        if path.is_file():
            raise BadInput(path, "import files and folders one kind at a time")
        if path.is_dir() and not any(map(_is_test_data, walk(path))):
            cause = "this folder has no NAME.in and no problem.yaml; for doctests, name the files"
            raise BadInput(path, cause)
    if request.declarations:
        raise BadInput("--declare", "a whole program has no functions to declare")
    given = Given(request.folder)
    give_outright(request.given, [], given)
    for folder in *request.sources, *request.hidden, request.reference:
        if folder and not folder.is_dir():
            raise BadInput(folder, "no such folder")
    warnings: list[str] = []
    assignment = open_assignment(request)
    draft = Draft(request.staging, request.folder, warnings)
    owners: dict[str, Path] = {}
    summary = ""
    for problem, is_hidden in _read(request, assignment, warnings):
        if add_exercise(assignment, problem, warnings):
            draft.order_timing(problem)
        stem = _stem(problem, is_hidden, request.folder, owners)
        case_file, data = f"{stem}.json", f"{_DATA}/{stem}"
        steps = steps_of(assignment, problem, data, request.folder / case_file)
        case = {"name": problem.exercise, "steps": steps}
        source = relative(problem.source.resolve(), request.folder)
        draft.write(case_file, lay_out({"format": 1, "source": source, "cases": [case]}))
        draft.add_trials(problem, data)
        draft.add_code(problem)
        if problem.reference and assignment.data.get("reference", REFERENCE) == REFERENCE:
            assignment.set("reference", REFERENCE)
            draft.add_reference(problem, request.languages)
        summary += _summary(problem, steps, assignment.add_case(case_file, is_hidden))
    assignment.set_points(request.points)
    draft.write(FILE_NAME, assignment.text())
    draft.close()
    return given.additions(), summary, warnings


def _is_test_data(file: Path) -> bool:
    return is_package(file.parent) or name_and_suffix(file)[1] == ".in"


def _read(
    request: Request, assignment: Assignment, warnings: list[str]
) -> list[tuple[Problem, bool]]:
    """Returns each problem, and whether all of its trials are hidden."""
    apart = {path.resolve() for path in (*request.hidden, request.folder / _DATA)}
    for name in (entry["file"] for entry in assignment.data["cases"] if entry.get("hidden")):
        apart.add(_source_of(request.folder / name) or request.folder / name)  # hidden earlier
    homes: dict[Path, str] = {}
    problems = []
    for given in *request.sources, *request.hidden:
        is_hidden = given in request.hidden
        packages = [given] if is_package(given) else list(filter(is_package, entries(given)))
        for package in packages:
            exercise = request.module or _exercise_name(package)
            problem = read_package(package, exercise, request.languages, warnings)
            problems.append((problem, is_hidden))
            homes[package.resolve()] = exercise
        if not packages:
            home = _home_of(given, homes, assignment) if is_hidden and not request.module else None
            exercise = request.module or home or _exercise_name(given)
            leave_out = apart - {given.resolve()}
            problems.append((read_folder(given, exercise, leave_out, warnings), is_hidden))
            homes[given.resolve()] = exercise
    return problems


def _exercise_name(folder: Path) -> str:
    return re.sub(r"[^\w-]+", "_", folder.resolve().name).lstrip("-") or "program"


def _home_of(hidden: Path, homes: dict[Path, str], assignment: Assignment) -> str | None:
    """The exercise that a folder of hidden trials adds to."""
    earlier = (entry["name"] for entry in assignment.exercises if "program" in entry)
    names = set(homes.values()) or set(earlier)
    around = {name for path, name in homes.items() if hidden.resolve().is_relative_to(path)}
    candidates = around or names & {_exercise_name(hidden)} or names
    if len(candidates) > 1:
        cause = "cannot tell which exercise it tests; import it alone, with --module"
        raise BadInput(hidden, cause)
    return next(iter(candidates), None)


def _source_of(case_file: Path) -> Path | None:
    data = JsonFile(case_file).data if case_file.is_file() else None
    source = data.get("source") if isinstance(data, dict) else None
    return (case_file.parent / source).resolve() if isinstance(source, str) else None


def _stem(problem: Problem, is_hidden: bool, folder: Path, owners: dict[str, Path]) -> str:
    """Names the problem's case file: its earlier name, or else one that no other source has."""
    source = problem.source.resolve()
    usual = f"{problem.exercise}-{'hidden' if is_hidden else 'trials'}"
    if source in owners.values():
        raise BadInput(problem.source, "this folder is named twice")
    stem, number = usual, 1
    while stem in owners or _is_taken(stem, problem, folder):
        if problem.is_package:
            raise BadInput(problem.source, f'"{problem.exercise}" has its trials from another '
                           "folder; name a new exercise with --module")
        number += 1
        stem = f"{usual}-{number}"
    owners[stem] = source
    return stem


def _is_taken(stem: str, problem: Problem, folder: Path) -> bool:
    """Whether another folder owns the case file. A missing owner may be this folder, moved."""
    owner = _source_of(folder / f"{stem}.json")
    if not owner or owner == problem.source.resolve():
        return False
    stored = [file for file in walk(folder / _DATA / stem) if file.suffix == ".in"]
    inputs = {_start_of(trial.input) for part in problem.parts for trial in part.trials}
    lost = sum(_start_of(file) not in inputs for file in stored)
    return owner.exists() or (lost > 0 and 2 * lost >= len(stored))


def _start_of(file: Path) -> bytes:
    """Returns a file's first letters and digits, which survive being copied as plain text."""
    with file.open("rb") as data:
        return re.sub(rb"\W", b"", data.read(4096))[:256]


def _summary(problem: Problem, steps: list[Entry], is_hidden: bool) -> str:
    hidden = {step["source"] for step in steps if is_hidden or step.get("hidden")}
    public = {step["source"] for step in steps} - hidden
    parts = list(dict.fromkeys(step["part"] for step in steps))
    text = (f"{problem.exercise} has {len(public)} public and {len(hidden)} hidden trials from "
            f"{problem.source}, in part{'s' if parts[1:] else ''} {', '.join(parts)}.\n")
    if any(step.get("group") for step in steps):
        text += f"A part of {problem.exercise} earns its points only if all its trials pass.\n"
    return text
