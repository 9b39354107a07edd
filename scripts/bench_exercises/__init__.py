"""What scripts/bench invents its classes from: ways to write each exercise, and ways to fail."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Mistake:
    """Replaces `old` with `new` in one way of writing a piece."""

    old: str
    new: str
    breaks: str  # The parts that it costs marks in, separated by spaces.
    verdict: str = "wrong_answer"


@dataclass(frozen=True)
class Exercise:
    file: str
    parts: str
    pieces: list[list[str]]  # A file has one text from each of these lists, in order.
    blanks: dict[str, list[str]]  # What may stand for each $name in those texts.
    mistakes: list[Mistake]
    main: str = ""  # The baseline's: it calls report(part, passed) for each part.
    given: list[str] = field(default_factory=list)
