"""A plain folder of NAME.in, each with NAME.out or NAME.ans."""

from collections.abc import Collection
from pathlib import Path

from .files import fault, in_natural_order, walk
from .model import Part, Problem, Trial

_ANSWERS = (".ans", ".out")
_SECRET_FOLDERS = {"hidden", "secret"}


def read_folder(
    folder: Path, exercise: str, leave_out: Collection[Path], warnings: list[str]
) -> Problem:
    """Every trial earns the same share of one point."""
    files: dict[tuple[str, str], Path] = {}
    for path in walk(folder, leave_out):
        name = path.relative_to(folder).with_suffix("").as_posix()
        suffix = path.suffix.lower()
        if files.setdefault((name, suffix), path) != path and suffix in (".in", *_ANSWERS):
            raise fault(path, f"it differs from {files[name, suffix].name} only in letter case")

    trials = []
    for name in sorted({name for name, _ in files}, key=lambda x: (in_natural_order(x), x)):
        answers = [files[name, suffix] for suffix in _ANSWERS if (name, suffix) in files]
        given = files.get((name, ".in"))
        if given and not answers:
            raise fault(given, f"it has no answer; add {given.stem}.out or {given.stem}.ans")
        if given:
            is_secret = not _SECRET_FOLDERS.isdisjoint(name.lower().split("/")[:-1])
            trials.append(Trial(name, given, answers.pop(0), is_secret))
        cause = "the .ans beside it is the answer" if given else "it has no input"
        warnings += [f"{unused}: left out, since {cause}" for unused in answers]
    if not trials:
        raise fault(folder, "neither a problem package nor a folder of NAME.in with NAME.out")
    return Problem(exercise, folder, [Part(exercise, 1, trials)])
