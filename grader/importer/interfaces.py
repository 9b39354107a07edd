"""Adds to the assignment the declarations that it lacks."""

import re
import shlex
import string
from collections.abc import Mapping, Sequence

from .assignment import Assignment
from .declarations import Declaration, Parameter, declared_name
from .errors import BadInput, Location, suggestion
from .evidence import Evidence
from .flow import closure
from .model import GIVEN, Step, Symbol, Text
from .signatures import Signature
from .typesys import NONE, UNKNOWN, of, settle
from .values import GRAPH, GRAPH_CONSTRUCTOR, GRAPH_HEADER

_GENERATOR_HEADER = "generator.hpp"
_DECLARE = Location("--declare")


def known_declarations(
    assignment: Assignment, lines: Sequence[str], texts: Sequence[Text], given: Mapping[str, str]
) -> list[Declaration]:
    """The assignment's, once the `lines` of --declare have replaced those of the same names.

    A new given one is only returned: which exercises need it is not known yet.
    """
    mentioned = {symbol for text in texts for step in text.steps for symbol in step.mentions}
    mentioned |= {declaration.symbol.owner for declaration in assignment.declarations()}
    mentioned |= {Symbol(GIVEN, name) for name in given}
    unplaced = []
    for name in dict.fromkeys(map(declared_name, lines)):
        own_lines = [line for line in lines if declared_name(line) == name]
        for line in own_lines:
            assignment.parse(line, GIVEN, _DECLARE)
        home = _home(name.partition(".")[0], mentioned)
        classes = {symbol.name for symbol in mentioned if symbol.home == home}
        classes |= {declared_name(line).partition(".")[0] for line in lines} - given.keys()
        new = [assignment.parse(line, home, _DECLARE, classes) for line in own_lines]
        if home == GIVEN:
            unplaced += new
        else:
            assignment.interface(home)
        for interface in assignment.interfaces():
            if interface.home == home:
                _replace(interface.lines, name, list(map(str, new)), home != GIVEN)
    graph = assignment.parse(GRAPH_CONSTRUCTOR, GIVEN, _DECLARE)
    return list(dict.fromkeys([*assignment.declarations(), *unplaced, graph]))


def _home(name: str, mentioned: set[Symbol]) -> str:
    homes = {symbol.home for symbol in mentioned if symbol.name == name}
    exercises = {symbol.home for symbol in mentioned if symbol.is_students}
    if not homes and name[0].isupper():  # a class that the examples only get from a function
        homes = exercises
    if len(homes) == 1:
        return homes.pop()
    if homes:
        raise BadInput(_DECLARE, f'"{name}" may be in several files; declare it in assignment.json')
    known = sorted({symbol.name for symbol in mentioned})
    raise BadInput(_DECLARE, f'no example uses "{name}"{suggestion(name, known)}')


def _replace(lines: list[str], name: str, new: list[str], or_add: bool) -> None:
    positions = [index for index, line in enumerate(lines) if declared_name(line) == name]
    if not set(new) <= set(lines) and (positions or or_add):
        first = min(positions, default=len(lines))
        lines[first:] = new + [line for line in lines[first:] if declared_name(line) != name]


def declare(
    assignment: Assignment, texts: Sequence[Text], evidence: Evidence, headers: Mapping[str, str]
) -> list[Declaration]:
    """Returns those that were inferred. `headers` has the header of each given name."""
    headers = {GRAPH.name: GRAPH_HEADER, **headers} | {
        declared_name(line).partition(".")[0]: interface.header
        for interface in assignment.interfaces()
        for line in interface.lines
        if interface.header
    }
    users = _exercises_using(texts)
    inferred = []
    for signature in evidence.signatures:
        symbol = signature.symbol
        exercises = {home for site in signature.sites for home in users.get(site.step, ())}
        if not symbol.is_students and not exercises:
            continue
        declaration = signature.declared or _declaration(signature, evidence)
        if not signature.declared:
            inferred.append(declaration)
        if symbol.is_students:
            _add(assignment, declaration, symbol.home, None)
        elif header := headers.get(symbol.owner.name):
            for exercise in sorted(exercises):
                _add(assignment, declaration, exercise, header)
        else:
            cause = f'no header in given/ defines the class "{symbol.owner.name}"'
            raise BadInput(signature.sites[0].step.where, cause)
    for interface in list(assignment.interfaces()):
        if not interface.header and any("iter[" in line for line in interface.lines):
            assignment.interface(interface.exercise, _GENERATOR_HEADER)
    return inferred


def _add(assignment: Assignment, new: Declaration, exercise: str, header: str | None) -> None:
    lines = assignment.interface(exercise, header)
    present = (str(assignment.parse(line, new.symbol.home, _DECLARE)) for line in lines)
    if str(new) not in present:
        lines.append(str(new))


def _exercises_using(texts: Sequence[Text]) -> dict[Step, set[str]]:
    users: dict[Step, set[str]] = {}
    for steps in (text.steps for text in texts):
        subjects = {i: s.subject.home for i, s in enumerate(steps) if s.subject and s.code}
        for home in set(subjects.values()):
            for index in closure(steps, [i for i in subjects if subjects[i] == home]):
                users.setdefault(steps[index], set()).add(home)
    return users


def _declaration(signature: Signature, evidence: Evidence) -> Declaration:
    result = settle(signature.result)
    if signature.parameters is None:
        return Declaration(signature.symbol, None, UNKNOWN if result == NONE else result)
    types = [of("optional", UNKNOWN) if t == NONE else settle(t) for t in signature.parameters]
    parameters = tuple(
        Parameter(name, type_, position in signature.inout)
        for position, (name, type_) in enumerate(zip(_names(signature, evidence), types))
    )
    declaration = Declaration(signature.symbol, parameters, result)
    for parameter in parameters:
        if UNKNOWN in parameter.type.pieces():
            raise BadInput(signature.sites[0].step.where, _ask_for(parameter, declaration))
    return declaration


def _ask_for(parameter: Parameter, declaration: Declaration) -> str:
    head, arrow, result = str(declaration).partition(" -> ")
    name, bracket, parameters = head.partition("(")
    template = name + bracket + re.sub(r"\bAny\b", "TYPE", parameters) + arrow + result
    return (
        f'the examples do not show the type of parameter "{parameter.name}" of {name}; add '
        f"--declare {shlex.quote(template)} with a type such as int or str in place of TYPE"
    )


def _names(signature: Signature, evidence: Evidence) -> list[str]:
    count = len(signature.parameters or ())
    if stated := evidence.catalogue.parameter_names(signature.symbol, count):
        return stated[:count]
    names: list[str] = []
    for position in range(count):
        operands = [site.operands[position] for site in signature.sites if site.operands]
        candidates = [
            evidence.keyword_name(signature.symbol, position),
            *(operand[1] for operand in operands if operand[0] == "name"),
            *string.ascii_lowercase[position:],
            f"p{position}",
        ]
        names.append(next(n for n in candidates if n and n.isascii() and n not in names))
    return names
