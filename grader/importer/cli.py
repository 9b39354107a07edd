"""The command line that `grader import` runs."""

import argparse
import shutil
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from . import pipeline as doctests
from .errors import BadInput, MissingLibrary
from .programs import pipeline as programs
from .request import Language, Request
from .setting_values import AMOUNT, amount

EXIT_BAD_INPUT = 2
EXIT_OUR_FAULT = 3
EXIT_MISSING_LIBRARY = 4


def main(arguments: Sequence[str]) -> int:
    request = _request(arguments)
    is_of_programs = any(path.is_dir() for path in [*request.sources, *request.hidden])
    try:
        files, summary, warnings = (programs if is_of_programs else doctests).run(request)
        _write(files, request.staging)
    except BadInput as error:
        return _fail(error, EXIT_BAD_INPUT)
    except PermissionError as error:
        return _fail(f"{error.filename}: cannot use it: {error.strerror}", EXIT_BAD_INPUT)
    except MissingLibrary as error:
        return _fail(error, EXIT_MISSING_LIBRARY)
    except Exception as error:
        return _fail(f"the importer failed, through no fault of yours: {error!r}", EXIT_OUR_FAULT)
    for warning in warnings:
        where, _, message = warning.partition(": ")
        print(f"{where}: warning: {message}", file=sys.stderr)
    print(summary, end="")
    return 0


def _request(arguments: Sequence[str]) -> Request:
    """Reads what cli/import.cpp passes, which is also where the options have their help."""
    parser = argparse.ArgumentParser("grader import", usage=argparse.SUPPRESS)
    add = parser.add_argument
    add("sources", nargs="*", type=Path)
    add("--output", dest="folder", required=True, type=Path)
    add("--staging", required=True, type=Path)
    add("--module", type=_module)
    add("--reference", type=Path)
    add("--name")
    add_many = partial(add, action="append", default=[])
    add_many("--hidden", type=Path)
    add_many("--points", type=_points)
    add_many("--declare", dest="declarations")
    add_many("--given", type=Path)
    add_many("--language", dest="languages", type=_language)
    request = Request(**vars(parser.parse_intermixed_args(arguments)))
    if not request.sources and not request.hidden:
        parser.error("name at least one FILE")
    return request


def _language(text: str) -> Language:
    key, name, *extensions = text.split(",")
    return Language(key, name, extensions)


def _module(text: str) -> str:
    name = text.removesuffix(".py").removesuffix(".cpp")
    if name[:1] in "-" or not f"_{name}".replace("-", "_").isidentifier():
        raise argparse.ArgumentTypeError(f'"{text}" is not the name of a module, such as stats')
    return name


def _points(text: str) -> tuple[str, float]:
    part, _, number = text.rpartition("=")
    if not part or not AMOUNT.fullmatch(number):
        raise argparse.ArgumentTypeError(f'"{text}" is not a part and its points, such as mean=1.5')
    return part, amount(number)


def _write(files: Mapping[str, str | Path], folder: Path) -> None:
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Path):
                shutil.copyfile(content, folder / name)
            else:
                (folder / name).write_text(content, encoding="utf-8", errors="replace")
    except OSError as error:
        if Path(error.filename or "") in files.values():
            raise BadInput(error.filename, f"cannot read it: {error.strerror}") from None
        raise BadInput(folder, f"cannot write here: {error.strerror}") from None


def _fail(message: object, code: int) -> int:
    print(message, file=sys.stderr)
    return code
