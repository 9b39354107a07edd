"""Reads the directive comments: `# doctest:`, `# doctesttag:` and `# grader:`."""

import doctest
import io
import re
import shlex
import tokenize
from collections.abc import Iterator, Sequence
from contextlib import suppress

from .errors import BadInput, Location, suggestion
from .model import Setting, Step
from .recipes import LIMITS
from .setting_values import AMOUNT, amount, required
from .settings import SETTING_KEYS, is_setting

_DIRECTIVE = re.compile(r"#\s*(doctest\w*|grader)\s*:")
_HINT = re.compile(r"(?<![^\s,])hint=")
_KEYS = ("part", "weight", "group", "hidden", "ordered", "hint")
_ALONE = re.compile(r"\s*(?:>>>|<!--|\.\.(?!\.))?\s*(#\s*grader\s*:.*?)\s*(?:-->|\"{3}|'{3})?\s*")
_LIST = re.compile(r"\b(?:calls|forbids|choices)=[^\s,]+(?:,\s*[^\s,=]+(?![^\s,]))*")


def take_comments(lines: list[str], places: Sequence[Location], notes: list[str]) -> list[Step]:
    """Empties the `# grader:` lines that stand alone, and returns each as a step with no code."""
    comments = []
    for index, where in enumerate(places):
        if found := _ALONE.fullmatch(lines[index]):
            comment = Step(where, found[1])
            apply_directives(comment, notes)
            is_of_example = comment.hidden or comment.group or comment.hint or comment.weight != 1
            if is_of_example or comment.options or (comment.tag and not comment.settings):
                raise BadInput(where, "this comment must follow its example's code")
            comments.append(comment)
            lines[index] = ""
    return comments


def apply_directives(step: Step, notes: list[str]) -> None:
    """Sets the step's options, tag, weight, group, hint, visibility and settings."""
    for where, kind, arguments in _directives(step):
        if kind == "grader":
            _apply_ours(step, where, arguments, notes)
            continue
        for word in arguments.partition("#")[0].replace(",", " ").split():
            if not _apply_doctests(step, where, kind, word):
                notes.append(f'{where}: ignored the unknown directive "{kind}: {word}"')


def has_marking_tag(step: Step) -> bool:
    """Whether the step has a `doctesttag`. In a file that has any, only tagged examples count."""
    return step.tag is not None and any(kind == "doctesttag" for _, kind, _ in _directives(step))


def _directives(step: Step) -> Iterator[tuple[Location, str, str]]:
    for where, comment in _comments(step):
        _, *pieces = _DIRECTIVE.split(comment)
        yield from ((where, kind, arguments) for kind, arguments in zip(pieces[::2], pieces[1::2]))


def _comments(step: Step) -> list[tuple[Location, str]]:
    """Returns the step's comments. A hint continues through the comment-only lines below it."""
    found: list[tuple[Location, str]] = []
    next_line = 0
    with suppress(tokenize.TokenError, SyntaxError):  # the parser reports these errors better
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
        words = shlex.split(_LIST.sub(_without_spaces, arguments), comments=True)
    except ValueError:
        raise BadInput(where, 'a quotation mark after "grader:" is never closed') from None
    for word in words:
        key, equals, value = word.removesuffix(",").partition("=")
        setting = Setting(where, key, value if equals else None)
        if is_setting(key):
            step.settings.append(setting)
        elif key not in _KEYS and step.settings and step.settings[-1].where == where:
            # This word may be the rest of the previous value, so ignoring it could change that.
            hint = suggestion(key.rpartition(".")[2], LIMITS if "." in key else SETTING_KEYS)
            advice = 'write no spaces around "=", and a value with spaces in plain quotes'
            raise BadInput(where, f'"{word}" is no setting: {advice}{hint}')
        elif key not in _KEYS:
            known = LIMITS if "." in key else (*_KEYS, *SETTING_KEYS)
            hint = suggestion(key.rpartition(".")[2], known)
            notes.append(f'{where}: ignored the unknown directive "grader: {word}"{hint}')
        elif key in ("hidden", "ordered") and equals:
            raise BadInput(where, f'"{key}" takes no value')
        elif key == "hidden":
            step.hidden = step.is_marked_hidden = True
        elif key == "ordered":
            step.options = sorted({*step.options, "ORDERED"})
        elif key == "part":
            _set_tag(step, where, required(setting))
        elif key == "group":
            step.group = required(setting)
        elif AMOUNT.fullmatch(required(setting)) and amount(value) > 0:
            step.weight = amount(value)
        else:
            raise BadInput(where, f'a weight is a number above 0, such as 2 or 0.5, not "{value}"')


def _without_spaces(found: re.Match[str]) -> str:
    """Makes one word of `forbids=sort, max`, but not of `forbids=sort, recursive`."""

    def comma(gap: re.Match[str]) -> str:
        is_key = gap[1] in _KEYS or (is_setting(gap[1]) and gap[1] not in ("count", "seed"))
        return gap[0] if is_key else f",{gap[1]}"

    return re.sub(r",\s+([^\s,]+)", comma, found[0])


def _set_tag(step: Step, where: Location, tag: str) -> None:
    if step.tag not in (None, tag):
        raise BadInput(where, f'an example belongs to one part, not "{step.tag}" and "{tag}"')
    step.tag = tag
