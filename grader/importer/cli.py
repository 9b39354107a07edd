"""The command line that `grader import` runs."""

import argparse
import os
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from .directives import AMOUNT, amount
from .errors import BadInput, Location, MissingLibrary
from .pipeline import Request, run

EXIT_BAD_INPUT = 2
EXIT_OUR_FAULT = 3
EXIT_MISSING_LIBRARY = 4


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if not options.files and not options.hidden:
        parser.error("name at least one FILE")
    request = Request(
        files=options.files,
        folder=options.output,
        hidden=options.hidden,
        module=options.module,
        reference=options.reference,
        name=options.name,
        points=dict(options.points),
        declarations=options.declare,
    )
    try:
        result = run(request)
        _write(result.files, options.staging or options.output)
    except BadInput as error:
        return _fail(error, EXIT_BAD_INPUT)
    except MissingLibrary as error:
        return _fail(error, EXIT_MISSING_LIBRARY)
    except Exception as error:
        return _fail(f"the importer failed, through no fault of yours: {error!r}", EXIT_OUR_FAULT)
    for warning in result.warnings:
        where, _, message = warning.partition(": ")
        print(f"{where}: warning: {message}", file=sys.stderr)
    print(result.summary, end="")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("grader import", description="Turns doctests into JSON.")
    add = parser.add_argument
    add("files", metavar="FILE", nargs="*", type=Path, help="a text with doctest examples")
    add("-o", "--output", metavar="DIR", required=True, type=Path, help="the assignment's folder")
    add("--staging", metavar="TMP", type=Path, help="write here what belongs in DIR")
    add("--module", metavar="NAME", type=_module, help="acts as a leading `from NAME import *`")
    add("--reference", metavar="DIR", type=Path, help="the folder of the solution")
    add("--name", help="the assignment's name in reports")
    add_many = partial(add, action="append", default=[])
    add_many("--hidden", metavar="FILE", type=Path, help="a text whose checks students do not see")
    add_many("--points", metavar="PART=N", type=_points, help="what a part is worth")
    add_many("--declare", metavar="DECLARATION", help="a signature that wins over any other")
    return parser


def _module(text: str) -> str:
    name = text.removesuffix(".py").removesuffix(".cpp")
    if not name.replace("-", "_").isidentifier():
        raise argparse.ArgumentTypeError(f'"{text}" is not the name of a module, such as stats')
    return name


def _points(text: str) -> tuple[str, float]:
    part, _, number = text.rpartition("=")
    if not part or not AMOUNT.fullmatch(number):
        raise argparse.ArgumentTypeError(f'"{text}" is not a part and its points, such as mean=1.5')
    return part, amount(number)


def _write(files: Mapping[str, str], folder: Path) -> None:
    """Replaces no file until all have been written."""
    drafts = {name: folder / f".{name}.{os.getpid()}" for name in files}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            for name, draft in drafts.items():
                draft.write_text(files[name], encoding="utf-8", errors="replace")
            for name, draft in drafts.items():
                draft.replace(folder / name)
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(Location(str(folder)), f"cannot write here: {error.strerror}") from None


def _fail(message: object, code: int) -> int:
    print(message, file=sys.stderr)
    return code
