"""The values of the settings in `# grader:` comments, with errors at the comment's line."""

import math
import re

from .errors import BadInput
from .model import Setting

AMOUNT = re.compile(r"[0-9]{1,9}(\.[0-9]{1,6})?")
"""How points and weights are written."""

_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_FLAGS = {None: True, "true": True, "yes": True, "false": False, "no": False}


def amount(text: str) -> float:
    """Converts a match of `AMOUNT`. An integer stays an int, so it is written back the same."""
    return float(text) if "." in text else int(text)


def refusal(setting: Setting, expected: str) -> BadInput:
    return BadInput(setting.where, f'"{setting.key}" takes {expected}, not "{setting.value}"')


def required(setting: Setting) -> str:
    if not setting.value:
        cause = f'"{setting.key}" needs a value, with no spaces around the "="'
        raise BadInput(setting.where, cause)
    return setting.value


def flag(setting: Setting) -> bool:
    if (word := setting.value and setting.value.lower()) not in _FLAGS:
        raise refusal(setting, "true or false")
    return _FLAGS[word]


def items(setting: Setting) -> list[str]:
    return [each.strip() for each in required(setting).split(",")]


def decimal(setting: Setting) -> float:
    if not AMOUNT.fullmatch(text := required(setting)):
        raise refusal(setting, "a number such as 2 or 0.5")
    return amount(text)


def number(setting: Setting, least: float = -1e15, most: float = 1e15) -> float:
    text = required(setting).replace("\u2212", "-")
    if not least <= (value := float(text) if _NUMBER.fullmatch(text) else math.nan) <= most:
        raise refusal(setting, f"a number from {least:g} to {most:g}, such as 2 or 0.5")
    return int(value) if value.is_integer() else value


def interval(setting: Setting) -> list[float]:
    ends = required(setting).split("..")
    if len(ends) > 2 or not all(_NUMBER.fullmatch(end.replace("\u2212", "-")) for end in ends):
        raise refusal(setting, "its two ends, such as 1..10")
    low, high = (number(setting._replace(value=end)) for end in (ends[0], ends[-1]))
    if low > high or "..." in required(setting):
        raise refusal(setting, "the lower end, two dots and the higher end")
    return [low, high]
