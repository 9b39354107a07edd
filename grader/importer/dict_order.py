"""Finds the checks whose output follows the order of a student's dict, which C++ sorts by key."""

from collections.abc import Iterator, Sequence

from .evidence import Evidence
from .model import Node, Step, Text, walk
from .typesys import present
from .vocabulary import DICT_VIEWS
from .wants import literal

_KEEP_ORDER = {"list", "tuple", "iter", "reversed", "enumerate", "zip", "islice"}
_IGNORE_ORDER = {"sorted", "set", "dict", "len", "sum", "min", "max", "all", "any"}


def dict_order_notes(texts: Sequence[Text], evidence: Evidence) -> Iterator[str]:
    for text in texts:
        derived: set[str] = set()  # the variables made by, or passed to, student code
        for step in text.steps:
            if step.check and step.want and not step.python_only:
                dicts = [each for each in _ordered_uses(step.code) if _is_students(each, derived)]
                if any(_may_differ(step, each, evidence) for each in dicts):
                    yield (
                        f"{step.where}: the expected output may depend on the order in which a "
                        "dict was filled, but C++ gives its keys in ascending order; use sorted()"
                    )
            derived -= step.footprint.binds
            if step.subject:
                derived |= step.footprint.binds | step.footprint.lends


def _ordered_uses(code: list[Node]) -> Iterator[Node]:
    """Yields what the code iterates over, unless the result ignores order, as sorted() does."""
    harmless: set[int] = set()
    for node in walk(code):
        if id(node) in harmless:
            continue
        match node:
            case ["call", ["builtin", _], *_] if node[1][1] in _IGNORE_ORDER:
                harmless.update(map(id, walk(node)))
            case ["comprehension", "set" | "dict", *_] | ["compare", _, [["in" | "not in", _]]]:
                harmless.update(map(id, walk(node)))
            case ["call", ["builtin", _], arguments, _] if node[1][1] in _KEEP_ORDER:
                yield from arguments
            case ["method", _, "join", arguments, _]:
                yield from arguments
            case ["for", _, iterable, _]:
                yield iterable
            case ["comprehension", _, _, clauses]:
                yield from (iterable for _, iterable, _ in clauses)


def _is_students(node: Node, derived: set[str]) -> bool:
    return any(n[0] == "student" or n[0] == "name" and n[1] in derived for n in walk(node))


def _may_differ(step: Step, iterable: Node, evidence: Evidence) -> bool:
    view = iterable[2] if iterable[0] == "method" else None
    source = iterable[1] if view in DICT_VIEWS else iterable
    if present(evidence.type_of(source)).kind != "dict":
        return False
    if step.code[0][0] == "for" and "end=" not in step.source and step.want.count("\n") == 1:
        return False  # a single item has no order
    return view == "values" or not _is_ascending(step.want)


def _is_ascending(want: str) -> bool:
    """Whether the output is a sequence, or several lines, already in order."""
    rows = want.splitlines()
    try:
        if len(rows) > 1:
            keys = [row.split()[0].rstrip(":,") for row in rows]
            items = list(map(int, keys)) if all(key.isdecimal() for key in keys) else keys
        else:
            items = literal(want)
        return isinstance(items, list | tuple) and list(items) == sorted(items)
    except (ValueError, TypeError, IndexError):
        return False
