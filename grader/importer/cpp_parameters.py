"""Finds how a C++ signature, in the prose or in the reference, takes its arguments."""

import re
from collections.abc import Collection
from typing import NamedTuple

from .cpp_source import split_at_commas

_PARAMETER = re.compile(
    r"\s*(const\s+)?([\w:]+(?:\s*<.*>)?(?:\s+(?:long|short|int|char|double)\b)*)\s*(const\b)?"
    r"\s*([&*]?)\s*(?:const\b\s*)?(\w*)\s*(\[\w*\])?\s*(?:=.*)?",
    re.DOTALL,
)
_PLAIN = re.compile(
    r"(?:std::)?(string|double|float|bool|size_t|(?:(?:unsigned|long|short|int|char)\s*)+)"
)


class CppParameter(NamedTuple):
    type: str
    name: str
    is_const: bool
    passing: str  # "&", "*" for a pointer or an array, or ""
    has_length: bool = False  # its length follows it in C++, but not in the examples

    @property
    def is_output(self) -> bool:
        """Whether a number or a string that is passed to it can be changed."""
        return bool(self.passing and not self.is_const and _PLAIN.fullmatch(self.type))


def cpp_parameters(
    text: str, function: str, count: int, lists: Collection[int]
) -> list[list[CppParameter]]:
    """Each signature for `count` arguments, less the lengths that the grader adds to `lists`."""
    found = []
    for listed in re.findall(rf"(?<!\w){re.escape(function)}\s*\(((?:[^()]|\([^()]*\))*)\)", text):
        parameters = list(map(_parameter, split_at_commas(listed)))
        if len(parameters) == count + len(lists):
            for position in sorted(lists):
                if parameters[position].passing == "*":
                    parameters[position] = parameters[position]._replace(has_length=True)
                    del parameters[position + 1]
        if len(parameters) == count and any(each.passing for each in parameters):
            found.append(parameters)
    return found


def _parameter(text: str) -> CppParameter:
    if not (match := _PARAMETER.fullmatch(text)):
        return CppParameter("", "", False, "")
    is_array = match[5] and match[6]
    passing = "" if is_array and match[4] else "*" if is_array else match[4]
    return CppParameter(match[2], match[5], bool(match[1] or match[3]), passing)
