"""Folding: computes at import time the values that do not depend on the student's code.

A child process replays the text under limits, and answers each question in a fork of itself. So the
teacher's code cannot hang the importer, and one question cannot affect the next.
"""

import ast
import os
import resource
import signal
import warnings
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection, Pipe
from pickle import dumps, loads
from typing import Any

from .footprint import DEFINITIONS
from .imports import IMPORTS
from .model import Node, Step, Text
from .replay import Effect, Replay

_RUN_LATER = (*DEFINITIONS, ast.Lambda, ast.GeneratorExp)
_CPU_SECONDS = 2
_MEMORY_BYTES = 2 << 30
_LARGEST_ANSWER_BYTES = 8 << 20


class ConstantFolder:
    """Folds the values of one text. Use it in a `with` block, and ask in the order of the steps.

    None means unknown: the code is impure, never ends, fails, or depends on the student's.
    """

    def __init__(self, text: Text, trusting: bool = False) -> None:
        # The prelude's constants stay unknown: `constants.foldable` says which may be replaced.
        imports: list[ast.stmt] = [s for s in text.prelude.syntax if isinstance(s, IMPORTS)]
        self._steps = [replace(text.prelude, syntax=imports), *text.steps]
        self._helpers = text.helpers
        self._last_uses: dict[Step, list[str]] = {}
        self._trusting = trusting
        self._endless: set[Step] = set()
        self._child: tuple[int, Connection] | None = None
        self._replayed = 0  # how many steps that child has replayed

    def __enter__(self) -> "ConstantFolder":
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def value(self, expression: ast.expr, step: Step) -> Node | None:
        """The value that `expression` has just before `step` runs."""
        answer: Node | None = self._ask(step, "value", expression)
        return answer

    def effect(self, step: Step) -> Effect | None:
        answer: Effect | None = self._ask(step, "effect", step)
        return answer

    def _ask(self, step: Step, *question: object) -> Any:
        while step not in self._endless:
            self._last_uses = self._last_uses or _last_uses(self._steps)
            current = self._steps[self._replayed]
            try:
                if current is step:
                    return self._send(*question)
                is_runnable = not current.mentions and current not in self._endless
                self._send("advance", current, is_runnable, self._last_uses.get(current, []))
                self._replayed += 1
            except (EOFError, OSError):
                self._stop()
                if current in self._endless:
                    break
                self._endless.add(current)
        return None

    def _send(self, *request: object) -> Any:
        """Raises EOFError or OSError if the child had to be killed."""
        if not self._child:
            ours, theirs = Pipe()
            if (child := os.fork()) == 0:
                try:
                    ours.close()
                    _serve(theirs, Replay(self._trusting, self._helpers))
                finally:
                    os._exit(0)
            theirs.close()
            self._child = child, ours
        self._child[1].send(request)
        return loads(self._child[1].recv_bytes())

    def _stop(self) -> None:
        if self._child:
            self._child[1].close()
            os.waitpid(self._child[0], 0)
        self._child, self._replayed = None, 0


def _last_uses(steps: list[Step]) -> dict[Step, list[str]]:
    """Maps each step to the names it is last to use. Dropping those makes questions cheaper."""
    last: dict[str, Step] = {}
    lasting = set()
    for step in steps:
        nodes = [node for each in step.syntax for node in ast.walk(each)]
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        last |= dict.fromkeys(names, step)
        if any(isinstance(node, _RUN_LATER) for node in nodes):
            lasting |= names
    found: dict[Step, list[str]] = {step: [] for step in steps}
    for name in last.keys() - lasting:
        found[last[name]].append(name)
    return found


def _serve(parent: Connection, replay: Replay) -> None:
    """Answers requests until the parent hangs up, or a step or a question takes too long."""
    _lower_limit(resource.RLIMIT_AS, _MEMORY_BYTES)
    _lower_limit(resource.RLIMIT_CORE, 0)
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    while True:
        method, *arguments = parent.recv()
        if method == "advance":
            signal.setitimer(signal.ITIMER_PROF, _CPU_SECONDS)
            step, is_runnable, spent = arguments
            replay.advance(step, is_runnable)
            replay.discard(spent)
            signal.setitimer(signal.ITIMER_PROF, 0)
            parent.send_bytes(dumps(None))
        elif method == "effect" and replay.lacks_input_of(*arguments):
            parent.send_bytes(dumps(None))
        elif (child := os.fork()) == 0:
            signal.setitimer(signal.ITIMER_PROF, _CPU_SECONDS)
            answer = dumps(None)
            with suppress(BaseException):
                answer = dumps(getattr(replay, method)(*arguments))
            parent.send_bytes(answer if len(answer) <= _LARGEST_ANSWER_BYTES else dumps(None))
            return
        elif os.waitpid(child, 0)[1] != 0:
            return


def _lower_limit(kind: int, wanted: int) -> None:
    hard = resource.getrlimit(kind)[1]
    limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(kind, (limit, limit))
