"""Serves the judge's requests, which checks/doctest/requests.cpp describes."""

import gc
import os
import resource
import sys
import warnings
from collections.abc import Callable
from typing import Any

from . import forking, rewriting, translation
from .calls import watch_calls
from .channel import ENDED, WROTE, Channel, Message
from .examples import Examples
from .modules import Modules
from .stand_ins import stand_in
from .troubles import Halt, Trouble, describe_exception, exception_line
from .watch import Watch
from .withholding import withhold

_NO_PART = {
    "exercise": "", "rules": [], "results": {}, "covers": [], "others": [], "take_containers": []}

# A process whose peak memory grew by more is not reused: it may have less room than a new one.
_MOST_GROWTH_KB = 8 << 10


class Server:
    def __init__(self, channel: Channel, setup: Message) -> None:
        self._channel = channel
        self._exercises = {part["exercise"] for part in setup["parts"].values()}
        self._standing_in = set(setup["stand_ins"])
        rewriter = watch_calls(setup["named"], lambda *call: self._watch.called(*call))
        self._modules = Modules(channel, setup, rewriter if setup["named"] else None)
        self._watches = {
            name: Watch(channel, self._modules, part) for name, part in setup["parts"].items()}
        self._watch = self._unwatched = Watch(channel, self._modules, _NO_PART)
        self._examples = Examples(channel, self._modules)
        rewriting.install("found", self._found)
        rewriting.install("member", lambda owner, name: self._watch.member(owner, name))
        rewriting.install("item", lambda owner, key: self._watch.item(owner, key))
        sys.breakpointhook = self._breakpoint

    def close(self) -> bool:
        """Ends the session. Returns whether the process can be reused for another one."""
        if not self._modules.are_all_contained():
            return False
        self._modules.close()
        sys.stdout = sys.__stdout__
        if "random" in sys.modules:
            sys.modules["random"].seed()
        return True

    def answer(self, request: Message) -> Message:
        if "sides" in request:
            return self._examples.sides()
        if "pieces" in request:
            return {"ended": True, "pieces": self._examples.output.pieces()}
        if "withhold" in request:
            return {"ended": True, **withhold(request["withhold"])}
        if "translate" in request:
            return self._translate(request["translate"])
        self._channel.begin_step()
        if "run" in request:
            return self._run(request)
        self._examples = Examples(self._channel, self._modules)
        if not request["docstring"]:  # doctest imports a docstring's module before it captures.
            self._channel.capture_output()
        self._examples.open(request["open"], request["docstring"], request["imports"])
        self._channel.capture_output()
        return {"ended": True}

    def _run(self, request: Message) -> Message:
        watch = self._watch = self._watches.get(request["part"], self._unwatched)
        names = watch.names | self._standing_in
        Halt.take()
        try:
            watch.begin(request["evidence"])
            self._examples.run(request, names, watch.members)
            ending = WROTE if self._examples.output.size else ENDED
        except BaseException as error:
            trouble = self._examples.causes.explain(error)
            ending = {"ended": True, "trouble": trouble.message(), **describe_exception(error)}
        watch.end()
        self._watch = self._unwatched
        halted = Halt.take()
        return {"ended": True, "trouble": halted.message()} if halted else ending

    def _translate(self, request: Message) -> Message:
        watch = self._watches.get(request["part"], self._unwatched)
        names = watch.names | self._standing_in
        return {
            "ended": True,
            "code": translation.pack(request["run"], names, watch.members),
            "contained": translation.is_surely_contained(request["run"], self._exercises)}

    def _found(self, alias: str, find: Callable[[], Any]) -> Any:
        name = self._examples.causes.aliases.get(alias, alias)

        def watched() -> Any:
            return self._watch.found(name, find())

        if name in self._standing_in and not _is_a_variable(find):
            return stand_in(self._channel, name, watched)
        return watched()

    def _breakpoint(self, *arguments: object, **keywords: object) -> None:
        caller = sys._getframe(1)
        raise Halt(Trouble("breakpoint", caller.f_code.co_filename, caller.f_lineno))


def _is_a_variable(find: Callable[[], Any]) -> bool:
    """Whether the example uses a function's name for a value that is not callable."""
    try:
        return not callable(find())
    except (NameError, AttributeError):
        return False


def _peak_kb() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def main() -> None:
    """Imports the libraries named in the arguments, outside any student's time, then serves."""
    libraries, sys.argv[1:] = sys.argv[1:], []
    try:
        forking.start(libraries)
    except Exception as error:
        Channel().send({"ended": True, "raised": exception_line(error)})
        os._exit(1)
    warnings.simplefilter("ignore", SyntaxWarning)  # A file is compiled more than once.
    channel = Channel()
    server = Server(channel, channel.receive())
    most_kb = _peak_kb() + _MOST_GROWTH_KB
    channel.send({"ended": True})
    while True:
        request = channel.receive()
        try:
            if "parts" not in request:
                reply = server.answer(request)
            elif _peak_kb() <= most_kb and server.close():
                server, reply = Server(channel, request), {"ended": True}
                gc.collect()
            else:
                os._exit(0)
        except MemoryError:
            reply = {"ended": True, "trouble": Trouble("memory").message()}
        except Exception as error:  # A fault of the harness: answer() catches an example's.
            reply = {"event": "fault", "detail": exception_line(error)}
        channel.send(reply)
