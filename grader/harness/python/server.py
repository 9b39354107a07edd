"""Serves the judge's requests, which judge/python/requests.cpp describes."""

import ast
import os
import sys
import warnings
from collections.abc import Callable
from typing import Any

from . import forking, rewriting, translation
from .calls import watch_calls
from .channel import Channel, Message
from .examples import Examples
from .modules import Modules
from .stand_ins import stand_in
from .troubles import Halt, Trouble, exception_line
from .watch import Watch

_NO_PART = {
    "exercise": "", "rules": [], "results": {}, "covers": [], "others": [], "take_containers": []}


class Server:
    def __init__(self, channel: Channel, setup: Message) -> None:
        self._channel = channel
        self._standing_in = set(setup["stand_ins"])
        rewriter = watch_calls(setup["named"], lambda *call: self._watch.called(*call))

        def rewrite(tree: ast.Module) -> ast.Module:
            return ast.Module([rewriter.visit(each) for each in tree.body], [])

        self._modules = Modules(
            channel, setup["files"], setup["partial"], rewrite if setup["named"] else None)
        self._watches = {
            name: Watch(channel, self._modules, part) for name, part in setup["parts"].items()}
        self._watch = self._unwatched = Watch(channel, self._modules, _NO_PART)
        self._examples = Examples(self._modules)
        rewriting.install("found", self._found)
        rewriting.install("member", lambda owner, name: self._watch.member(owner, name))
        rewriting.install("item", lambda owner, key: self._watch.item(owner, key))
        sys.breakpointhook = self._breakpoint

    def answer(self, request: Message) -> Message:
        if "sides" in request:
            return self._examples.sides()
        if "translate" in request:
            return self._translate(request["translate"])
        self._channel.begin_step()
        if "run" in request:
            return self._run(request)
        self._examples = Examples(self._modules)
        if not request["docstring"]:  # doctest imports a docstring's module before it captures.
            self._channel.capture_output()
        self._examples.open(request["open"], request["docstring"], request["imports"])
        self._channel.capture_output()
        return {"ended": True}

    def _run(self, request: Message) -> Message:
        watch = self._watch = self._watches.get(request["part"], self._unwatched)
        names = watch.names() | self._standing_in
        ending: Message = {"ended": True}
        Halt.take()
        try:
            watch.begin()
            self._examples.run(request, names, watch.members())
        except BaseException as error:
            ending["trouble"] = self._examples.causes.explain(error).message()
            ending["raised"] = exception_line(error)
        watch.end()
        self._watch = self._unwatched
        halted = Halt.take()
        return {"ended": True, "trouble": halted.message()} if halted else ending

    def _translate(self, request: Message) -> Message:
        watch = self._watches.get(request["part"], self._unwatched)
        names, tolerant = watch.names() | self._standing_in, any(request["tolerance"])
        code = translation.pack(request["run"], names, watch.members(), tolerant)
        return {"ended": True, "code": code}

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
    """An example may use a function's name for something else."""
    try:
        return not callable(find())
    except (NameError, AttributeError):
        return False


def main() -> None:
    """The arguments are libraries to import, on nobody's time."""
    libraries, sys.argv[1:] = sys.argv[1:], []
    try:
        forking.start(libraries)
    except Exception as error:
        Channel().send({"ended": True, "raised": exception_line(error)})
        os._exit(1)
    warnings.simplefilter("ignore", SyntaxWarning)  # A file is compiled more than once.
    channel = Channel()
    server = Server(channel, channel.receive())
    channel.send({"ended": True})
    while True:
        request = channel.receive()
        try:
            reply = server.answer(request)
        except MemoryError:
            reply = {"ended": True, "trouble": Trouble("memory").message()}
        except Exception as error:  # Not an example's, which answer() reports, but our own.
            reply = {"event": "fault", "detail": exception_line(error)}
        channel.send(reply)
