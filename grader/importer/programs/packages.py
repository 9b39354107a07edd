"""A Kattis problem package, in the legacy format or in 2025-09."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from ..decoding import read_text
from ..errors import BadInput
from ..request import Language
from .files import entries
from .groups import read_data
from .model import Part, Problem, Timing
from .scoring import scored_parts
from .settings import Settings
from .sources import (
    codes_of,
    find_included,
    find_solutions,
    find_validator,
    listed,
    opts_out_of_timing,
)

_LEGACY_VERSIONS = ("legacy", "legacy-icpc")
_NEW_VERSIONS = ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft", "draft")
_DOMJUDGE = "domjudge-problem.ini"
_UNSUPPORTED = {
    "interactive": "interactive problems are not supported: a program is given its whole input",
    "multi-pass": "multi-pass problems are not supported: a program runs once on each input",
    "submit-answer": "submit-answer problems are not supported: students hand in programs",
    "score": "scores given by a validator are not supported: a trial passes or fails",
}


def is_package(folder: Path) -> bool:
    has_ini = (folder / _DOMJUDGE).is_file() and (folder / "data").is_dir()
    return has_ini or (folder / "problem.yaml").is_file()


def read_package(
    package: Path, exercise: str, languages: Sequence[Language], warnings: list[str]
) -> Problem:
    _refuse_links_out(package)
    about = Settings.load(package / "problem.yaml")
    version = about.text("problem_format_version", "legacy")
    if version not in _LEGACY_VERSIONS + _NEW_VERSIONS:
        raise about.refuse("problem_format_version", "only legacy and 2025-09 are supported")
    is_legacy = version in _LEGACY_VERSIONS
    _refuse_unsupported(package, about)

    constants = _constants(about.section("constants"))
    root, sample, secret = read_data(package / "data", constants)
    if not secret.all_trials():
        raise BadInput(package / "data" / "secret", "it has no NAME.in with NAME.ans")
    if "scoring" in about.words("type"):
        parts = scored_parts(exercise, root, sample, secret, is_legacy, warnings)
    else:
        parts = [Part(exercise, 1, sample.all_trials() + secret.all_trials(), all_or_nothing=True)]

    problem = Problem(exercise, package, parts, is_package=True, constants=constants)
    _add_validation(problem, about, is_legacy, languages, warnings)
    allowed = _add_languages(problem, about, languages)
    domjudge = _read_domjudge(package / _DOMJUDGE)
    if domjudge.text("special_run") not in ("", "run"):
        raise domjudge.refuse("special_run", _UNSUPPORTED["interactive"])
    has_validator = "validator" in problem.program
    if domjudge.text("special_compare") not in ("", "compare") and not has_validator:
        raise domjudge.refuse("special_compare", "that program is not in the package; add it to "
                              'output_validators/, with "validation: custom" in problem.yaml')
    limits = about.section("limits")
    if domjudge.has("timelimit") and not limits.has("time_limit"):
        seconds = domjudge.number("timelimit", 1, 0.05, 600)
        limits = Settings(domjudge.path, {"time_limit": str(seconds)}, limits)
    _add_limits(problem, limits, is_legacy, allowed)
    return problem


def _read_domjudge(file: Path) -> Settings:
    """Reads DOMjudge's extra file: lines of `key = value`, where the value may be quoted."""
    pair = re.compile(r"""^[ \t]*(\w+)[ \t]*=[ \t]*(?:"([^"]*)"|'([^']*)'|([^;\n]*))""", re.M)
    found = pair.findall(read_text(file)) if file.is_file() else []
    return Settings(file, {key: "".join(values).strip() for key, *values in found})


def _refuse_links_out(package: Path) -> None:
    """Refuses links out of the package, which could copy the teacher's files into an assignment."""
    for folder, folders, files in os.walk(package):
        for link in filter(Path.is_symlink, (Path(folder, name) for name in folders + files)):
            if not Path(os.path.realpath(link)).is_relative_to(package.resolve()):
                raise BadInput(link, "this link leads out of the package; put a copy in its place")


def _refuse_unsupported(package: Path, about: Settings) -> None:
    known = {"type": ("pass-fail", "scoring"), "validation": ("default", "custom")}
    for key, allowed in known.items():
        for word in about.words(key):
            if word not in allowed:
                raise about.refuse(key, _UNSUPPORTED.get(word, f"expected {' or '.join(allowed)}"))
    for key in ("grading", "scoring"):
        if about.section(key).text("objective", "max") != "max":
            raise about.refuse(key, "a mark can only be the better the higher it is")
    if entries(package / "static_validator"):
        raise BadInput(package / "static_validator", "static validators are not supported")


def _constants(declared: Settings) -> dict[str, str]:
    constants: dict[str, str] = {}
    for name, value in declared.values.items():
        variants = value if isinstance(value, dict) else {"value": value}
        constants |= {f"{name}.{variant}": str(text) for variant, text in variants.items()}
        constants[name] = str(variants.get("value", ""))
    return constants


def _add_validation(
    problem: Problem, about: Settings, is_legacy: bool, languages: Sequence[Language],
    warnings: list[str],
) -> None:
    is_custom = "custom" in about.words("validation")
    if is_legacy and not is_custom and entries(problem.source / "output_validators"):
        warnings.append(f'{about.path}: without "validation: custom", its validator is not used')
    if (is_custom or not is_legacy) and (validator := find_validator(problem.source, languages)):
        place = f"programs/{problem.exercise}/validator"
        problem.program["validator"] = place
        problem.code[place] = validator
        if (limits := about.section("limits")).has("validation_time"):
            seconds = limits.number("validation_time", 60, 1, 3600)
            problem.program["validator_seconds"] = round(seconds)
    elif is_custom:
        raise about.refuse("validation", "there is nothing in output_validators/")
    else:
        problem.program["compare"] = "tokens"
    if options := about.words("validator_flags"):
        problem.program["options"] = options


def _add_languages(problem: Problem, about: Settings, known: Sequence[Language]) -> list[Language]:
    """Returns the languages that the package allows."""
    keys = codes_of(known)
    if (codes := about.words("languages")) not in ([], ["all"]):
        problem.program["languages"] = [keys[code] for code in codes if code in keys]
        if not problem.program["languages"]:
            raise about.refuse("languages", f"only {listed(keys, 'and')} can be graded")
    problem.program["flags"] = {"cpp": ["-std=gnu++20"]}  # contest judges allow GNU extensions
    for language, folder in find_included(problem.source, known).items():
        place = f"programs/{problem.exercise}/included-{folder.name}"
        problem.program.setdefault("included", {})[language] = place
        problem.code[place] = folder
    return [each for each in known if each.key in problem.program.get("languages", keys.values())]


def _add_limits(
    problem: Problem, limits: Settings, is_legacy: bool, languages: Sequence[Language]
) -> None:
    package = problem.source
    solutions = find_solutions(package, "accepted", languages)
    found = (x for each in languages for x in solutions.values() if x.suffix in each.extensions)
    problem.reference = next(found, None)
    if not limits.has("time_limit") and (file := package / ".timelimit").is_file():
        limits = Settings(file, {"time_limit": read_text(file).strip()}, limits)
    problem.limits = {
        "cpu_seconds": limits.number("time_limit", 1, 0.05, 600),
        "memory_mb": round(limits.number("memory", 2048, 64, 65_536)),
        "output_kb": min(round(limits.number("output", 8, 1) * 1024), 65_536),
    }
    if limits.has("time_limit"):
        return
    if is_legacy:
        multiplier = limits.number("time_multiplier", 5, 1)
    else:
        multiplier = limits.section("time_multipliers").number("ac_to_time_limit", 2, 1)
        for verdict in ("wrong_answer", "run_time_error") if solutions else ():
            solutions |= find_solutions(package, verdict, languages)
    metadata = Settings.load(package / "submissions" / "submissions.yaml")
    timed = {name: x for name, x in solutions.items() if not opts_out_of_timing(name, metadata)}
    problem.timing = Timing(multiplier, limits.number("time_resolution", 1, 0.001), timed)
