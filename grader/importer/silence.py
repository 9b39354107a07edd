"""Tells the examples whose lack of output is an answer from those that only set things up."""

from collections.abc import Iterable, Iterator, Sequence

from .casefiles import StoredStep
from .evidence import Evidence
from .flow import closure
from .model import Node, Step, Symbol, Text, named_symbol, shown_expression, walk
from .signatures import Site
from .typesys import UNKNOWN


def mark_none_answers(texts: Sequence[Text], evidence: Evidence) -> None:
    """Sets `expects_none` where an example shows nothing of a value that could have been shown."""
    sites = evidence.sites_by_node()
    for step in (step for text in texts if not text.only_tags_count for step in text.steps):
        if not step.python_only and (shown := _silent_expression(step)):
            used = sites.get(id(shown), [])
            types = [site.signature.result for site in used if site.signature]
            types = types or [evidence.types.get(id(shown), UNKNOWN)]
            is_given = any(not site.symbol.is_students for site in used)
            step.expects_none = types[0].kind == "optional" and not is_given


def check_accepted_calls(
    texts: Sequence[Text], stored: Sequence[StoredStep], evidence: Evidence
) -> None:
    """Where a function must sometimes raise, a bare call that no check needs says when not."""
    calls = _bare_calls(evidence)
    raising = {site.symbol for site in evidence.sites if site.step.raises}
    raising |= _raising_in(stored, {site.symbol for site in calls.values()})
    for text in (text for text in texts if not text.only_tags_count):
        needed: set[int] = set()
        for index, step in reversed(list(enumerate(text.steps))):
            if index not in needed and step in calls and calls[step].symbol in raising:
                step.check = True
            if step.check or index in needed:
                needed.update(step.needs)


def idle_call_warnings(texts: Sequence[Text], evidence: Evidence) -> Iterator[str]:
    calls = _bare_calls(evidence)
    for text in (text for text in texts if not text.only_tags_count):
        used = closure(text.steps, [i for i, step in enumerate(text.steps) if step.check])
        for index, step in enumerate(text.steps):
            if step in calls and index not in used:
                yield (
                    f"{step.where}: this call of {calls[step].symbol.name} earns nothing, since it "
                    "has no expected output and no check depends on it; to count it, add "
                    f'"# grader: part={step.part or calls[step].symbol.owner.name}"'
                )


def _silent_expression(step: Step) -> Node | None:
    return None if step.expects or step.skipped else shown_expression(step)


def _bare_calls(evidence: Evidence) -> dict[Step, Site]:
    return {
        site.step: site
        for site in evidence.sites
        if site.symbol.is_students and site.node is _silent_expression(site.step)
    }


def _raising_in(stored: Iterable[StoredStep], candidates: set[Symbol]) -> set[Symbol]:
    """A case file does not say whose method a step calls, so methods go by their name."""
    nodes = [node for step in stored if step.raises for node in walk(step.code)]
    functions = set(map(named_symbol, nodes))
    methods = {node[2] for node in nodes if node[0] == "method"}
    return {symbol for symbol in candidates if symbol in functions or symbol.member in methods}
