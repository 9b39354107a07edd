"""The comments that speak to us: `# doctest:`, `# doctesttag:` and `# grader:`."""

import doctest
import io
import re
import shlex
import tokenize
from collections.abc import Iterator
from contextlib import suppress

from .errors import BadInput, Location, suggestion
from .model import Step

_DIRECTIVE = re.compile(r"#\s*(doctest\w*|grader)\s*:")
_HINT = re.compile(r"(?<![^\s,])hint=")
_KEYS = ("part", "weight", "group", "hidden", "ordered", "hint")
AMOUNT = re.compile(r"[0-9]{1,9}(\.[0-9]{1,6})?")
"""How points and weights are written."""


def amount(text: str) -> float:
    """The number that `AMOUNT` matched; a whole one stays whole, to be written back as it came."""
    return float(text) if "." in text else int(text)


def apply_directives(step: Step, notes: list[str]) -> None:
    """Sets the step's options, tag, weight, group, hint and visibility from its comments."""
    for where, kind, arguments in _directives(step):
        if kind == "grader":
            _apply_ours(step, where, arguments, notes)
            continue
        for word in arguments.partition("#")[0].replace(",", " ").split():
            if not _apply_doctests(step, where, kind, word):
                notes.append(f'{where}: ignored the unknown directive "{kind}: {word}"')


def has_marking_tag(step: Step) -> bool:
    """Whether the step has a `doctesttag`. In a file with those, no other example counts."""
    return step.tag is not None and any(kind == "doctesttag" for _, kind, _ in _directives(step))


def _directives(step: Step) -> Iterator[tuple[Location, str, str]]:
    for where, comment in _comments(step):
        _, *pieces = _DIRECTIVE.split(comment)
        yield from ((where, kind, arguments) for kind, arguments in zip(pieces[::2], pieces[1::2]))


def _comments(step: Step) -> list[tuple[Location, str]]:
    """A hint goes on through the lines below it that have only a comment."""
    found: list[tuple[Location, str]] = []
    next_line = 0
    with suppress(tokenize.TokenError, SyntaxError):  # the parser reports those better
        for token in tokenize.generate_tokens(io.StringIO(step.source).readline):
            if token.type == tokenize.COMMENT:
                line = step.where.line + token.start[0] - 1
                is_alone = token.line.strip() == token.string.strip() and line == next_line
                if is_alone and _HINT.search(found[-1][1]) and not _DIRECTIVE.match(token.string):
                    found[-1] = found[-1][0], f"{found[-1][1].rstrip()} {token.string[1:].strip()}"
                else:
                    found.append((step.where._replace(line=line), token.string))
                next_line = line + 1
    return found


def _apply_doctests(step: Step, where: Location, kind: str, word: str) -> bool:
    sign, name = word[0], word[1:]
    if kind == "doctesttag" and (tag := re.fullmatch(r"\+TAG=(.+)", word)):
        _set_tag(step, where, tag[1])
    elif kind in ("doctest", "doctesttag") and sign in "+-" and name in doctest.OPTIONFLAGS_BY_NAME:
        others = set(step.options) - {name}
        step.options = sorted(others | {name} if sign == "+" else others)
    else:
        return False
    return True


def _apply_ours(step: Step, where: Location, arguments: str, notes: list[str]) -> None:
    if found := _HINT.search(arguments):
        arguments, hint = arguments[: found.start()], arguments[found.end():]
        step.hint = re.sub(r'''^(["'])([^"']*)\1$''', r"\2", hint.strip())
        if not step.hint:
            raise BadInput(where, '"hint" needs some text after the "="')
    try:
        words = shlex.split(arguments.partition("#")[0])
    except ValueError:
        raise BadInput(where, 'a quotation mark after "grader:" is never closed') from None
    for word in words:
        key, equals, value = word.removesuffix(",").partition("=")
        if key not in _KEYS:
            hint = suggestion(key, _KEYS)
            notes.append(f'{where}: ignored the unknown directive "grader: {word}"{hint}')
        elif key == "hidden":
            if equals:
                raise BadInput(where, '"hidden" takes no value')
            step.hidden = True
        elif key == "ordered":
            if equals:
                raise BadInput(where, '"ordered" takes no value')
            step.options = sorted({*step.options, "ORDERED"})
        elif not value:
            raise BadInput(where, f'"{key}" needs a value, with no spaces around the "="')
        elif key == "part":
            _set_tag(step, where, value)
        elif key == "group":
            step.group = value
        elif AMOUNT.fullmatch(value) and amount(value) > 0:
            step.weight = amount(value)
        else:
            raise BadInput(where, f'a weight is a number above 0, such as 2 or 0.5, not "{value}"')


def _set_tag(step: Step, where: Location, tag: str) -> None:
    if step.tag not in (None, tag):
        raise BadInput(where, f'an example belongs to one part, not "{step.tag}" and "{tag}"')
    step.tag = tag
