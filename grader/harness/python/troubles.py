"""Why an example could not run to its end."""

import difflib
import sys
from opcode import opmap
from typing import NamedTuple

from .channel import Message, clean


class Trouble(NamedTuple):
    """`kind` is one of those in checks/doctest/reply.hpp."""

    kind: str
    file: str = ""
    line: int = 0
    detail: str = ""
    name: str = ""

    def message(self) -> Message:
        return {"kind": self.kind, "file": clean(self.file), "line": self.line,
                "detail": clean(self.detail[:500]), "name": clean(self.name[:200])}


class Halt(BaseException):
    """Stops an example. The example fails even if the student's code catches this exception."""

    pending: Trouble | None = None

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble.detail)
        self.trouble = trouble
        Halt.pending = Halt.pending or trouble

    @staticmethod
    def take() -> Trouble | None:
        """Returns and clears the first trouble raised since the last call."""
        trouble, Halt.pending = Halt.pending, None
        return trouble


def missing_library(error: BaseException, file: str, line: int) -> Trouble | None:
    """Reports a missing third-party module, unless its name looks like a misspelt standard one."""
    name = error.name or "." if isinstance(error, ModuleNotFoundError) else "."
    standard = sys.stdlib_module_names
    if "." in name or (
            name not in standard and difflib.get_close_matches(name.lower(), standard, 1, 0.82)):
        return None
    return Trouble("library", file, line, exception_line(error).strip(), name)


def describe_exception(error: BaseException) -> Message:
    """Returns the message and matching classes. A likely bug (NameError) matches no base."""
    name, _, message = exception_line(error).removesuffix("\n").partition(": ")
    is_accident = type(error) in (
        NotImplementedError, RecursionError, NameError, UnboundLocalError, AttributeError)
    bases = [] if is_accident else type(error).__mro__[1:-1]
    if not _was_raised_on_purpose(error):
        bases = [base for base in bases if base is not Exception]
    return {"raised": message, "types": [name, *(clean(base.__name__) for base in bases)]}


def _was_raised_on_purpose(error: BaseException) -> bool:
    """Whether the error came from a `raise` or an `assert`, and not from a failed operation."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    return not last or last.tb_frame.f_code.co_code[last.tb_lasti] == opmap["RAISE_VARARGS"]


def exception_line(error: BaseException) -> str:
    """Returns the last part of the error's traceback, which is what doctest compares."""
    kind = type(error)
    module = "" if kind.__module__ in ("builtins", "__main__") else f"{kind.__module__}."
    try:
        text = (error.msg or "<no detail available>") if isinstance(error, SyntaxError) else error
        text = str(text)
    except Exception:
        text = "<exception str() failed>"
    lines = [f"{module}{kind.__qualname__}{': ' if text else ''}{text}"]
    notes = vars(error).get("__notes__")
    lines += map(str, notes) if isinstance(notes, list) else []
    return clean("".join(f"{line}\n" for line in lines))
