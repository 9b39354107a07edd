"""Finds the parameters whose argument the examples show to have changed."""

import ast
import doctest
from collections.abc import Sequence
from typing import NamedTuple

from .evidence import Evidence
from .folding import Folder
from .model import Node, Step, Text, asserted, shown_expression, walk
from .signatures import Signature, Site
from .typesys import NONE, is_mutable, settle


class _Loan(NamedTuple):
    signature: Signature
    position: int
    is_telling: bool  # an object went to a call that shows nothing: why else look at it next?


def mark_inout(texts: Sequence[Text], evidence: Evidence) -> None:
    sites: dict[Step, list[Site]] = {}
    for site in evidence.sites:
        sites.setdefault(site.step, []).append(site)
    for text in texts:
        watcher = _Watcher(text)
        for step in text.steps:
            if not step.python_only:
                watcher.watch(step, sites.get(step, []))


class _Watcher:
    """Follows the variables of one text that are lent to a call, until an example looks at them."""

    def __init__(self, text: Text) -> None:
        self._trusting = Folder(text, trusting=True)
        self._loans: dict[str, list[_Loan]] = {}
        self._copies = Copies()
        self._seen: dict[str, str] = {}  # each source's last output, while only loans touch it
        self._reads: dict[str, set[str]] = {}
        self._changed: set[str] = set()  # the trusting folder is wrong about these

    def watch(self, step: Step, sites: list[Site]) -> None:
        if step.want or asserted(step):
            self._look(step)
        for site in sites:
            self._lend(site)
        if touched := step.footprint.binds | step.footprint.changes:
            self._seen = {k: v for k, v in self._seen.items() if not self._reads[k] & touched}
            self._changed -= step.footprint.binds
            self._loans = {n: v for n, v in self._loans.items() if n not in step.footprint.binds}
        self._copies.follow(step)

    def _lend(self, site: Site) -> None:
        signature = site.signature
        assert signature is not None
        types = site.arguments or []
        mutable = [i for i, type_ in enumerate(types) if is_mutable(type_) and type_.kind != "iter"]
        for position, operand in enumerate(site.operands):
            if position not in mutable or operand[0] != "name":
                continue
            # A function that shows and returns nothing has no other way to be of use.
            is_silent = site.step.is_effect and settle(signature.result) == NONE
            if is_silent and mutable == [position] and not site.symbol.member:
                signature.inout.add(position)
            is_telling = is_silent and site.symbol.is_students and bool(types[position].cls)
            self._loans.setdefault(operand[1], []).append(_Loan(signature, position, is_telling))

    def _look(self, step: Step) -> None:
        suspects = []
        for name in sorted(step.footprint.reads & self._loans.keys()):
            loans = self._loans.pop(name)
            if any(loan.position in loan.signature.inout for loan in loans):
                self._changed.add(name)
            elif not loans[-1].signature.declared:
                suspects.append((name, loans))
        for name, loans in suspects:
            if self._shows_change(step, name, loans[-1]):
                loans[-1].signature.inout.add(loans[-1].position)
                self._changed.add(name)
            elif step.source not in self._seen:
                self._loans[name] = loans  # another example may yet show it
        self._seen[step.source] = step.want
        self._reads[step.source] = step.footprint.reads

    def _shows_change(self, step: Step, name: str, last: _Loan) -> bool:
        if last.is_telling:
            return True
        is_explained = not self._changed.isdisjoint(step.footprint.reads)
        if not is_explained and not step.mentions:
            if isinstance(statement := step.syntax[0], ast.Assert):
                return self._trusting.value(statement.test, step) == ["value", False]
            if effect := self._trusting.effect(step):
                return not matches(step, effect.printed)
        shown = shown_expression(step)
        if shown and shown[0] == "compare" and shown[2][0][0] in ("==", "!="):
            operator, other = shown[2][0]
            left, right = self._copies.as_original(shown[1]), self._copies.as_original(other)
            if ["name", name] in walk(left) and ["name", name] in walk(right):
                is_equal = bool(operator == "==") == (step.want == "True\n")
                return is_equal != (left == right)
        return not is_explained and self._seen.get(step.source, step.want) != step.want


class Copies:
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


def matches(step: Step, printed: str) -> bool:
    try:
        return bool(ast.literal_eval(step.want) == ast.literal_eval(printed))
    except (SyntaxError, ValueError, TypeError):
        flags = sum(doctest.OPTIONFLAGS_BY_NAME[option] for option in step.options)
        return doctest.OutputChecker().check_output(step.want, printed, flags)
