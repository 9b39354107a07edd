"""What the words around the examples say about a function."""

import re

_CONSTANTS = ("True", "False", "None")
_SOURCE = re.compile(r"(?<![\w.-])([^\W\d]\w*)\.(?:py|cpp)\b")
_BRACKETS = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\([^()]*\)")
_PYTHON_PARAMETER = re.compile(r"\s*(\w+)\s*(?::(?!:).*)?", re.ASCII | re.DOTALL)
_CPP_PARAMETER = re.compile(r"[\w\s:&*]+[\s&*](\w+)\s*", re.ASCII)


def parameter_names(prose: str, function: str, count: int) -> list[str] | None:
    """From the first signature, in Python or C++, that has room for `count` arguments."""
    calls = re.findall(rf"(?<!\w){re.escape(function)}\(((?:[^()]|\([^()]*\))*)\)", prose)
    signatures = [names for names in map(_names, calls) if names and len(names) >= count]
    return min(signatures, key=len) if signatures else None


def sources_named(prose: str) -> set[str]:
    """NAME, for each NAME.py or NAME.cpp."""
    return set(_SOURCE.findall(prose))


def calls_it_a_class(prose: str, name: str) -> bool:
    return re.search(rf"\b(class|classe|clase)\s+[`*]*{re.escape(name)}\b", prose) is not None


def _names(parameters: str) -> list[str] | None:
    while _BRACKETS.search(parameters):
        parameters = _BRACKETS.sub(" ", parameters)
    names: list[str] = []
    for parameter in parameters.split(","):
        declared = parameter.partition("=")[0]
        found = _PYTHON_PARAMETER.fullmatch(declared) or _CPP_PARAMETER.fullmatch(declared)
        if not found or not found[1].isidentifier() or found[1] in (*names, *_CONSTANTS):
            return None
        names.append(found[1])
    return names[1:] if names[0] == "self" else names
