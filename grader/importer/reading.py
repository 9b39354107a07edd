"""Finds the examples in a text, with CPython's own doctest parser."""

import ast
import doctest
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from .decoding import read_text
from .directives import apply_directives, has_marking_tag, take_comments
from .errors import BadInput, Location
from .imports import with_plain_imports
from .model import Step, Text
from .wants import NO_LITERAL, literal

_DEEPEST = 60  # levels of syntax; limited because every later stage recurses over them
_FENCE = re.compile(r"\s*(`{3,}|~{3,})[^`~]*")
_MARKER = re.compile(r"\s*(?:(?:#|\.\.)\s*)?-{4,}\s*(inici|fi)\b[\s-]*")
_LONE_DIRECTIVE = re.compile(r"\s*>>>\s*#\s*doctesttag:")
_ADDRESS = re.compile(r"(?<= at 0x)[0-9a-fA-F]{6,}(?=>)")
_COMPLAINT = re.compile(r"line (\d+) of the docstring for \S* (.*)", re.DOTALL)


class _Parser(doctest.DocTestParser):
    def _find_options(self, source: str, name: str, lineno: int) -> dict[int, bool]:
        """Leaves options to `directives`, where an unknown one is only a warning."""
        return {}


def read_examples(path: Path, notes: list[str]) -> list[Text]:
    """Reads a non-Python file as one text, or none without examples. Warnings go to `notes`."""
    lines = read_text(path).split("\n")
    comments = read_comments(lines, str(path), notes)
    steps, prose = read_steps(lines, range(1, len(lines) + 1), str(path), notes)
    only_tags_count = any(map(has_marking_tag, steps))
    text = Text(path, path.name, steps, prose, only_tags_count, comments=comments)
    return [text] if steps else []


def read_comments(lines: list[str], file: str, notes: list[str]) -> list[Step]:
    """The `# grader:` comments of a whole file that stand on lines of their own."""
    places = [Location(file, number + 1) for number in range(len(lines))]
    return take_comments(list(lines), places, notes)


def read_steps(
    lines: list[str], numbers: Sequence[int], file: str, notes: list[str]
) -> tuple[list[Step], str]:
    """Returns the steps and the prose in `lines`, whose line numbers in the file are `numbers`."""
    places = [Location(file, number) for number in numbers]
    take_comments(lines, places, [])
    _blank_fences(lines)
    shown = _take_markers(lines, places)
    for where, line in zip(places, lines):
        if _LONE_DIRECTIVE.match(line):
            raise BadInput(where, "this comment must follow its example's code")
    pieces = _parse("\n".join(lines), places)
    steps = []
    for example in (piece for piece in pieces if isinstance(piece, doctest.Example)):
        steps.append(_step(example, places[example.lineno], notes))
        output = example.lineno + example.source.count("\n")
        written = lines[output:output + example.want.count("\n")]
        if not steps[-1].skipped:
            mended = _mend_expected_output(steps[-1], written)
            notes += [f"{steps[-1].where}: {what}" for what in mended]
        steps[-1].hidden |= shown is not None and example.lineno not in shown
    return steps, "\n".join(piece for piece in pieces if isinstance(piece, str))


def _blank_fences(lines: list[str]) -> None:
    """Empties the lines that close a code block, which doctest would take for expected output."""
    last_mark = None  # the last fence outside an example, which opened this block
    in_example = False
    for index, line in enumerate(lines):
        if fence := _FENCE.fullmatch(line):
            if not in_example:
                last_mark = fence[1]
            elif last_mark and fence[1].startswith(last_mark):
                lines[index], last_mark = "", None
        in_example = line.lstrip().startswith(">>>") or (in_example and bool(lines[index].strip()))


def _take_markers(lines: list[str], places: Sequence[Location]) -> set[int] | None:
    """Empties the `inici` and `fi` lines. Returns the indexes between them, if any."""
    shown: set[int] | None = None
    inside = False
    for index, line in enumerate(lines):
        if marker := _MARKER.fullmatch(line):
            if marker[1] == "fi" and not inside:
                raise BadInput(places[index], '"---- fi" has no "---- inici" before it')
            inside = marker[1] == "inici"
            shown = shown or set()
            lines[index] = ""
        elif inside and shown is not None:
            shown.add(index)
    return shown


def _parse(text: str, places: Sequence[Location]) -> list[str | doctest.Example]:
    try:
        return _Parser().parse(text)
    except ValueError as error:
        complaint = _COMPLAINT.match(str(error))
        line, cause = (int(complaint[1]), complaint[2]) if complaint else (1, str(error))
        raise BadInput(places[line - 1], f"the example {cause}") from None


def _step(example: doctest.Example, where: Location, notes: list[str]) -> Step:
    step = Step(where, example.source.rstrip())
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
    try:
        step.syntax = _syntax(step.source)
    except SyntaxError as error:
        if not (step.raises or "").startswith(type(error).__name__):
            offset = min((error.lineno or 1) - 1, step.source.count("\n"))
            where = where._replace(line=where.line + offset)
            raise BadInput(where, f"the example is not valid Python: {error.msg}") from None
        step.python_only = "expects a syntax error"
    except (RecursionError, MemoryError, ValueError) as error:
        raise BadInput(where, f"Python cannot read the example: {error}") from None
    if _is_too_deep(step.syntax):
        step.syntax, step.python_only = _flattened(step.syntax), "is nested too deeply"
    elif "import" in step.source:
        step.syntax = with_plain_imports(step.syntax)
    return step


def _syntax(source: str) -> list[ast.stmt]:
    with warnings.catch_warnings(action="ignore"):
        # Compiling finds more than parsing does: a stray `break`.
        compile(source, "<example>", "exec")
        return ast.parse(source).body


def _is_too_deep(syntax: Sequence[ast.AST]) -> bool:
    for _ in range(_DEEPEST):
        syntax = [child for node in syntax for child in ast.iter_child_nodes(node)]
    return bool(syntax)


def _flattened(syntax: list[ast.stmt]) -> list[ast.stmt]:
    """Returns one shallow statement that reads and binds the same names as `syntax`."""
    names = [node for each in syntax for node in ast.walk(each) if isinstance(node, ast.Name)]
    read = ast.Tuple([name for name in names if isinstance(name.ctx, ast.Load)], ast.Load())
    bound = [name for name in names if not isinstance(name.ctx, ast.Load)]
    return [ast.Assign(bound, read) if bound else ast.Expr(read)]


def _with_indentation(source: str) -> str | None:
    """Mends a block that lost its indentation on a web page, if it can be read only one way."""
    *headers, body = lines = source.split("\n")
    opens_block = re.compile(r"(for|if|while|with|def)\b.*:\s*(#.*)?")
    if headers and all(map(opens_block.fullmatch, headers)) and not body.startswith(" "):
        return "\n".join("    " * depth + line for depth, line in enumerate(lines))
    return None


def _mend_expected_output(step: Step, written: list[str]) -> Iterator[str]:
    """Mends an expected output that no right answer could match, and yields a note on each change.

    `written` is that output's lines as the teacher typed them, before doctest expanded their tabs.
    """
    options = set(step.options)
    if _ADDRESS.search(step.want):
        step.want = _ADDRESS.sub("...", step.want)
        options.add("ELLIPSIS")
        yield "any address will match the one in the expected output"
    if "NORMALIZE_WHITESPACE" not in options:
        is_spaced = step.want.endswith(" \n") and "print" not in step.source
        if step.want and any("\t" in line.strip() for line in written):
            options.add("NORMALIZE_WHITESPACE")
            yield "doctest reads a tab as spaces, so any white space will match this output's"
        elif is_spaced and literal(step.want) is not NO_LITERAL:
            # A lone number and a space may be what a loop prints.
            if step.want.strip()[-1].isalnum():
                options.add("NORMALIZE_WHITESPACE")
            else:
                step.want = step.want.rstrip() + "\n"
            yield "the space at the end of the expected output need not match"
    step.options = sorted(options)
