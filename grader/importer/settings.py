"""Applies `# grader:` comments to the parts: their points, rules, tolerance and limits.

A case file records what its text's comments said, so deleting a comment undoes its setting.
"""

import copy
import re
from collections.abc import Iterator, Sequence
from typing import Any

from .assignment import Assignment, Entry
from .casefiles import stored_settings
from .errors import BadInput, Location
from .model import Setting, Step, Text
from .parts import add_manual_part
from .recipes import RECIPE_KEYS, is_limit, read_recipe_setting
from .setting_values import decimal, flag, items, number, required

_PLAIN_RULES = ("recursive", "keeps_arguments", "returns_new", "returns_type", "lazy")
_TOLERANCES = {"tolerance": "absolute", "relative_tolerance": "relative"}
_RULES = ("calls", "forbids", "inherits", *_PLAIN_RULES)
SETTING_KEYS = ("points", "manual", *_TOLERANCES, *_RULES, "penalty", *RECIPE_KEYS)
_UNORDERED = ("rules", "requires", "properties")  # lists that each comment appends to
_NAME = re.compile(r"[^\W\d]\w*((::|\.)\w+)*")


def is_setting(key: str) -> bool:
    return key in SETTING_KEYS or is_limit(key)


def apply_settings(assignment: Assignment, texts: Sequence[Text], warnings: list[str]) -> None:
    """Updates the parts, and sets each text's `settings`, which the texts of one file share."""
    by_file: dict[str, Entry] = {text.case_file: {} for text in texts}
    for file in by_file:
        for name, earlier in stored_settings(assignment.folder / file).items():
            if part := assignment.part(name):
                _withdraw(part, earlier)
                part.setdefault("points", 1)
    comments = [(text, step) for text in texts for step in [*text.steps, *text.comments]]
    for text, step in comments:
        if step.tag and any(each.key == "manual" for each in step.settings):
            add_manual_part(assignment, step.tag, text, step.where)
    for text, step in comments:
        text.settings = by_file[text.case_file]
        for where, part, said in _read(step, assignment) if not step.skipped else ():
            if clash := _merge(text.settings.setdefault(part["name"], {}), said):
                raise BadInput(where, f'an earlier comment gives this part another "{clash}"')
            had_default_points = part.get("points") == 1
            if (clash := _merge(part, said)) and not (clash == "points" and had_default_points):
                warnings.append(f'{where}: this replaces the part\'s "{clash}" in assignment.json')


def _read(step: Step, assignment: Assignment) -> Iterator[tuple[Location, Entry, Entry]]:
    """What each setting says, as a piece of the part's entry in assignment.json."""
    for setting in step.settings:
        where, key, _ = setting
        if not (name := step.tag or step.part):
            raise BadInput(where, "say which part this comment is about, with part=NAME")
        part = assignment.required_part(name, where)
        if key == "points":
            yield where, part, {key: decimal(setting)}
        elif key == "manual":
            yield where, part, {key: flag(setting)}
        elif key in _TOLERANCES:
            yield where, part, {"tolerance": {_TOLERANCES[key]: number(setting, 0, 1e9)}}
        elif key in _RULES:
            yield where, part, {"rules": [_rule(setting) | _penalty(step, where)]}
        elif key != "penalty":
            yield where, part, {"generate": read_recipe_setting(setting, part, assignment)}
        elif not any(each.key in _RULES and each.where == where for each in step.settings):
            raise BadInput(where, '"penalty" goes in the same comment as its rule')


def _rule(setting: Setting) -> Entry:
    if setting.key in _PLAIN_RULES:
        if setting.value is not None:
            raise BadInput(setting.where, f'"{setting.key}" takes no value')
        return {"rule": setting.key}
    names = [required(setting)] if setting.key == "inherits" else items(setting)
    for name in (name for name in names if not _NAME.fullmatch(name)):
        raise BadInput(setting.where, f'"{name}" is not a name in C++ or Python')
    named: Entry = {"base": names[0]} if setting.key == "inherits" else {"functions": names}
    return {"rule": setting.key, **named}


def _penalty(step: Step, where: Location) -> Entry:
    for setting in step.settings:
        if (setting.where, setting.key) == (where, "penalty"):
            if (share := decimal(setting)) > 1:
                raise BadInput(where, "a penalty is a share of the points, from 0 to 1")
            return {"penalty": share}
    return {}


def _merge(into: Entry, said: Entry, is_unordered: bool = False) -> str | None:
    """Merges `said` into `into`. Returns a key whose value was replaced, if there is one."""
    clash = None
    for key, value in copy.deepcopy(said).items():
        old = into.get(key)
        if isinstance(value, list) and (is_unordered or key in _UNORDERED) and old is not None:
            if isinstance(old, dict):
                _merge(old, {"": value}, True)
            else:
                old = _listed(old)
                into[key] = old + [each for each in value if each not in old]
        elif isinstance(value, dict) and key in _UNORDERED and isinstance(old, str | list):
            into[key] = {"": old, **value}  # conditions under "" apply to every call they fit
        elif isinstance(value, dict) and isinstance(old, dict):
            clash = _merge(old, value, key in _UNORDERED) or clash
        elif key == "items" and isinstance(value, list) and isinstance(old, list):
            for pair in zip(old, value):
                clash = _merge(*pair) or clash
        else:
            clash = key if old not in (None, value) else clash
            into[key] = value
    return clash


def _withdraw(entry: Entry, said: Entry, is_unordered: bool = False) -> None:
    """Removes earlier settings, except those the teacher has since changed in assignment.json."""
    for key, value in said.items():
        old = entry.get(key)
        if isinstance(value, dict) and isinstance(old, dict):
            _withdraw(old, value, key in _UNORDERED)
        elif key in _UNORDERED and isinstance(old, dict):
            _withdraw(old, {"": value}, True)
        elif isinstance(old, list) and (is_unordered or key in _UNORDERED):
            old[:] = [each for each in old if each not in _listed(value)]
        if key in entry and old in (value, {}, []):
            del entry[key]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
