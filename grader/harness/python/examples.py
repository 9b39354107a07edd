"""Runs examples as doctest does."""

import __future__
import ast
import builtins
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from . import rewriting, translation
from .causes import Causes
from .channel import Channel, Message, clean
from .comparing import Operand, refuse_wildcards
from .modules import Modules
from .output import OwnOutput
from .translation import Translation
from .values import Simplifier, encode
from .withholding import VALUE

_MOST_SHOWN = 8000
_PRINT = print


class Examples:
    """The examples of one case, and the namespace that they share."""

    def __init__(self, channel: Channel, modules: Modules) -> None:
        self.namespace: dict[str, Any] = {"__name__": "__main__"}
        self.causes = Causes(modules)
        self.output = OwnOutput(channel)
        self._channel = channel
        self._modules = modules
        self._flags = 0
        self._operator: str | None = None
        self._sides: list[object] = []
        Operand.is_students = modules.is_students
        rewriting.install("import", self._import_names)
        rewriting.install("side", self._keep_side)
        rewriting.install("operand", Operand)
        rewriting.install("ask", self._ask)
        rewriting.install("printer", lambda found: self._print if found is _PRINT else found)
        vars(builtins).pop("_", None)

    def open(self, modules: list[str], is_docstring: bool, imports: list[str]) -> None:
        """Imports a case's modules. A failure is explained later, when an example needs a name."""
        for statement in imports:
            try:
                self._modules.note(ast.parse(statement))
                exec(statement, self.namespace)
            except BaseException:
                continue
        for name in modules:
            self.causes.starred.append(name)
            self._modules.is_contained &= self._modules.is_students(name)
            try:
                module = import_module(name)
            except BaseException:
                continue
            self.namespace.update(vars(module) if is_docstring else _public_names(module))
        for feature in __future__.all_feature_names:
            if self.namespace.get(feature) is getattr(__future__, feature):
                self._flags |= getattr(__future__, feature).compiler_flag

    def run(self, request: Message, names: set[str], members: set[str]) -> None:
        Operand.tolerance = request["tolerance"]
        Operand.allows_mocks = "ANY" in request["run"] or "ANY" in self.causes.others
        self._operator = None
        self._sides = []
        self.output = OwnOutput(self._channel)
        sys.displayhook = self.output.display
        code, self._operator, assigned, contained = self._translate(request, names, members)
        self._modules.is_contained &= contained
        self.causes.others.update(assigned)
        exec(code, self.namespace)

    def _translate(self, request: Message, names: set[str], members: set[str]) -> Translation:
        if request.get("code") and not self._flags and self._aliases_of(names) <= names:
            return translation.unpack(request["code"])
        tree = translation.parse(request["run"], self._flags)
        self.causes.note_imports(tree)
        return translation.translate(
            tree, names | self._aliases_of(names), members, self._modules.is_students, self._flags)

    def _aliases_of(self, names: set[str]) -> set[str]:
        return {alias for alias, name in self.causes.aliases.items() if name in names}

    def sides(self) -> Message:
        """Replies with both sides of the last example, if that example was a comparison."""
        reply: Message = {"ended": True}
        try:
            left, right = (clean(repr(side)[:_MOST_SHOWN]) for side in self._sides)
        except BaseException:
            return reply
        return {**reply, "sides": [left, self._operator, right]}

    def _import_names(self, module: str, names: list[tuple[str, str]]) -> None:
        import_module(module)
        errors = []
        for name, alias in names:
            try:
                renaming = "" if name == "*" else f" as {alias}"
                exec(f"from {module} import {name}{renaming}", self.namespace)
            except ImportError:
                errors.append(ImportError(f"cannot import name {name!r} from {module!r}"))
        if errors:
            raise errors[0]

    def _print(self, *values: object, **keywords: object) -> None:
        self.output.print(*values, **keywords)

    def _ask(self, number: int, value: object) -> object:
        """Has the judge make a withheld comparison, or makes it here if the judge sends it back."""
        simplifier = Simplifier()
        try:
            question = {"value": encode(simplifier.simplify(value))}
        except (ValueError, TypeError, OverflowError, RecursionError):
            question = {"spelling": _spelling(value)}
        if simplifier.has_float32:
            self._channel.mention("single")
        self._channel.send({"question": number, **question})
        reply = self._channel.receive()
        if "holds" in reply:
            return reply["holds"]
        refuse_wildcards(value)
        tree = translation.parse(reply["source"])
        if reply["whole"]:
            self._operator = rewriting.keep_sides(tree)
        expression = rewriting.ExampleRewriter((), ()).visit(tree).body[0].value
        code = compile(ast.Expression(expression), "<doctest>", "eval", dont_inherit=True)
        return eval(code, self.namespace, {VALUE: value})

    def _keep_side(self, value: object) -> object:
        self._sides.append(value)
        return value


def _spelling(value: object) -> str:
    """Describes a value without calling the student's repr(), which the example never asked for."""
    return f"<{clean(type(value).__name__[:200])} object>"


def _public_names(module: ModuleType) -> dict[str, object]:
    """Returns all public names, not only `__all__`, which a student may not keep up to date."""
    listed = vars(module).get("__all__", ())
    return {k: v for k, v in vars(module).items() if not k.startswith("_") or k in listed}
