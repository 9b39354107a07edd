"""Turns a scoring problem's test groups into parts.

A part earns either all of its points or none, or else an equal share for each trial. Other scoring
is refused if the marks would mean something else, and gets a warning if the marks would only be
more lenient.
"""

from .groups import Group
from .model import Part
from .settings import Settings

_LEGACY_KEYS = ("grader_flags", "accept_score", "on_reject", "range")
_AGGREGATIONS = ("sum", "avg", "min", "max")


def scored_parts(
    exercise: str, root: Settings, sample: Group, secret: Group, is_legacy: bool,
    warnings: list[str],
) -> list[Part]:
    """Returns the problem's parts. The samples come first, as a part that earns nothing."""
    every = [root, *(group.settings for group in secret.all_groups())]
    for settings in every:
        if settings.has("scoring"):
            raise settings.refuse("scoring", "only drafts of the format had this; use 2025-09")
    # Packages written for a draft of the new format still score in the old way.
    if is_legacy or any(settings.has(key) for settings in every for key in _LEGACY_KEYS):
        if sample.all_trials() and "ignore_sample" not in root.words("grader_flags"):
            warnings.append(f"{root.path}: here the samples earn nothing, and may fail")
        parts = _legacy_parts(secret, warnings)
    else:
        parts = _parts(sample, secret, warnings)
    for part in parts:
        part.name = exercise + part.name.removeprefix("secret").replace("/", "-")
    samples = [Part(f"{exercise}-sample", 0, sample.all_trials())] if sample.all_trials() else []
    return samples + parts


def _parts(sample: Group, secret: Group, warnings: list[str]) -> list[Part]:
    declared = [group for group in secret.groups if group.is_declared]
    if declared and (secret.trials or len(declared) < len(secret.groups)):
        cause = "data/secret has to hold either test groups or test cases, and not both"
        raise secret.settings.refuse("score_aggregation", cause)
    whole = _part(secret, "sum", "100")
    parts = [_part(group, "pass-fail", "unbounded") for group in declared]
    if not parts or whole.all_or_nothing:
        if secret.settings.text("score_aggregation") == "min" and parts:
            if not all(part.all_or_nothing for part in parts):
                raise secret.settings.refuse("score_aggregation", "the least sum is not supported")
            whole.points = min(part.points for part in parts)
        parts = [whole]

    groups = {group.name: group for group in (sample, secret, *declared)}
    for part in parts:
        required = _required(groups[part.name], groups) + _required(secret, groups)
        if required and not part.all_or_nothing:
            where = groups[part.name].settings.path
            warnings.append(f'{where}: "require_pass" is ignored where trials score one by one')
        elif required:
            earlier = [trial for group in required for trial in group.all_trials()]
            part.trials = list(dict.fromkeys(earlier + part.trials))
    return parts


def _part(group: Group, aggregation: str, points: str) -> Part:
    own = group.settings.over(None)
    aggregation = own.text("score_aggregation", aggregation)
    if aggregation not in ("pass-fail", "sum", "min"):
        raise own.refuse("score_aggregation", "expected pass-fail, sum or min")
    if own.text("max_score", points) == "unbounded":
        raise own.refuse("max_score", "a mark needs a maximum; unbounded scores are not supported")
    return Part(group.name, own.number("max_score", 100), group.all_trials(), aggregation != "sum")


def _required(group: Group, groups: dict[str, Group]) -> list[Group]:
    """Returns the groups that `group` requires, directly or indirectly."""
    own = group.settings.over(None)
    required = []
    for name in own.words("require_pass"):
        if name not in groups or name == "secret" or name >= group.name:
            raise own.refuse("require_pass", f"{name} is not an earlier group")
        required += [*_required(groups[name], groups), groups[name]]
    return list({each.name: each for each in required}.values())


def _legacy_parts(group: Group, warnings: list[str]) -> list[Part]:
    settings = group.settings
    flags = settings.words("grader_flags")
    aggregation = ["sum", *(flag for flag in flags if flag in _AGGREGATIONS)][-1]
    if settings.text("grading", "default") != "default":
        raise settings.refuse("grading", "custom graders are not supported")
    if settings.number("reject_score", 0, -1e6) != 0:
        raise settings.refuse("reject_score", "a failed trial can only earn 0")
    if aggregation == "max":
        raise settings.refuse("grader_flags", "scoring by the best trial is not supported")

    score = settings.number("accept_score", 1)
    inner = [_legacy_parts(each, warnings) for each in group.groups]
    scores = [score] * len(group.trials) + [sum(part.points for part in each) for each in inner]
    scale = 1 / len(scores) if aggregation == "avg" else 1
    survives_failure = "always_accept" in flags or "accept_if_any_accepted" in flags
    if aggregation == "min" or (not survives_failure and len(scores) > 1):
        if aggregation == "min" and any(len(x) > 1 or not x[0].all_or_nothing for x in inner):
            raise settings.refuse("grader_flags", "the least of partial scores is not supported")
        points = min(scores) if aggregation == "min" else sum(scores) * scale
        return [Part(group.name, points, group.all_trials(), all_or_nothing=True)]

    if settings.text("on_reject", "break") == "break" and len(scores) > 1:
        warnings.append(f"{settings.path}: here what follows a failure still runs, and scores")
    own = [Part(group.name, score * len(group.trials), group.trials, len(group.trials) == 1)]
    parts = (own if group.trials else []) + [part for each in inner for part in each]
    for part in parts:
        part.points *= scale
    return parts
