"""A folder or a package as it was read, before anything is written."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Trial:
    name: str  # the input's path within its folder, without its extension
    input: Path
    answer: Path
    hidden: bool = False
    arguments: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    files: Path | None = None


@dataclass
class Part:
    name: str
    points: float
    trials: list[Trial]
    all_or_nothing: bool = False


@dataclass
class Timing:
    """The time limit is the slowest solution's time, multiplied and rounded up."""

    multiplier: float
    resolution: float
    solutions: dict[str, Path]


@dataclass
class Problem:
    exercise: str
    source: Path
    parts: list[Part]
    is_package: bool = False
    program: dict[str, Any] = field(default_factory=dict)  # as in assignment.json
    limits: dict[str, float] = field(default_factory=dict)
    code: dict[str, Path] = field(default_factory=dict)  # by its place in the assignment
    constants: dict[str, str] = field(default_factory=dict)
    reference: Path | None = None
    timing: Timing | None = None
