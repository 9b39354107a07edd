"""Finds the parameters whose argument the examples show to have changed."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from .cpp_parameters import CppParameter
from .errors import NoCppForm
from .evidence import Evidence
from .folding import ConstantFolder
from .model import Node, Step, Text, asserted, shown_expression, walk
from .signatures import Signature, Site
from .typesys import FLOAT, INT, NONE, is_mutable, settle
from .values import node_for
from .wants import matches


class _Argument(NamedTuple):
    signature: Signature
    position: int
    is_telling: bool  # an object was passed to a call with no output or result, so likely changed


def mark_inout(texts: Sequence[Text], evidence: Evidence) -> None:
    sites: dict[Step, list[Site]] = {}
    for site in evidence.sites:
        sites.setdefault(site.step, []).append(site)
    open_ = [each for each in evidence.signatures if not each.declared and each.parameters]
    for signature in open_:
        for stated in evidence.catalogue.cpp_parameters(signature):
            if outputs := [i for i, each in enumerate(stated) if _is_output(signature, i, each)]:
                for i in outputs:
                    _make_reference(signature, i, is_real=stated[i].type in ("double", "float"))
                break
    looked_at: set[tuple[Signature, int]] = set()
    for text in texts:
        with ConstantFolder(text, trusting=True) as trusting:
            watcher = _Watcher(trusting, looked_at)
            for step in text.steps:
                if not step.python_only:
                    watcher.watch(step, sites.get(step, []))
    # If a function answers through reference parameters, a list is inout only if looked at.
    for signature in open_:
        plain = {i for i, each in enumerate(signature.parameters or ()) if not is_mutable(each)}
        if signature.inout & plain:
            signature.inout &= plain | {i for i in signature.inout if (signature, i) in looked_at}


def _is_output(signature: Signature, position: int, stated: CppParameter) -> bool:
    """`char s[]` is also how text is merely read, so it counts only if nothing is returned."""
    if not stated.is_output or is_mutable((signature.parameters or [])[position]):
        return False
    return (stated.type, stated.passing) != ("char", "*") or settle(signature.result) == NONE


def _make_reference(signature: Signature, position: int, is_real: bool) -> None:
    """Marks a parameter inout. A real one is a float, even after `mean = 0` before the call."""
    signature.inout.add(position)
    if is_real and not signature.declared and signature.parameters:
        if signature.parameters[position] == INT:
            signature.parameters[position] = FLOAT


class _Watcher:
    """Tracks each variable passed to a call until an example looks at its value."""

    def __init__(self, trusting: ConstantFolder, looked_at: set[tuple[Signature, int]]) -> None:
        self._trusting = trusting
        self._looked_at = looked_at
        self._passed: dict[str, list[_Argument]] = {}
        self._references: dict[str, list[_Argument]] = {}  # the same, for numbers and strings
        self._copies = _Copies()
        self._seen: dict[str, str] = {}  # each source's last output, until a step changes it
        self._readers: dict[str, set[str]] = {}  # the sources that read each variable
        self._changed: set[str] = set()  # variables whose value in `trusting` is out of date

    def watch(self, step: Step, sites: list[Site]) -> None:
        if step.want or asserted(step):
            self._look(step)
        for site in sites:
            self._note_arguments(site)
        for name in step.footprint.binds | step.footprint.changes:
            for source in self._readers.pop(name, ()):
                self._seen.pop(source, None)
        for name in step.footprint.binds:
            self._changed.discard(name)
            self._passed.pop(name, None)
            self._references.pop(name, None)
        self._copies.follow(step)

    def _note_arguments(self, site: Site) -> None:
        signature = site.signature
        assert signature is not None
        types = site.arguments or []
        mutable = [i for i, type_ in enumerate(types) if is_mutable(type_) and type_.kind != "iter"]
        for position, operand in enumerate(site.operands):
            is_silent = site.step.is_effect and settle(signature.result) == NONE
            if operand[0] == "name" and not is_mutable(types[position]) and site.symbol.is_students:
                use = _Argument(signature, position, is_silent)
                self._references.setdefault(operand[1], []).append(use)
            if position not in mutable or operand[0] != "name":
                continue
            # A function that prints and returns nothing must be changing its one mutable argument.
            if is_silent and mutable == [position] and not site.symbol.member:
                signature.inout.add(position)
            is_telling = is_silent and site.symbol.is_students and bool(types[position].cls)
            use = _Argument(signature, position, is_telling)
            self._passed.setdefault(operand[1], []).append(use)

    def _look(self, step: Step) -> None:
        suspects = []
        for name in sorted(step.footprint.reads & self._passed.keys()):
            uses = self._passed.pop(name)
            if not step.mentions:
                self._looked_at.add((uses[-1].signature, uses[-1].position))
            if any(use.position in use.signature.inout for use in uses):
                self._changed.add(name)
            elif not uses[-1].signature.declared:
                suspects.append((name, uses))
        for name, uses in suspects:
            if self._shows_change(step, name, uses[-1]):
                uses[-1].signature.inout.add(uses[-1].position)
                self._changed.add(name)
            elif step.source not in self._seen:
                self._passed[name] = uses[-1:]  # a later example may still show a change
        if not step.mentions:
            self._look_at_references(step)
        self._seen[step.source] = step.want
        for name in step.footprint.reads:
            self._readers.setdefault(name, set()).add(step.source)

    def _look_at_references(self, step: Step) -> None:
        """Marks a number or string inout only on proof, since only a C++ reference changes one."""
        shown = _shown_variables(step)
        changed = set()
        for name in sorted(step.footprint.reads & self._references.keys()):
            uses = self._references.pop(name)
            known = [use for use in uses if use.position in use.signature.inout]
            if known or self._differs(step, name, shown):
                last = (known or [use for use in uses if use.is_telling] or uses)[-1]
                _make_reference(last.signature, last.position, isinstance(shown.get(name), float))
                changed.add(name)
        self._changed |= changed

    def _differs(self, step: Step, name: str, shown: dict[str, object]) -> bool:
        if name in shown and name not in self._changed:
            if old := self._trusting.value(ast.Name(name, ast.Load()), step):
                with suppress(NoCppForm):
                    return old != node_for(shown[name])
        if self._changed.isdisjoint(step.footprint.reads):
            if (is_wrong := self._contradicts(step)) is not None:
                return is_wrong
        is_alone = len(step.footprint.reads - {"print", "round"}) == 1
        return is_alone and self._seen.get(step.source, step.want) != step.want

    def _contradicts(self, step: Step) -> bool | None:
        """Whether the step would fail if no call had changed anything. None if that is unknown."""
        if isinstance(statement := step.syntax[0], ast.Assert):
            return self._trusting.value(statement.test, step) == ["value", False]
        effect = self._trusting.effect(step)
        return not matches(step, effect.printed) if effect else None

    def _shows_change(self, step: Step, name: str, last: _Argument) -> bool:
        if last.is_telling:
            return True
        is_explained = not self._changed.isdisjoint(step.footprint.reads)
        if not is_explained and not step.mentions:
            if (is_wrong := self._contradicts(step)) is not None:
                return is_wrong
        shown = shown_expression(step)
        if shown and shown[0] == "compare" and shown[2][0][0] in ("==", "!="):
            operator, other = shown[2][0]
            left, right = self._copies.as_original(shown[1]), self._copies.as_original(other)
            if ["name", name] in walk(left) and ["name", name] in walk(right):
                is_equal = bool(operator == "==") == (step.want == "True\n")
                return is_equal != (left == right)
        return not is_explained and self._seen.get(step.source, step.want) != step.want


def _shown_variables(step: Step) -> dict[str, object]:
    """The value that the step expects of each variable that it shows, alone or in a tuple."""
    shown = shown_expression(step) or ["value"]
    with suppress(SyntaxError, ValueError, TypeError):
        value = ast.literal_eval(step.want.strip())
        pairs = zip(shown[1], value) if shown[0] == "tuple" else [(shown, value)]
        return {node[1]: each for node, each in pairs if node[0] == "name"}
    return {}


class _Copies:
    """Follows which variables of a text were made as plain copies of others."""

    def __init__(self) -> None:
        self._originals: dict[str, str] = {}

    def follow(self, step: Step) -> None:
        touched = step.footprint.binds | step.footprint.changes
        self._originals = {k: v for k, v in self._originals.items() if not {k, v} & touched}
        for _, targets, value in (each for each in step.code if each[0] == "assign"):
            if targets[0][0] == "name" and (original := _copied(value)):
                self._originals[targets[0][1]] = original

    def as_original(self, tree: object) -> object:
        """The tree as it would be if each copy still equalled its original."""
        match tree:
            case ["name", str(name)]:
                return ["name", self._originals.get(name, name)]
            case list():
                return [self.as_original(child) for child in tree]
        return tree


def _copied(value: Node) -> str | None:
    """The variable that `value` is a plain copy of, if any."""
    for variable in (node for node in walk(value) if node[0] == "name"):
        copies = [["slice", variable, None, None, None], ["method", variable, "copy", [], {}]]
        copies += [["call", ["builtin", kind], [variable], {}] for kind in ("list", "set", "dict")]
        if value in copies:
            return str(variable[1])
    return None
