"""Finds the statements of a module and of its classes, in a file that does not compile."""

import keyword
import re
from collections.abc import Callable, Iterator

_DEFINITION = re.compile(r"\s*(?:async\s+)?(?:def|class)\s+(\w+)")
_FUNCTION = re.compile(r"\s*(?:async\s+)?def\b")
_RETURN = re.compile(r"\s*(?:return|yield)\b")
_MISSPELT_DEFINITION = re.compile(r"\s*(\w+)\s+(\w+)\s*[(:]")
_ASSIGNMENT = re.compile(r"\s*(\w+)\s*(?::[^=]+)?=(?!=)")
_CONTINUATION = re.compile(r"\s*(?:[)\]}]|(?:else|elif|except|finally)\b)")
_STRING_OR_COMMENT = re.compile(r'''\"""|\'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*''')


def _margin(line: str) -> str:
    return line[:len(line) - len(line.lstrip(" \t"))]


def _depth(line: str) -> int:
    return len(_margin(line).expandtabs())


def _is_code(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def _outside_strings(lines: list[str], start: int = 0) -> Iterator[int]:
    """Yields the indexes of code lines that do not seem to begin inside a triple-quoted string."""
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
    """Yields each line where a module or class statement may start, with its possible indents."""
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


def start_of(
    lines: list[str], error_line: int, compiles: Callable[[list[str]], bool]
) -> tuple[int, str] | None:
    for index, margins in reversed(list(_units(lines[:error_line]))):
        for margin in margins if index else [""]:
            if compiles([*lines[:index], margin + "pass"]):
                return index, margin
    return None


def end_of(lines: list[str], start: int) -> int:
    """Finds a statement's end. The next definition ends it even in a string, which may be open."""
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
            following = next(filter(_is_code, lines[index + 1:]), "")
            is_stray = _depth(line) < _depth(lines[start]) < _depth(following)
            if not is_stray or line.rstrip().endswith(":"):
                return index
    return len(lines)


def function_left_by(lines: list[str], stray: int) -> int | None:
    """Returns the function just before line `stray`, if that line looks like part of its body."""
    before = [index for index, _ in _units(lines[:stray])]
    if not before or not _FUNCTION.match(lines[before[-1]]) or _DEFINITION.match(lines[stray]):
        return None
    if "__name__" in lines[stray]:
        return None
    returns = any(_RETURN.match(line) for line in lines[stray:end_of(lines, stray)])
    return before[-1] if returns or _is_code(lines[stray - 1]) else None


def name_of(unit: list[str]) -> str | None:
    header = next((line for line in unit if _is_code(line) and line.lstrip()[0] != "@"), "")
    name = None
    if found := _DEFINITION.match(header) or _ASSIGNMENT.match(header):
        name = found[1]
    elif (found := _MISSPELT_DEFINITION.match(header)) and not keyword.iskeyword(found[1]):
        name = found[2]
    return name if name and name.isidentifier() and not keyword.iskeyword(name) else None
