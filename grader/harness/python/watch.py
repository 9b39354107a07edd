"""Collects evidence for rules: what a part's own code does while one of its examples runs.

Only the calls that an example makes are wrapped. Calls within the student's code are not, so
recursion can go as deep as it would outside the grader.
"""

import functools
import sys
from types import FrameType, FunctionType, MethodType
from typing import Any

from . import declared
from .calls import is_named
from .channel import Channel, Message
from .laziness import Flow, is_iterator
from .modules import Modules
from .values import Snapshot

_IMMUTABLE = (type(None), bool, int, float, complex, str, bytes, tuple, frozenset, range)
_MOST_ITEMS_FOR_A_HINT = 200
_NO_FUNCTIONS = ("<module>", "<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


class Watch:
    """Watches one part, whose fields are described in checks/doctest/requests.cpp."""

    def __init__(self, channel: Channel, modules: Modules, part: Message) -> None:
        self.rules = set(part["rules"])
        self._channel = channel
        self._modules = modules
        self._part = part
        self._results: dict[str, list[declared.Type]] = part["results"]
        self._elsewhere = 0  # How many calls to other parts' functions are running.
        self._has_recursed = False
        self._is_first_call = True
        self._is_evidence = False
        self._established: set[tuple[str, str]] = set()
        self.names = set(part["covers"] + part["others"] if self.rules else part["take_containers"])
        self.members = {
            name.partition(".")[2] for name in self._results if self.rules and "." in name}

    def begin(self, is_evidence: bool) -> None:
        self._is_evidence = is_evidence
        self._is_first_call = True
        if "recursive" in self.rules and not self._has_recursed:
            sys.setprofile(self._look_for_recursion)

    def end(self) -> None:
        if "recursive" in self.rules:
            sys.setprofile(None)
        module = sys.modules.get(self._part["exercise"])
        for name in self._part["covers"] if module and "inherits" in self.rules else ():
            if isinstance(found := vars(module).get(name), type):
                self._tell_bases(name, found)

    def found(self, name: str, value: Any) -> Any:
        """Returns the value that an example gets for `name`, wrapped if it is watched."""
        if isinstance(value, type) or not callable(value):
            return value
        if not self._modules.is_students(getattr(value, "__module__", None)):
            return value
        if name in self._part["covers"]:
            return self._observed(name, value)
        return self._unobserved(value) if name in self._part["others"] else value

    def member(self, owner: Any, name: str) -> Any:
        value = getattr(owner, name)
        classes = [f"{each.__name__}.{name}" for each in type(owner).__mro__]
        if (full_name := next((each for each in classes if each in self._results), None)) is None:
            return self.found(name, value) if name in self.names else value
        if isinstance(value, FunctionType | MethodType):
            return self._observed(full_name, value)
        self._check_type(value, self._results[full_name])
        return value

    def item(self, owner: Any, key: object) -> Any:
        is_students = self._modules.is_students(type(owner).__module__)
        if is_students and hasattr(owner, "__getitem__"):
            return self.member(owner, "__getitem__")(key)
        return owner[key]

    def called(self, function: Any, named: str) -> None:
        if self._elsewhere or self._modules.loading:
            return
        is_own = self._modules.is_students(getattr(function, "__module__", None))
        if is_named(function, named, is_own):
            self._establish("called", named)
            if not is_own or named in self._part["others"]:
                self._establish("forbidden", named)

    def _establish(self, event: str, name: str = "") -> None:
        """Sends an event that the judge needs only once per part."""
        if self._is_evidence and (event, name) not in self._established:
            self._channel.tell(event, name)
            self._established.add((event, name))

    def _unobserved(self, function: Any) -> Any:
        def call(*arguments: object, **keywords: object) -> object:
            self._elsewhere += 1
            try:
                return function(*arguments, **keywords)
            finally:
                self._elsewhere -= 1

        return functools.wraps(function)(call)

    def _observed(self, name: str, function: Any) -> Any:
        def call(*arguments: object, **keywords: object) -> object:
            given = [*arguments, *keywords.values()]
            before = self._snapshot(given)
            flow = Flow(self._channel.tell)
            if "lazy" in self.rules:
                arguments = tuple(map(flow.input, arguments))
                keywords = {key: flow.input(value) for key, value in keywords.items()}

            def check_arguments() -> None:
                if before and before.has_changed():
                    self._channel.tell("changed_argument")
                elif before:
                    self._channel.mention("kept_arguments")

            try:
                result = function(*arguments, **keywords)
            finally:
                check_arguments()
            if not isinstance(result, _IMMUTABLE) and any(result is each for each in given):
                self._channel.tell("returned_argument")
            types = self._results.get(name, [["Any", [], ""]])
            self._check_type(result, types)
            if not is_iterator(result):
                return result
            item_types = [each[1][0] for each in types if each[0] == "iter"]
            if self.rules & {"lazy", "returns_type" if item_types else ""}:
                return flow.result(result, lambda item: self._check_type(item, item_types))
            return result

        return functools.wraps(function)(call)

    def _snapshot(self, given: list[Any]) -> Snapshot | None:
        """Records the arguments. If no rule needs them, does so only for a small first call."""
        is_first, self._is_first_call = self._is_first_call, False
        if "keeps_arguments" in self.rules:
            return Snapshot(given)
        containers = [each for each in given if type(each) in (list, set, dict)]
        is_small = sum(map(len, containers)) <= _MOST_ITEMS_FOR_A_HINT
        return Snapshot(containers) if is_first and is_small else None

    def _check_type(self, value: object, types: list[declared.Type]) -> None:
        if "returns_type" not in self.rules or all(each[0] == "None" for each in types):
            return
        misfits = [declared.misfit(value, each, self._modules.is_students) for each in types]
        if all(misfits):
            self._channel.tell("mistyped", declared.spell(types[0]), detail=misfits[0])
        else:
            self._establish("well_typed")

    def _tell_bases(self, name: str, found: type) -> None:
        """Reports a class's bases, except a student's own class named like a given one."""
        for base in found.__mro__[1:]:
            is_own = self._modules.is_students(base.__module__)
            if not is_own or base.__name__ in {*self._part["covers"], *self._part["others"]}:
                self._channel.tell("inherits", f"{name} {base.__name__}")

    def _look_for_recursion(self, frame: FrameType, event: str, argument: object) -> None:
        code = frame.f_code
        if event != "call" or code.co_filename not in self._modules.files:
            return
        if code.co_name in _NO_FUNCTIONS or self._elsewhere or self._modules.loading:
            return
        caller = frame.f_back
        while caller and caller.f_code is not code:
            caller = caller.f_back
        if caller:
            self._has_recursed = True
            sys.setprofile(None)
            self._channel.tell("recursed")
