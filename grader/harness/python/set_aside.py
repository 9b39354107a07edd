"""Replaces the definitions that do not compile, so that the rest of a file can be graded.

A broken definition starts at the last line before which everything compiles. Indentation is used
only to find where it ends. Lines keep their numbers, and nothing is repaired.
"""

from collections.abc import Callable

from .outline import end_of, function_left_by, name_of, start_of
from .troubles import Halt, Trouble

HOOK = "__grader_set_aside__"
MOST_ERRORS = 40


def placeholder(trouble: Trouble) -> object:
    """Returns an object that replaces a broken definition. Any use of it raises Halt(trouble)."""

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
    """Replaces each broken definition with `NAME = HOOK(index)`. Returns None if errors remain."""
    lines = source.split("\n")

    def error_in(some: list[str]) -> Trouble | None:
        return first_error("\n".join(some) + "\n", file)

    def compiles(some: list[str]) -> bool:
        return error_in(some) is None

    for _ in range(MOST_ERRORS):
        error = error_in(lines)
        if error is None:
            return "\n".join(lines)
        found = start_of(lines, error.line, compiles)
        if found is None:
            return None
        start, margin = found
        end = end_of(lines, start)
        while (error := error_in(lines[:end])) is None:
            end = end_of(lines, end)
        if _is_about_indentation(error) and (host := function_left_by(lines, start)) is not None:
            lines[start] = ""
            start, margin = start_of(lines, host + 1, compiles) or found
            end = end_of(lines, start)
        name = name_of(lines[start:end]) or "__grader_nameless__"
        stub = f"{margin}{name} = {HOOK}({register(error)})"
        lines[start:end] = [stub] + [""] * (end - start - 1)
    return None


def _is_about_indentation(error: Trouble) -> bool:
    signs = "unexpected indent", "unindent", "outside function"
    return any(sign in error.detail for sign in signs)
