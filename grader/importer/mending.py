"""Mends the expected outputs that no right answer could match, as they were typed or pasted."""

import ast
import re
from collections.abc import Iterator

from .model import Step

_ADDRESS = re.compile(r"(?<= at 0x)[0-9a-fA-F]{6,}(?=>)")


def mend_expected_output(step: Step, written: list[str]) -> Iterator[str]:
    """Mends `step.want` and yields notes. `written` is the output before tabs were expanded."""
    options = set(step.options)
    if _ADDRESS.search(step.want):
        step.want = _ADDRESS.sub("...", step.want)
        options.add("ELLIPSIS")
        yield "any address will match the one in the expected output"
    if "NORMALIZE_WHITESPACE" not in options:
        if step.want and any("\t" in line.strip() for line in written):
            options.add("NORMALIZE_WHITESPACE")
            yield "doctest reads a tab as spaces, so any white space will match this output's"
        elif step.want.endswith(" \n") and "print" not in step.source and _is_value(step.want):
            # A lone number and a space may be what a loop prints.
            if step.want.strip()[-1].isalnum():
                options.add("NORMALIZE_WHITESPACE")
            else:
                step.want = step.want.rstrip() + "\n"
            yield "the space at the end of the expected output need not match"
    step.options = sorted(options)


def _is_value(text: str) -> bool:
    try:
        ast.literal_eval(text.strip())
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return False
    return True
