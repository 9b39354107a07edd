"""Finds what the prose around the examples says about a function."""

import re

_CONSTANTS = ("True", "False", "None")
_SOURCE = re.compile(r"(?<![\w.-])([^\W\d]\w*)\.(?:py|cpp)\b")
_BRACKETS = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\([^()]*\)")
_PYTHON_PARAMETER = re.compile(r"\s*(\w+)\s*(?::(?!:).*)?", re.ASCII | re.DOTALL)
_CPP_PARAMETER = re.compile(r"[\w\s:&*]+[\s&*](\w+)\s*", re.ASCII)


def parameter_names(prose: str, function: str, count: int) -> list[str] | None:
    """Returns the names in the shortest Python or C++ signature with at least `count`."""
    calls = _parameter_lists(prose, function)
    signatures = [names for names in map(_names, calls) if names and len(names) >= count]
    return min(signatures, key=len) if signatures else None


def sources_named(prose: str) -> set[str]:
    """NAME, for each NAME.py or NAME.cpp."""
    return set(_SOURCE.findall(prose))


def calls_it_a_class(prose: str, name: str) -> bool:
    return re.search(rf"\b(class|classe|clase)\s+[`*]*{re.escape(name)}\b", prose) is not None


def _parameter_lists(text: str, function: str) -> list[str]:
    return re.findall(rf"(?<!\w){re.escape(function)}\(((?:[^()]|\([^()]*\))*)\)", text)


def _separated(parameters: str) -> list[str]:
    while _BRACKETS.search(parameters):
        parameters = _BRACKETS.sub(" ", parameters)
    return parameters.split(",")


def _names(parameters: str) -> list[str] | None:
    names: list[str] = []
    for parameter in _separated(parameters):
        declared = parameter.partition("=")[0]
        found = _PYTHON_PARAMETER.fullmatch(declared) or _CPP_PARAMETER.fullmatch(declared)
        if not found or not found[1].isidentifier() or found[1] in (*names, *_CONSTANTS):
            return None
        names.append(found[1])
    return names[1:] if names[0] == "self" else names
