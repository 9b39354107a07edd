"""Answers an example's calls to other parts' functions with the reference's recorded results."""

import functools
import io
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

from .channel import Channel, Message, clean
from .values import decode, encode


def stand_in(channel: Channel, name: str, find: Callable[[], Any]) -> Any:
    """Returns a stand-in for `name`. Without a recorded answer, it calls the student's `find()`."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            question = {"function": name, "args": encode(list(arguments))}
        except ValueError:
            question = {}
        if keywords or not question:
            return find()(*arguments, **keywords)
        channel.send({"ask": question})
        reply = channel.receive()
        if "result" in reply:
            return _act_out(reply, arguments)
        if reply["record"]:
            return _record(channel, question, find(), arguments)
        return find()(*arguments)

    try:
        own = find()
    except (NameError, AttributeError):
        return call
    return functools.wraps(own)(call) if isinstance(own, FunctionType) else call


def _act_out(answer: Message, arguments: tuple[Any, ...]) -> Any:
    print(answer["printed"], end="")
    for position, spelling in answer["changed"].items():
        _assign_in_place(arguments[int(position)], decode(spelling))
    return decode(answer["result"])


def _assign_in_place(target: Any, value: Any) -> None:
    if isinstance(target, list):
        target[:] = value
    elif isinstance(target, dict | set):
        target.clear()
        target.update(value)
    elif isinstance(target, tuple):
        for pair in zip(target, value):
            _assign_in_place(*pair)


def _record(channel: Channel, question: Message, function: Any, arguments: tuple[Any, ...]) -> Any:
    printed = io.StringIO()
    output, sys.stdout = sys.stdout, printed
    try:
        result = function(*arguments)
    finally:
        sys.stdout = output
        print(printed.getvalue(), end="")
    try:
        after = zip(question["args"], encode(list(arguments)))
        changed = {i: now for i, (before, now) in enumerate(after) if now != before}
        answer = {"result": encode(result), "changed": changed}
    except ValueError:
        return result
    channel.send({"answered": {**question, **answer, "printed": clean(printed.getvalue())}})
    return result
