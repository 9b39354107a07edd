"""Tells the examples whose lack of output is an answer from those that only set things up."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from .complaints import calls_complainer, guarded_calls, may_complain
from .evidence import Evidence
from .flow import closure
from .model import Node, Step, Symbol, Text, named_symbol, shown_expression, steps_in, walk
from .wants import type_of_repr

_Callee = Symbol | str


def mark_none_answers(texts: Sequence[Text], evidence: Evidence) -> None:
    """Sets `expects_none` on examples whose lack of output means that the result is None."""
    steps = steps_in(text for text in texts if not text.only_tags_count)
    for step in steps:
        if not step.python_only and (shown := _silent_expression(step)):
            used = evidence.sites_at(shown)
            types = [site.signature.result for site in used if site.signature]
            types = types or [evidence.type_of(shown)]
            is_given = any(not site.symbol.is_students for site in used)
            step.expects_none = types[0].kind == "optional" and not is_given
    # A Python-only step has no types, so see whether other calls of the function show a value.
    showing = {_bare_callee(step) for step in steps if type_of_repr(step.want, {})} - {None}
    for step in (step for step in steps if step.python_only and not step.expects):
        step.expects_none |= _bare_callee(step) in showing


def check_complaints(texts: Sequence[Text]) -> None:
    """Makes checks of the examples that would print or raise on a wrong answer."""
    for text in (text for text in texts if not text.only_tags_count):
        steps = [step for step in text.steps if step.subject]
        callers = set(filter(calls_complainer, steps))
        for step in steps:
            step.check |= may_complain(step) or (step in callers and not step.names_result)
        _check_unneeded(text, callers)  # `x = build()` is set-up, if a check uses x


def check_accepted_calls(
    texts: Sequence[Text], stored: Sequence[Step], evidence: Evidence
) -> None:
    """If a function must sometimes raise, makes checks of its bare calls that no check needs."""
    calls = _bare_calls(texts, evidence)
    raising: set[_Callee | None] = {site.symbol for site in evidence.sites if site.step.raises}
    raising |= {_bare_callee(step) for step in steps_in(texts) if step.raises}
    raising |= _raising_in(stored, {each for each in calls.values() if isinstance(each, Symbol)})
    caught = _caught_in(texts, stored)
    raising |= {each for each in calls.values() if _name_of(each).rpartition(".")[2] in caught}
    for text in (text for text in texts if not text.only_tags_count):
        _check_unneeded(text, {step for step in calls if calls[step] in raising})


def check_silent_examples(texts: Sequence[Text], warnings: list[str]) -> None:
    """Makes checks of silent examples, for texts with no other check, as doctest would run them."""
    steps = steps_in(texts)
    if not any(step.subject for step in steps):
        for text in (text for text in texts if text.outline):
            for step in (step for step in text.steps if not step.skipped):
                step.subject = Symbol(text.modules[0], text.modules[0])
                step.python_only = step.python_only or "only asks that the module can be imported"
    for text in texts:
        _check_unneeded(text, {step for step in text.steps if step.subject})
    if first := next((step for step in steps if step.check), None):
        warnings.append(
            f"{first.where}: no example shows a result of the student's code, so the marks go to "
            "any file with which these examples run"
        )


def idle_call_warnings(texts: Sequence[Text], evidence: Evidence) -> Iterator[str]:
    calls = _bare_calls(texts, evidence)
    for text in (text for text in texts if not text.only_tags_count):
        used = closure(text.steps, [i for i, step in enumerate(text.steps) if step.check])
        for index, step in enumerate(text.steps):
            if step in calls and step.subject and index not in used:
                name = _name_of(calls[step])
                yield (
                    f"{step.where}: this call of {name} earns nothing, since it "
                    "has no expected output and no check depends on it; to count it, add "
                    f'"# grader: part={step.part or step.subject.name}"'
                )


def _check_unneeded(text: Text, candidates: set[Step]) -> None:
    """Makes a check of each candidate that no later check needs."""
    needed: set[int] = set()
    for index, step in reversed(list(enumerate(text.steps))):
        step.check |= index not in needed and step in candidates
        if step.check or index in needed:
            needed.update(step.needs)


def _silent_expression(step: Step) -> Node | None:
    return None if step.expects or step.skipped else shown_expression(step)


def _bare_callee(step: Step) -> _Callee | None:
    return None if step.names_result else step.callee


def _name_of(callee: _Callee) -> str:
    return callee.name if isinstance(callee, Symbol) else callee


def _bare_calls(texts: Sequence[Text], evidence: Evidence) -> dict[Step, _Callee]:
    """The steps that call student code and show nothing, with what each calls."""
    in_python: dict[Step, _Callee] = {
        step: callee
        for step in steps_in(texts)
        if step.python_only and step.subject and not step.expects
        if (callee := _bare_callee(step)) and (step.mentions or not step.contact.reads_files)
    }
    return in_python | {
        site.step: site.symbol
        for site in evidence.sites
        if site.symbol.is_students and site.node is _silent_expression(site.step)
    }


def _raising_in(stored: Iterable[Step], candidates: set[Symbol]) -> set[Symbol]:
    """Returns the candidates that stored steps expect to raise. Methods match by name alone."""
    nodes = [node for step in stored if step.raises for node in walk(step.code)]
    functions = set(map(named_symbol, nodes))
    methods = {node[2] for node in nodes if node[0] == "method"}
    return {symbol for symbol in candidates if symbol in functions or symbol.member in methods}


def _caught_in(texts: Sequence[Text], stored: Iterable[Step]) -> set[str]:
    """The names of what examples call within a `try`, or the like."""
    trees = [tree for step in steps_in(texts) for tree in step.trees]
    for step in (step for step in stored if step.check and step.python_only):
        with suppress(SyntaxError, ValueError, RecursionError):
            trees.append(ast.parse(step.source))
    return guarded_calls(trees)
