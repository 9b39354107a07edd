"""Writes a Problem's files into the draft of an assignment."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from ..decoding import copy_data, read_text
from ..errors import BadInput
from ..request import Language
from .files import walk
from .merging import trial_paths
from .model import Problem
from .settings import with_constants

REFERENCE = "reference"
_TIMING = ".timing"  # read and removed by checks/io/time_limit.cpp


class Draft:
    def __init__(self, staging: Path, folder: Path, warnings: list[str]) -> None:
        self._staging = staging
        self._folder = folder
        self._warnings = warnings
        self._orders: list[dict[str, object]] = []

    def write(self, name: str, text: str) -> None:
        self._place(name).write_text(text, encoding="utf-8")

    def add_trials(self, problem: Problem, data: str) -> None:
        for trial in {trial for part in problem.parts for trial in part.trials}:
            if not trial.name.isprintable():
                raise BadInput(trial.input, "its name is not readable text; rename it")
            paths = trial_paths(trial, data)
            copy_data(trial.input, self._staging / paths["input"])
            copy_data(trial.answer, self._staging / paths["answer"])
            if trial.files:
                self._add_folder(trial.files, paths["files"], {})

    def add_code(self, problem: Problem) -> None:
        for place, source in problem.code.items():
            self._add_folder(source, place, problem.constants)

    def add_reference(self, problem: Problem, languages: Sequence[Language]) -> None:
        """Copies the problem's solution, unless one exists, which may be the teacher's own."""
        stem = f"{REFERENCE}/{problem.exercise}"
        names = {suffix: stem + x.extensions[0] for x in languages for suffix in x.extensions}
        if problem.reference and not any((self._folder / x).exists() for x in names.values()):
            # The import is checked against the draft's reference, so copy the existing files too.
            for old in walk(self._folder / REFERENCE):
                shutil.copyfile(old, self._place(str(old.relative_to(self._folder))))
            self._copy_code(problem.reference, names[problem.reference.suffix], problem.constants)

    def order_timing(self, problem: Problem) -> None:
        if timing := problem.timing:
            for name, file in timing.solutions.items():
                self._copy_code(file, f"{_TIMING}/{problem.exercise}/{name}", problem.constants)
            self._orders.append({
                "exercise": problem.exercise,
                "multiplier": timing.multiplier,
                "resolution": timing.resolution,
                "solutions": list(timing.solutions),
            })

    def close(self) -> None:
        self.write(f"{_TIMING}/orders.json", json.dumps(self._orders))

    def _add_folder(self, source: Path, place: str, constants: dict[str, str]) -> None:
        base = source if source.is_dir() else source.parent
        for file in walk(source):
            self._copy_code(file, f"{place}/{file.relative_to(base)}", constants)
        for old in walk(self._folder / place):
            if not (self._staging / old.relative_to(self._folder)).exists():
                self._warnings.append(f"{old}: still used, though no longer in {source}")

    def _copy_code(self, file: Path, name: str, constants: dict[str, str]) -> None:
        if constants and b"{{" in (content := file.read_bytes()) and b"\0" not in content:
            self.write(name, with_constants(read_text(file), constants))
        else:
            shutil.copyfile(file, self._place(name))

    def _place(self, name: str) -> Path:
        (self._staging / name).parent.mkdir(parents=True, exist_ok=True)
        return self._staging / name
