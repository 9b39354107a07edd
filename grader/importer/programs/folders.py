"""Reads a plain folder of NAME.in files, each with NAME.out or NAME.ans."""

import re
from collections.abc import Collection
from pathlib import Path

from ..errors import BadInput
from .files import in_natural_order, walk
from .model import Part, Problem, Trial

_ANSWERS = (".ans", ".out")
_SECRET_FOLDERS = {"hidden", "secret"}
_DATA_WORDS = re.compile(
    r"(?<![a-z])(in|inputs?|out|outputs?|ans|answers?|expected|entrada|sortida|salida)(?![a-z])"
)
_DATA_SUFFIXES = re.compile(r"|\.(txt|dat|[0-9]+|in|inp|input|out|output|ans|exp|expected|cor)")


def read_folder(
    folder: Path, exercise: str, leave_out: Collection[Path], warnings: list[str]
) -> Problem:
    """Reads the folder as one part, in which every trial earns an equal share of one point."""
    files: dict[tuple[str, str], Path] = {}
    for path in walk(folder, leave_out):
        own = path.relative_to(folder)
        name, suffix = name_and_suffix(own)
        if suffix not in (".in", *_ANSWERS):
            refuse_stray_data(path, own)
        elif files.setdefault((name, suffix), path) != path:
            cause = f"it names the same trial as {files[name, suffix].name}; rename one"
            raise BadInput(path, cause)

    trials = []
    for name in sorted({name for name, _ in files}, key=lambda x: (in_natural_order(x), x)):
        answers = [files[name, suffix] for suffix in _ANSWERS if (name, suffix) in files]
        stem = Path(name).name
        if given := files.get((name, ".in")):
            if not answers:
                raise BadInput(given, f"it has no answer; add {stem}.out or {stem}.ans")
            is_secret = not _SECRET_FOLDERS.isdisjoint(name.lower().split("/")[:-1])
            trials.append(Trial(name, given, answers.pop(0), is_secret))
            warnings += [f"{x}: left out, since the .ans beside it is the answer" for x in answers]
        elif answers[0].name != "a.out":  # a compiler's output, not an answer
            cause = f"it has no input; add {stem}.in, even if empty, or remove it"
            raise BadInput(answers[0], cause)
    if not trials:
        raise BadInput(folder, "neither a problem package nor a folder of NAME.in with NAME.out")
    return Problem(exercise, folder, [Part(exercise, 1, trials)])


def name_and_suffix(path: Path) -> tuple[str, str]:
    """Splits a path into name and suffix, ignoring the .txt that Notepad adds to any name."""
    if path.suffix.lower() == ".txt" and Path(path.stem).suffix:
        path = path.with_suffix("")
    return path.with_suffix("").as_posix(), path.suffix.lower()


def refuse_stray_data(path: Path, own: Path) -> None:
    """Raises if a file in no trial looks like test data. `own` is its path in its folder."""
    is_data = _DATA_SUFFIXES.fullmatch(own.suffix.lower())
    if is_data and (_DATA_WORDS.search(own.as_posix().lower()) or own.suffix.lower() == ".inp"):
        cause = "it looks like test data, but is in no trial; rename it or move it away"
        raise BadInput(path, cause)
