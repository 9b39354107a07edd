"""Finds the checks that only show an argument to be as it was, which doing nothing passes."""

from collections.abc import Iterator, Sequence

from .answers import Answer, answers, comparison, demands_identity
from .assignment import Assignment
from .evidence import Evidence
from .folding import Folder
from .inout import Copies, matches
from .model import Step, Text


def unchanged_notes(
    assignment: Assignment, texts: Sequence[Text], evidence: Evidence
) -> Iterator[str]:
    for text in texts:
        for step in _free_checks(text, evidence):
            if not step.group and not _has_rule(assignment, step):
                yield (
                    f"{step.where}: this check only shows that an argument is left alone, which "
                    "doing nothing passes; put it in a group with a check of the result, or use "
                    "the keeps_arguments rule in its place"
                )


def _has_rule(assignment: Assignment, step: Step) -> bool:
    rules = (assignment.part(step.part or "") or {}).get("rules")
    return isinstance(rules, list) and any(
        isinstance(rule, dict) and rule.get("rule") == "keeps_arguments" for rule in rules
    )


def _free_checks(text: Text, evidence: Evidence) -> Iterator[Step]:
    trusting, copies = Folder(text, trusting=True), Copies()
    calling = {site.step for site in evidence.sites if site.node[0] in ("call", "method")}
    lent: set[str] = set()
    looks: dict[str, Step] = {}  # the last of each source, while only calls touch its variables
    for step in text.steps:
        footprint = step.footprint
        if any(symbol.is_students for symbol in step.mentions):
            lent |= footprint.lends
        is_look = step.check and step.want and not step.python_only
        if is_look and footprint.reads & lent and step.subject not in evidence.classes:
            asked = answers(step)
            earlier = looks.get(step.source)
            if step in calling and step.mentions:
                is_free = bool(asked) and all(demands_identity(each) is False for each in asked)
            else:
                is_free = (
                    (earlier is not None and earlier.want == step.want)
                    or (bool(asked) and all(_holds_anyway(each, copies) for each in asked))
                    or bool((effect := trusting.effect(step)) and matches(step, effect.printed))
                )
            if is_free:
                yield step
        touched = footprint.binds | footprint.changes
        looks = {k: look for k, look in looks.items() if not look.footprint.reads & touched}
        if step.want and not touched:
            looks[step.source] = step
        lent -= footprint.binds
        copies.follow(step)


def _holds_anyway(answer: Answer, copies: Copies) -> bool:
    """Whether it compares a value with its own copy, or only asks that two are not one."""
    if (sides := comparison(answer.node)) and sides[1] in ("==", "!="):
        left, operator, right = sides
        is_equal = answer.value is (operator == "==")
        return is_equal and copies.as_original(left) == copies.as_original(right)
    return demands_identity(answer) is False
