"""Invents classes for scripts/bench. No two files in a class are the same."""

import random
import re
import textwrap
from bisect import bisect
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from string import Template
from typing import TypeVar

from bench_exercises import Exercise, Mistake, baralla, examen, paraules

EXERCISES = {
    "paraules": [paraules.CPP],
    "baralla": [baralla.CPP],
    "examen": examen.CPP,
    "python": [paraules.PYTHON],
}

# The shares of files, by what comes of them.
FATES = {"passed": 0.75, "wrong_answer": 0.18, "runtime_error": 0.035, "compile_error": 0.035}

HEADERS = {
    "algorithm": r"std::(count_if|max|min|reverse|shuffle|sort)",
    "climits": "INT_MIN",
    "cstddef": "size_t",
    "iostream": "cout",
    "map": "std::map",
    "queue": "std::queue",
    "random": "shuffle",
    "set": "std::set",
    "string": "string",
    "vector": "vector",
}
UNNEEDED_HEADERS = {"iostream": 0.5, "algorithm": 0.2, "cmath": 0.1, "map": 0.05}
WHOLE_LIBRARY = {True: 0.1, False: 0.9}
USING_NAMESPACE_SHARE = 0.7
MOST_TRIES = 10_000

T = TypeVar("T")


@dataclass(frozen=True)
class File:
    exercise: Exercise
    source: str
    mistake: Mistake | None

    def right_parts(self) -> set[str]:
        broken = self.mistake.breaks if self.mistake else ""
        return set(self.exercise.parts.split()) - set(broken.split())


Students = dict[str, list[File]]


def invent_class(size: int, seed: int, kind: str = "paraules") -> Students:
    chance = random.Random(seed)
    seen: set[str] = set()

    def distinct(exercise: Exercise, fate: str, whole_library: bool) -> File:
        mistakes = [each for each in exercise.mistakes if each.verdict == fate]
        for _ in range(MOST_TRIES):
            mistake = chance.choice(mistakes) if mistakes else None
            if (source := _source(exercise, mistake, whole_library, chance)) not in seen:
                seen.add(source)
                return File(exercise, source, mistake)
        raise ValueError(f"there are not {size} ways to write {exercise.file}")

    exercises = EXERCISES[kind]
    count = size * len(exercises)
    lots = zip(_dealt(FATES, count, chance), _dealt(WHOLE_LIBRARY, count, chance))
    return {
        f"s{number:03}": [distinct(exercise, *next(lots)) for exercise in exercises]
        for number in range(1, size + 1)
    }


def write_class(students: Students, folder: Path) -> None:
    for name, files in students.items():
        (folder / name).mkdir(parents=True)
        for file in files:
            (folder / name / file.exercise.file).write_text(file.source, "utf-8")


def _dealt(shares: dict[T, float], count: int, chance: random.Random) -> list[T]:
    """In a random order, but in just those shares, so that no seed makes an easier class."""
    bounds = list(accumulate(shares.values()))
    lots = [list(shares)[bisect(bounds, (i + 0.5) / count)] for i in range(count)]
    chance.shuffle(lots)
    return lots


def _source(
    exercise: Exercise, mistake: Mistake | None, whole_library: bool, chance: random.Random
) -> str:
    code = ""
    for ways in exercise.pieces:
        faulty = [
            way.replace(mistake.old, mistake.new) for way in ways if mistake and mistake.old in way
        ]
        code += textwrap.dedent(chance.choice(faulty or ways)) + "\n"
    blanks = {name: chance.choice(texts) for name, texts in exercise.blanks.items()}
    code = Template(Template(code).substitute(blanks)).substitute(blanks)  # Blanks hold blanks.
    if not exercise.file.endswith(".cpp"):
        return code

    headers = ["bits/stdc++.h"] if whole_library else _headers(code, chance)
    includes = [f"<{header}>" for header in headers]
    includes += [f'"{header}"' for header in exercise.given]
    if chance.random() < USING_NAMESPACE_SHARE:
        code = "using namespace std;\n" + code.replace("std::", "")
    return "".join(f"#include {header}\n" for header in includes) + code


def _headers(code: str, chance: random.Random) -> list[str]:
    needed = {header for header, uses in HEADERS.items() if re.search(uses, code)}
    unneeded = {header for header, share in UNNEEDED_HEADERS.items() if chance.random() < share}
    headers = sorted(needed | unneeded)
    chance.shuffle(headers)
    return headers
