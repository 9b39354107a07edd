"""A package's programs: its validator, its included files and its solutions."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from ..errors import BadInput
from ..request import Language
from .files import entries, walk
from .settings import Settings

_VERSIONS = {"python": "3"}  # of the languages that packages name with a version


def codes_of(languages: Sequence[Language]) -> dict[str, str]:
    """Maps a package's name for each language to ours."""
    return {each.key + _VERSIONS.get(each.key, ""): each.key for each in languages}


def listed(words: Iterable[str], conjunction: str) -> str:
    *others, last = sorted(words)
    return f"{', '.join(others)} {conjunction} {last}"


def is_written_in(file: Path, language: Language) -> bool:
    if file.suffix not in language.extensions:
        return False
    with file.open("rb") as source:
        first_line = source.readline(200)
    return not (first_line.startswith(b"#!") and b"python2" in first_line)


def find_validator(package: Path, languages: Sequence[Language]) -> Path | None:
    """Returns the validator's file or folder. Drafts of 2025-09 kept it one folder deeper."""
    single, several = entries(package / "output_validator"), entries(package / "output_validators")
    if not single and len(several) > 1:
        raise BadInput(package / "output_validators", "only one output validator is supported")
    if not single and not several:
        return None
    validator = package / "output_validator" if len(single) > 1 else (single or several)[0]
    names = listed((f"{x.name} {_VERSIONS.get(x.key, '')}".strip() for x in languages), "or")
    if (validator / "build").is_file() or (validator / "run").is_file():
        raise BadInput(validator, "build and run scripts are not supported; remove them if its "
                       f"sources in {names} can be built as they are")
    if not any(is_written_in(file, each) for file in walk(validator) for each in languages):
        raise BadInput(validator, f"a validator has to be in {names}")
    return validator


def find_included(package: Path, languages: Sequence[Language]) -> dict[str, Path]:
    """Returns each language's included folder. A language's own replaces the default one."""
    return {
        language: folder
        for code, language in codes_of(languages).items()
        for folder in (package / "include" / "default", package / "include" / code)
        if entries(folder)
    }


def find_solutions(package: Path, verdict: str, languages: Sequence[Language]) -> dict[str, Path]:
    """Returns the one-file solutions in `languages`, by their path within submissions/."""
    found = {}
    for solution in entries(package / "submissions" / verdict):
        files = list(walk(solution))
        if len(files) == 1 and any(is_written_in(files[0], each) for each in languages):
            found[files[0].relative_to(package / "submissions").as_posix()] = files[0]
    return found


def opts_out_of_timing(name: str, submissions: Settings) -> bool:
    paths = [Path(name), *Path(name).parents]
    return any(
        submissions.section(pattern).text("use_for_time_limit").lower() in ("false", "upper")
        for pattern in submissions.values
        if any(fnmatchcase(path.as_posix(), pattern) for path in paths)
    )
