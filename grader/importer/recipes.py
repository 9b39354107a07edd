"""Reads the settings of `# grader:` comments that belong in a part's `generate`."""

import ast
import builtins

from .assignment import Assignment, Entry
from .declarations import Declaration
from .errors import BadInput, suggestion
from .footprint import footprint_of
from .model import Setting
from .setting_values import flag, interval, items, number, refusal, required
from .typesys import BOOL, FLOAT, INT, Type, instance_of, present

RECIPE_KEYS = ("generate", "count", "seed", "requires", "property")
_LISTS = ("list", "iter")
_SIZED = ("str", "set", "dict", "object", *_LISTS)
LIMITS = {
    "range": ("int", "float"),
    "choices": ("int", "float", "str", "bool"),
    "alphabet": ("str",),
    "size": _SIZED,
    "same_length": _SIZED,
    "distinct": _LISTS,
    "sorted": _LISTS,
    "rectangular": _LISTS,
    "acyclic": ("object",),
}
"""Each limit, with the kinds of type that it applies to."""


def is_limit(key: str) -> bool:
    return "." in key and key.rpartition(".")[2] in (*LIMITS, "requires")


def read_recipe_setting(setting: Setting, part: Entry, assignment: Assignment) -> Entry | bool:
    path, _, key = setting.key.rpartition(".")
    if key == "generate":
        return {} if flag(setting) else False
    if key in ("count", "seed"):
        value = number(setting, *((1, 500) if key == "count" else (0, 1e15)))
        if not isinstance(value, int):
            raise refusal(setting, "a whole number")
        return {key: value}
    parameters = _parameters(_calls(part, assignment))
    if key in LIMITS:
        return {"inputs": _input(setting, path.split("."), key, parameters)}
    _check_condition(setting, parameters)
    if key == "property":
        return {"properties": [setting.value]}
    return {key: {path: [setting.value]} if path else [setting.value]}


def _calls(part: Entry, assignment: Assignment) -> list[Declaration]:
    """Returns the part's declarations, and those of classes that its arguments may use."""
    covered = part.get("covers", [part["name"]])
    return [
        each
        for each in assignment.declarations()
        if each.symbol.home == part["exercise"] or not each.symbol.is_students
        if each.symbol.member or each.symbol.name in covered
    ]


def _parameters(calls: list[Declaration]) -> dict[str, list[Type]]:
    """Maps each way to name a parameter (`x`, `m.x` and `C.m.x`) to its types."""
    found: dict[str, list[Type]] = {}
    for symbol, parameters, _ in calls:
        if symbol.member:
            found["self"] = [instance_of(symbol.owner)]
        for each in parameters or ():
            for prefix in "", f"{symbol.member or symbol.name}.", f"{symbol.name}.":
                found.setdefault(prefix + each.name, []).append(each.type)
    return found


def _unknown(setting: Setting, name: str, parameters: dict[str, list[Type]]) -> BadInput:
    hint = suggestion(name, (each for each in parameters if "." not in each))
    return BadInput(setting.where, f'there is no parameter "{name}"{hint}')


def _input(setting: Setting, path: list[str], key: str, parameters: dict[str, list[Type]]) -> Entry:
    for length in range(len(path), 0, -1):
        name = ".".join(path[:length])
        for type_ in parameters.get(name, ()):
            if domain := _domain(setting, path[length:], key, type_):
                if key == "same_length" and setting.value not in parameters:
                    raise _unknown(setting, required(setting), parameters)
                return {name: domain}
        if name in parameters:
            cause = f'"{setting.key}" does not fit {name}, whose type is {parameters[name][0]}'
            raise BadInput(setting.where, cause)
    raise _unknown(setting, ".".join(path), parameters)


def _domain(setting: Setting, path: list[str], key: str, type_: Type) -> Entry | None:
    """Builds a limit's entry. A limit that does not fit a list or a set applies to its items."""
    type_ = present(type_)
    if not path and type_.kind in LIMITS[key]:
        return {key: _limit(setting, key, type_)}
    if type_.kind in ("set", *_LISTS):
        inner = _domain(setting, path[1:] if path[:1] == ["items"] else path, key, type_.args[0])
        return inner and {"items": inner}
    names = ["keys", "values"] if type_.kind == "dict" else list(map(str, range(len(type_.args))))
    if not path or path[0] not in names:
        return None
    inner = _domain(setting, path[1:], key, type_.args[names.index(path[0])])
    return inner and {"items": [inner if name == path[0] else {} for name in names]}


def _limit(setting: Setting, key: str, type_: Type) -> object:
    if key in ("range", "size"):
        ends = interval(setting)
        if key == "size" and not all(isinstance(end, int) and 0 <= end <= 1000 for end in ends):
            raise refusal(setting, "whole numbers from 0 to 1000")
        return ends
    if key == "choices":
        choices = [setting._replace(value=each) for each in items(setting)]
        if type_ in (INT, FLOAT):
            return [number(each) for each in choices]
        return [flag(each) if type_ == BOOL else each.value for each in choices]
    return required(setting) if key in ("alphabet", "same_length") else flag(setting)


def _check_condition(setting: Setting, parameters: dict[str, list[Type]]) -> None:
    try:
        names = footprint_of([ast.parse(required(setting).strip(), mode="eval")]).reads
    except (SyntaxError, ValueError):
        raise refusal(setting, 'a Python expression in plain quotes, such as "n > 0"') from None
    known = {*parameters, *vars(builtins), "count", "islice"}
    if setting.key == "property":
        known |= {"result", *(f"old_{name}" for name in parameters)}
    for name in sorted(names - known):
        raise _unknown(setting, name, parameters)
