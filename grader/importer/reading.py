"""Finds the examples in a text, with CPython's own doctest parser."""

import ast
import doctest
import re
import warnings
from pathlib import Path

from .decoding import read_text
from .directives import apply_directives, has_marking_tag
from .errors import BadInput, Location
from .model import Step, Text

_DEEPEST = 60  # levels of syntax, which every later stage recurses over
_FENCE = re.compile(r"\s*(`{3,}|~{3,})[^`~]*")
_MARKER = re.compile(r"\s*(?:(?:#|\.\.)\s*)?-{4,}\s*(inici|fi)\b[\s-]*")
_LONE_DIRECTIVE = re.compile(r"\s*>>>\s*#\s*(grader|doctesttag):")
_COMPLAINT = re.compile(r"line (\d+) of the docstring for \S* (.*)", re.DOTALL)


class _Parser(doctest.DocTestParser):
    def _find_options(self, source: str, name: str, lineno: int) -> dict[int, bool]:
        """Leaves options to `directives`, where an unknown one is only a warning."""
        return {}


def read_examples(path: Path, notes: list[str]) -> Text:
    """The steps of the file at `path`, which has at least one. Warnings go to `notes`."""
    file = str(path)
    lines = read_text(path).split("\n")
    if path.suffix == ".py":
        raise BadInput(Location(file), "docstrings are not imported; put the examples in a text")
    _blank_fences(lines)
    shown = _take_markers(lines, file)
    for number, line in enumerate(lines, 1):
        if _LONE_DIRECTIVE.match(line):
            raise BadInput(Location(file, number), "this comment must follow its example's code")

    pieces = _parse("\n".join(lines), file)
    steps = [_step(piece, file, notes) for piece in pieces if isinstance(piece, doctest.Example)]
    if not steps:
        raise BadInput(Location(file, 1), "no examples: no line starts with >>>")
    for step in steps:
        step.hidden |= shown is not None and step.where.line not in shown
    prose = "\n".join(piece for piece in pieces if isinstance(piece, str))
    return Text(path, steps, prose, only_tags_count=any(map(has_marking_tag, steps)))


def _blank_fences(lines: list[str]) -> None:
    """Empties the lines that close a code block, which doctest would take for expected output."""
    last_mark = None  # of the last fence outside an example, so of the one that opened this block
    in_example = False
    for index, line in enumerate(lines):
        if fence := _FENCE.fullmatch(line):
            if not in_example:
                last_mark = fence[1]
            elif last_mark and fence[1].startswith(last_mark):
                lines[index], last_mark = "", None
        in_example = line.lstrip().startswith(">>>") or (in_example and bool(lines[index].strip()))


def _take_markers(lines: list[str], file: str) -> set[int] | None:
    """Empties the `inici` and `fi` lines. Returns the line numbers between them, if any."""
    shown: set[int] | None = None
    inside = False
    for number, line in enumerate(lines, 1):
        if marker := _MARKER.fullmatch(line):
            if marker[1] == "fi" and not inside:
                raise BadInput(Location(file, number), '"---- fi" has no "---- inici" before it')
            inside = marker[1] == "inici"
            shown = shown or set()
            lines[number - 1] = ""
        elif inside and shown is not None:
            shown.add(number)
    return shown


def _parse(text: str, file: str) -> list[str | doctest.Example]:
    try:
        return _Parser().parse(text)
    except ValueError as error:
        complaint = _COMPLAINT.match(str(error))
        line, cause = (int(complaint[1]), complaint[2]) if complaint else (0, str(error))
        raise BadInput(Location(file, line), f"the example {cause}") from None


def _step(example: doctest.Example, file: str, notes: list[str]) -> Step:
    step = Step(Location(file, example.lineno + 1), example.source.rstrip())
    if example.exc_msg is None:
        step.want = example.want
    else:
        step.raises = example.exc_msg.rstrip("\n")
    if restored := _with_indentation(step.source):
        notes.append(f'{step.where}: restored the indentation after "..."')
        step.source = restored
    apply_directives(step, notes)
    if step.skipped:
        return step
    is_exact = "print" not in step.source and "NORMALIZE_WHITESPACE" not in step.options
    if is_exact and step.want.endswith(" \n"):
        notes.append(f"{step.where}: the expected output ends in a space, which must match too")
    try:
        step.syntax = _syntax(step.source)
    except SyntaxError as error:
        if not (step.raises or "").startswith(type(error).__name__):
            offset = min((error.lineno or 1) - 1, step.source.count("\n"))
            where = Location(file, step.where.line + offset)
            raise BadInput(where, f"the example is not valid Python: {error.msg}") from None
        step.python_only = "expects a syntax error"
    except (RecursionError, MemoryError):
        raise BadInput(step.where, "the example is nested too deeply") from None
    return step


def _syntax(source: str) -> list[ast.stmt]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        compile(source, "<example>", "exec")  # finds more than parsing does: a stray `break`
        tree = ast.parse(source)
    level: list[ast.AST] = [tree]
    for _ in range(_DEEPEST):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise RecursionError
    return tree.body


def _with_indentation(source: str) -> str | None:
    """Mends a block that lost its indentation on a web page, if it can be read only one way."""
    *headers, body = lines = source.split("\n")
    opens_block = re.compile(r"(for|if|while|with|def)\b.*:\s*(#.*)?")
    if headers and all(map(opens_block.fullmatch, headers)) and not body.startswith(" "):
        return "\n".join("    " * depth + line for depth, line in enumerate(lines))
    return None
