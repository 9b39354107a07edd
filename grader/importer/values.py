"""Converts Python values to their form in a case file."""

import math
import sys
from typing import Any

from .errors import NoCppForm
from .model import GIVEN, Node, Symbol

GRAPH = Symbol(GIVEN, "DiGraph")
GRAPH_HEADER = "digraph.hpp"
GRAPH_CONSTRUCTOR = "DiGraph.__init__(nodes: list[str], edges: list[tuple[str, str]])"


def spell(value: Any) -> object:
    """Returns the JSON for plain data. Refuses subclasses, which print and behave differently."""
    kind = type(value)
    if kind is int and not -(2**63) <= value < 2**64:
        raise NoCppForm("uses an integer that does not fit 64 bits")
    if kind is str and any("\ud800" <= character <= "\udfff" for character in value):
        raise NoCppForm("uses a string that is not valid Unicode")
    if kind is float and not math.isfinite(value):
        return {"float": repr(value)}
    if value is None or kind in (bool, int, float, str):
        return value
    if kind is list:
        return [spell(item) for item in value]
    if kind is tuple:
        return {"tuple": [spell(item) for item in value]}
    if kind is set:
        return {"set": [spell(item) for item in _in_order(value)]}
    if kind is dict:
        return {"dict": [[spell(key), spell(item)] for key, item in value.items()]}
    raise NoCppForm(f"uses a value of type {kind.__name__}")


def node_for(value: Any) -> Node:
    """An expression that gives `value`: a constant, or a call that builds the given graph."""
    if not is_graph(value):
        return ["value", spell(value)]
    has_data = any(data for *_, data in [*value.nodes(data=True), *value.edges(data=True)])
    if has_data or value.graph or any(type(name) is not str for name in value):
        raise NoCppForm("uses a graph with attributes, or whose nodes are not strings")
    arguments = [node_for(list(value.nodes)), node_for(list(value.edges))]
    return ["call", GRAPH.node(), arguments, {}]


def is_graph(value: object) -> bool:
    networkx = sys.modules.get("networkx")
    return networkx is not None and type(value) is networkx.DiGraph


def builds_graph(node: Node) -> bool:
    return node[:2] == ["call", GRAPH.node()]


def _in_order(items: set[Any]) -> list[Any]:
    by_spelling = sorted(items, key=repr)
    try:
        return sorted(by_spelling)
    except TypeError:
        return by_spelling
