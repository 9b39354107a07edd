import sys
from pathlib import Path

import pytest

from .conftest import Teacher
from .replay import Replay


def text_of(pattern: str, count: int) -> str:
    return ">>> import math\n>>> xs = []\n>>> s = S()\n" + "".join(
        pattern.format(i) for i in range(count))


def lines_run(teacher: Teacher, text: str) -> int:
    count = 0

    def trace(*_: object) -> object:
        nonlocal count
        count += 1
        return trace

    teacher.write("t.txt", text)
    sys.settrace(trace)
    try:
        assert teacher.run("t.txt", "--module", "m") == 0
    finally:
        sys.settrace(None)
    return count


@pytest.mark.parametrize("pattern", [
    ">>> xs.append({0})\n>>> total(xs)\n{0}\n",
    ">>> x{0} = {0}\n>>> s.push(x{0})\n>>> f(s)\n{0}\n",
])
def test_the_work_grows_with_the_text(teacher: Teacher, pattern: str) -> None:
    lines_run(teacher, text_of(pattern, 1))  # which loads what the first import needs
    small, large = (lines_run(teacher, text_of(pattern, count)) for count in (15, 60))
    assert large < 4.1 * small


def test_folding_replays_each_step_once(teacher: Teacher, monkeypatch: pytest.MonkeyPatch) -> None:
    advance, log = Replay.advance, Path("log")

    def logged(*arguments):
        with log.open("a") as file:
            file.write(".")
        advance(*arguments)

    monkeypatch.setattr(Replay, "advance", logged)
    teacher.write("t.txt", text_of(">>> f(math.sqrt({0}))\n1\n", 10))
    assert teacher.run("t.txt", "--module", "m") == 0
    assert len(log.read_text()) == 13  # the prelude, and all the steps before the last
