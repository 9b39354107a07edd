"""A package's programs: its validator, its included files and its solutions."""

from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import Path

from ..errors import BadInput
from .files import entries, walk
from .settings import Settings

CODES = {"cpp": "cpp", "c": "c", "python3": "python"}  # from a package's language names to ours
EXTENSIONS = {"cpp": ".cpp", "c": ".c", "python": ".py"}
_LANGUAGES = {
    **dict.fromkeys([".cc", ".cpp", ".cxx", ".c++", ".C"], "cpp"),
    ".c": "c",
    **dict.fromkeys([".py", ".py3"], "python"),
}


def language_of(file: Path) -> str | None:
    language = _LANGUAGES.get(file.suffix)
    if language == "python":
        with file.open("rb") as source:
            first_line = source.readline(200)
        if first_line.startswith(b"#!") and b"python2" in first_line:
            return None
    return language


def find_validator(package: Path) -> Path | None:
    """Returns the validator's file or folder. Drafts of 2025-09 kept it one folder deeper."""
    single, several = entries(package / "output_validator"), entries(package / "output_validators")
    if not single and len(several) > 1:
        raise BadInput(package / "output_validators", "only one output validator is supported")
    if not single and not several:
        return None
    validator = package / "output_validator" if len(single) > 1 else (single or several)[0]
    if (validator / "build").is_file() or (validator / "run").is_file():
        raise BadInput(validator, "build and run scripts are not supported; remove them if its "
                       "sources in C, C++ or Python can be built as they are")
    if not any(language_of(file) for file in walk(validator)):
        raise BadInput(validator, "a validator has to be in C, C++ or Python 3")
    return validator


def find_included(package: Path) -> dict[str, Path]:
    """Returns each language's included folder. A language's own replaces the default one."""
    return {
        language: folder
        for code, language in CODES.items()
        for folder in (package / "include" / "default", package / "include" / code)
        if entries(folder)
    }


def find_solutions(package: Path, verdict: str, languages: Collection[str]) -> dict[str, Path]:
    """Returns the one-file solutions in `languages`, by their path within submissions/."""
    found = {}
    for solution in entries(package / "submissions" / verdict):
        files = list(walk(solution))
        if len(files) == 1 and language_of(files[0]) in languages:
            found[files[0].relative_to(package / "submissions").as_posix()] = files[0]
    return found


def opts_out_of_timing(name: str, submissions: Settings) -> bool:
    paths = [Path(name), *Path(name).parents]
    return any(
        submissions.section(pattern).text("use_for_time_limit").lower() in ("false", "upper")
        for pattern in submissions.values
        if any(fnmatchcase(path.as_posix(), pattern) for path in paths)
    )
