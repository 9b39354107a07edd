"""Computes at import what the student's code has no say in.

Each question is answered by a child process that replays the text so far under limits. So nothing
that the teacher wrote can hang the importer, and asking never disturbs the next answer.
"""

import ast
import os
import pickle
import resource
import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from .imports import IMPORTS
from .model import Node, Step, Text
from .replay import Effect, Replay

_CPU_SECONDS = 2
_MEMORY_BYTES = 2 << 30
_LARGEST_ANSWER_BYTES = 8 << 20

_Answer = TypeVar("_Answer")


class Folder:
    """Answers about one text. None means unknown: impure, endless, failing or up to the student."""

    def __init__(self, text: Text, trusting: bool = False) -> None:
        # The prelude's constants stay unknown: `constants.foldable` says which may be replaced.
        imports: list[ast.stmt] = [s for s in text.prelude.syntax if isinstance(s, IMPORTS)]
        self._steps = [replace(text.prelude, syntax=imports), *text.steps]
        self._helpers = text.helpers
        self._trusting = trusting
        self._endless: set[Step] = set()

    def value(self, expression: ast.expr, step: Step) -> Node | None:
        """The value that `expression` has just before `step` runs."""
        return self._ask(step, lambda replay: replay.value(expression))

    def effect(self, step: Step) -> Effect | None:
        return self._ask(step, lambda replay: replay.effect(step))

    def _ask(self, step: Step, question: Callable[[Replay], _Answer]) -> _Answer | None:
        def answer() -> _Answer:
            replay = Replay(self._trusting, self._helpers)
            for earlier in self._steps[: self._steps.index(step)]:
                replay.advance(earlier, not earlier.mentions and earlier not in self._endless)
            return question(replay)

        try:
            return None if step in self._endless else _in_child(answer)
        except TimeoutError:
            self._endless.add(step)
            return None


def _in_child(compute: Callable[[], _Answer]) -> _Answer | None:
    """None if `compute` raises; TimeoutError if it had to be killed."""
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            _lower_limit(resource.RLIMIT_CPU, _CPU_SECONDS)
            _lower_limit(resource.RLIMIT_AS, _MEMORY_BYTES)
            _lower_limit(resource.RLIMIT_CORE, 0)
            warnings.simplefilter("ignore")
            with open(writer, "wb") as pipe:
                if len(data := pickle.dumps(compute())) <= _LARGEST_ANSWER_BYTES:
                    pipe.write(data)
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader, "rb") as answers:
        data = answers.read()
    if os.waitpid(child, 0)[1] != 0:
        raise TimeoutError
    answer: _Answer | None = pickle.loads(data) if data else None
    return answer


def _lower_limit(kind: int, wanted: int) -> None:
    hard = resource.getrlimit(kind)[1]
    limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(kind, (limit, limit))
