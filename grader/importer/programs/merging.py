"""Adds a Problem to an assignment, keeping whatever the teacher has changed there."""

from collections import Counter, defaultdict
from pathlib import Path

from ..assignment import Assignment, Entry
from ..errors import BadInput
from ..jsonfile import JsonFile
from .model import Problem, Trial

_DEFAULT_LIMITS = {"cpu_seconds": 1, "memory_mb": 512, "output_kb": 1024}
_TEACHERS_KEYS = ("part", "hidden", "weight", "group")


def add_exercise(assignment: Assignment, problem: Problem, warnings: list[str]) -> bool:
    """Adds the problem's exercise and returns True. An existing exercise is left unchanged."""
    exercises = assignment.exercises
    entry = next((each for each in exercises if each["name"] == problem.exercise), None)
    if entry is None:
        settings = dict(problem.program)
        if not exercises and "limits" not in assignment.data:
            assignment.data["limits"] = {**_DEFAULT_LIMITS, **problem.limits}
        elif problem.limits:
            settings["limits"] = problem.limits
        exercises.append({"name": problem.exercise, "program": settings})
        return True
    if not isinstance(program := entry.get("program"), dict):
        cause = f'the exercise "{problem.exercise}" is no whole program; name another with --module'
        raise BadInput(problem.source, cause)
    own_limits = program.get("limits", assignment.data.get("limits"))
    limits = {k: v for k, v in problem.limits.items() if k != "cpu_seconds" or not problem.timing}
    for kept, wanted in (program, problem.program), (own_limits, limits):
        for key, value in wanted.items():
            if not isinstance(kept, dict) or kept.get(key) != value:
                warnings.append(f'{problem.source}: its "{key}" differs from that in '
                                "assignment.json, which stays")
    return False


def trial_paths(trial: Trial, data: str) -> Entry:
    paths = {"input": f"{data}/{trial.name}.in", "answer": f"{data}/{trial.name}.ans"}
    return paths | ({"files": f"{data}/{trial.name}.files"} if trial.files else {})


def steps_of(assignment: Assignment, problem: Problem, data: str, case_file: Path) -> list[Entry]:
    """Returns a step for each trial, keeping its stored part, weight, group and secrecy.

    A new trial goes in the same part and group as its neighbours.
    """
    stored = _stored_steps(case_file, assignment)
    seen: Counter[str] = Counter()
    steps: list[Entry] = []
    for part in problem.parts:
        earlier: list[Entry | None] = []
        for trial in part.trials:  # a trial that other groups require appears once for each
            earlier.append(next(iter(stored[trial.name + ".in"][seen[trial.name]:]), None))
            seen[trial.name] += 1
        fresh = {"part": part.name, "group": part.all_or_nothing and part.name}
        neighbour = next(filter(None, earlier), fresh)
        for trial, old in zip(part.trials, earlier):
            neighbour = old or neighbour
            marking = old or {**neighbour, "hidden": trial.hidden, "weight": None}
            extras = {"arguments": list(trial.arguments), "options": list(trial.options)}
            steps.append({
                "line": len(steps) + 1,
                "source": trial.name + ".in",
                "check": True,
                **{key: marking[key] for key in _TEACHERS_KEYS if marking.get(key)},
                "trial": trial_paths(trial, data) | {k: v for k, v in extras.items() if v},
            })
            if not assignment.part(marking["part"]):
                points = round(part.points, 6)
                assignment.parts.append({
                    "name": part.name,
                    "exercise": problem.exercise,
                    "points": int(points) if points == int(points) else points,
                })
    return steps


def _stored_steps(case_file: Path, assignment: Assignment) -> dict[str, list[Entry]]:
    stored = defaultdict(list)
    try:
        for case in JsonFile(case_file).data["cases"] if case_file.exists() else []:
            for step in case["steps"]:
                if assignment.part(step["part"]):
                    stored[step["source"]].append(step)
    except (KeyError, TypeError):
        raise BadInput(case_file, "not a case file of trials; remove it and import again") from None
    return stored
