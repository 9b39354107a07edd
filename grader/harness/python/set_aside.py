"""Replaces the definitions that do not compile, so that the rest of a file can be graded.

The compiler is the authority: a definition starts at the last line before which all compiles.
Indentation says only how far it reaches. Lines keep their numbers, and nothing is repaired.
"""

import keyword
import re
from collections.abc import Callable, Iterator

from .troubles import Halt, Trouble

HOOK = "__grader_set_aside__"
MOST_ERRORS = 40

_DEFINITION = re.compile(r"\s*(?:async\s+)?(?:def|class)\s+(\w+)")
_MISSPELT_DEFINITION = re.compile(r"\s*(\w+)\s+(\w+)\s*[(:]")
_ASSIGNMENT = re.compile(r"\s*(\w+)\s*(?::[^=]+)?=(?!=)")
_CONTINUATION = re.compile(r"\s*(?:[)\]}]|(?:else|elif|except|finally)\b)")
_STRING_OR_COMMENT = re.compile(r'''\"""|\'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*''')


def placeholder(trouble: Trouble) -> object:
    """Stands where the definition was. Any use of it fails with its error."""

    def fail(*arguments: object, **keywords: object) -> None:
        raise Halt(trouble)

    uses = """call get getattr mro_entries instancecheck subclasscheck repr str format bool len iter
        contains getitem setitem index float hash eq ne lt le gt ge add radd sub rsub mul rmul
        truediv rtruediv floordiv rfloordiv mod rmod pow rpow neg""".split()
    return type("SetAside", (), {f"__{use}__": fail for use in uses})()


def first_error(source: str, file: str) -> Trouble | None:
    try:
        compile(source, file, "exec", dont_inherit=True)
    except SyntaxError as error:
        return Trouble("broken", file, error.lineno or 0, f"{type(error).__name__}: {error.msg}")
    except (ValueError, RecursionError, MemoryError) as error:  # A null byte; absurd nesting.
        return Trouble("broken", file, 0, f"{type(error).__name__}: {error}")
    return None


def set_aside(source: str, file: str, register: Callable[[Trouble], int]) -> str | None:
    """The source with `NAME = HOOK(register(error))` for each, or None if that is not enough."""
    lines = source.split("\n")

    def error_in(some: list[str]) -> Trouble | None:
        return first_error("\n".join(some) + "\n", file)

    for _ in range(MOST_ERRORS):
        error = error_in(lines)
        if error is None:
            return "\n".join(lines)
        found = _start_of(lines, error.line, lambda some: error_in(some) is None)
        if found is None:
            return None
        start, margin = found
        end = _end_of(lines, start)
        while (own := error_in(lines[:end])) is None:
            end = _end_of(lines, end)
        name = _name_of(lines[start:end]) or "__grader_nameless__"
        lines[start:end] = [f"{margin}{name} = {HOOK}({register(own)})"] + [""] * (end - start - 1)
    return None


def _margin(line: str) -> str:
    return line[:len(line) - len(line.lstrip(" \t"))]


def _depth(line: str) -> int:
    return len(_margin(line).expandtabs())


def _is_code(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def _outside_strings(lines: list[str], start: int = 0) -> Iterator[int]:
    """The lines of code that do not begin within a long string, as far as that can be told."""
    closer = ""
    for index in range(start, len(lines)):
        rest = lines[index]
        if not closer and _is_code(rest):
            yield index
        while rest:
            if closer:
                _, closed, rest = rest.partition(closer)
                closer = "" if closed else closer
            elif found := _STRING_OR_COMMENT.search(rest):
                closer = found[0] if found[0] in ('"""', "'''") else ""
                rest = rest[found.end():]
            else:
                break


def _units(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Where a statement of the module or of a class may start, and the margins it may have."""
    enclosing: list[str] = []
    for index in _outside_strings(lines):
        line = lines[index]
        if _CONTINUATION.match(line):
            continue
        siblings = [_margin(each) for each in enclosing]
        while enclosing and _depth(enclosing[-1]) >= _depth(line):
            enclosing.pop()
        is_class = [each.split()[0] == "class" for each in enclosing]
        closed = siblings[len(enclosing):]
        is_astray = bool(closed) and closed[0] != _margin(line) and _DEFINITION.match(line)
        if is_astray and all(is_class[:-1]):
            levels = siblings[:(is_class + [False]).index(False) + 1]
            yield index, sorted(levels, key=lambda margin: abs(_depth(margin) - _depth(line)))
        elif all(is_class):
            yield index, [_margin(line)]
        enclosing.append(line)


def _start_of(
    lines: list[str], error_line: int, compiles: Callable[[list[str]], bool]
) -> tuple[int, str] | None:
    for index, margins in reversed(list(_units(lines[:error_line]))):
        for margin in margins if index else [""]:
            if compiles([*lines[:index], margin + "pass"]):
                return index, margin
    return None


def _end_of(lines: list[str], start: int) -> int:
    """A definition ends the one before it even within a string, which may lack its end."""
    code = set(_outside_strings(lines, start))
    in_decorators = lines[start].lstrip().startswith("@")
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if not _is_code(line) or _depth(line) > _depth(lines[start]):
            continue
        if in_decorators:
            in_decorators = line.lstrip().startswith("@")
        elif _DEFINITION.match(line) or line.lstrip().startswith("@"):
            return index
        elif index in code and not _CONTINUATION.match(line):
            return index
    return len(lines)


def _name_of(unit: list[str]) -> str | None:
    header = next((line for line in unit if _is_code(line) and line.lstrip()[0] != "@"), "")
    name = None
    if found := _DEFINITION.match(header) or _ASSIGNMENT.match(header):
        name = found[1]
    elif (found := _MISSPELT_DEFINITION.match(header)) and not keyword.iskeyword(found[1]):
        name = found[2]
    return name if name and name.isidentifier() and not keyword.iskeyword(name) else None
