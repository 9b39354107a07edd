"""The declarations that hold before any inference: the assignment's, overridden by --declare."""

from collections.abc import Collection, Sequence

from .assignment import Assignment
from .declarations import Declaration, declared_name
from .errors import BadInput, Location, suggestion
from .model import GIVEN, Symbol, Text, steps_in
from .values import GRAPH, GRAPH_CONSTRUCTOR

_DECLARE = "--declare"


def known_declarations(
    assignment: Assignment, lines: Sequence[str], texts: Sequence[Text], given: Collection[str]
) -> list[Declaration]:
    """Puts the `lines` of --declare in the assignment, replacing declarations of the same names.

    A new declaration of given code is only returned, since its exercises are not known yet.
    """
    assignment.owners |= {each for step in steps_in(texts) for each in step.mentions}
    assignment.owners |= {Symbol(GIVEN, name) for name in given} | {GRAPH}
    symbols = [assignment.parse(line, GIVEN, _DECLARE).symbol for line in lines]
    homes = {symbol.name: _home(symbol, assignment.owners) for symbol in symbols}
    assignment.owners |= {Symbol(home, name).owner for name, home in homes.items()}

    for interface in assignment.interfaces():
        for line in interface.lines:
            _parse(assignment, line, interface.home, assignment.locate(interface.exercise, line))
    unplaced = [assignment.parse(GRAPH_CONSTRUCTOR, GIVEN, _DECLARE)]
    for name, home in homes.items():
        own = [line for line in lines if declared_name(line) == name]
        new = [_parse(assignment, line, home, _DECLARE) for line in own]
        if home == GIVEN:
            unplaced += new
        else:
            assignment.interface(home)
        for interface in assignment.interfaces():
            if interface.home == home:
                _replace(interface.lines, name, list(map(str, new)), home != GIVEN)
    return list(dict.fromkeys([*assignment.declarations(), *unplaced]))


def _parse(assignment: Assignment, line: str, home: str, where: Location | str) -> Declaration:
    """Parses a declaration, refusing a misspelt type that would otherwise pass for a class."""
    declaration = assignment.parse(line, home, where)
    for type_ in declaration.types():
        if type_.cls and type_.cls not in assignment.owners:
            hint = suggestion(type_.cls.name, ["int", "float", "bool", "str"])
            raise BadInput(where, f'unknown type "{type_}"{hint}')
    return declaration


def _home(declared: Symbol, existing: set[Symbol]) -> str:
    name = declared.owner.name
    homes = {symbol.home for symbol in existing if symbol.name == name}
    if not homes and declared.member:  # a class that the examples only get from a function
        homes = {symbol.home for symbol in existing if symbol.is_students}
    if len(homes) == 1:
        return homes.pop()
    if homes:
        raise BadInput(_DECLARE, f'"{name}" may be in several files; declare it in assignment.json')
    names = sorted({symbol.name for symbol in existing - {GRAPH}})
    raise BadInput(_DECLARE, f'no example uses "{name}"{suggestion(name, names)}')


def _replace(lines: list[str], name: str, new: list[str], or_add: bool) -> None:
    positions = [index for index, line in enumerate(lines) if declared_name(line) == name]
    if not set(new) <= set(lines) and (positions or or_add):
        first = min(positions, default=len(lines))
        lines[first:] = new + [line for line in lines[first:] if declared_name(line) != name]
