"""The command line that `grader import` runs."""

import argparse
import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from .errors import BadInput, MissingLibrary
from .given import Given
from .handout import give_outright
from .pipeline import run
from .programs import pipeline as programs
from .request import Request
from .setting_values import AMOUNT, amount

EXIT_BAD_INPUT = 2
EXIT_OUR_FAULT = 3
EXIT_MISSING_LIBRARY = 4


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if not options.files and not options.hidden:
        parser.error("name at least one FILE")
    request = Request(
        sources=options.files,
        hidden=options.hidden,
        folder=options.output,
        staging=options.staging or options.output,
        module=options.module,
        reference=options.reference,
        name=options.name,
        points=dict(options.points),
        declarations=options.declare,
        given=options.given,
    )
    is_of_programs = any(path.is_dir() for path in [*request.sources, *request.hidden])
    try:
        summary, warnings = (_import_programs if is_of_programs else _import_doctests)(request)
    except BadInput as error:
        return _fail(error, EXIT_BAD_INPUT)
    except MissingLibrary as error:
        return _fail(error, EXIT_MISSING_LIBRARY)
    except Exception as error:
        return _fail(f"the importer failed, through no fault of yours: {error!r}", EXIT_OUR_FAULT)
    for warning in warnings:
        where, _, message = warning.partition(": ")
        print(f"{where}: warning: {message}", file=sys.stderr)
    print(summary, end="")
    return 0


def _import_doctests(request: Request) -> tuple[str, list[str]]:
    result = run(request)
    _write(result.files, request.staging)
    return result.summary, result.warnings


def _import_programs(request: Request) -> tuple[str, list[str]]:
    for path in [*request.sources, *request.hidden]:
        if path.is_file():
            raise BadInput(path, "import files and folders one kind at a time")
        if path.is_dir() and not programs.recognises(path):
            cause = "this folder has no NAME.in and no problem.yaml; for doctests, name the files"
            raise BadInput(path, cause)
    if request.declarations:
        raise BadInput("--declare", "a whole program has no functions to declare")
    given = Given(request.folder)
    give_outright(request.given, [], given)
    imported = programs.run(request)
    _write(given.additions(), request.staging)
    return imported


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("grader import", description="Turns tests into JSON.")
    add = parser.add_argument
    add("files", metavar="FILE", nargs="*", type=Path, help="doctests, or a folder of test data")
    add("-o", "--output", metavar="DIR", required=True, type=Path, help="the assignment's folder")
    add("--staging", metavar="TMP", type=Path, help="write here what belongs in DIR")
    add("--module", metavar="NAME", type=_module, help="acts as a leading `from NAME import *`")
    add("--reference", metavar="DIR", type=Path, help="the folder of the solution")
    add("--name", help="the assignment's name in reports")
    add_many = partial(add, action="append", default=[])
    add_many("--hidden", metavar="FILE", type=Path, help="a text whose checks students do not see")
    add_many("--points", metavar="PART=N", type=_points, help="what a part is worth")
    add_many("--declare", metavar="DECLARATION", help="a signature that wins over any other")
    add_many("--given", metavar="PATH", type=Path, help="a helper or data that students get")
    return parser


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
    """Writes the files. None is replaced until all have been written under temporary names."""
    targets = [folder / name for name in files]
    drafts = [target.with_name(f".{target.name}.{os.getpid()}") for target in targets]
    try:
        try:
            for draft, content in zip(drafts, files.values()):
                draft.parent.mkdir(parents=True, exist_ok=True)
                if isinstance(content, Path):
                    shutil.copyfile(content, draft)
                else:
                    draft.write_text(content, encoding="utf-8", errors="replace")
            for draft, target in zip(drafts, targets):
                draft.replace(target)
        finally:
            for draft in filter(Path.exists, drafts):
                draft.unlink()
    except OSError as error:
        if Path(error.filename or "") in files.values():
            raise BadInput(error.filename, f"cannot read it: {error.strerror}") from None
        raise BadInput(folder, f"cannot write here: {error.strerror}") from None


def _fail(message: object, code: int) -> int:
    print(message, file=sys.stderr)
    return code
