"""Adds to the assignment the declarations that it lacks."""

import string
from collections.abc import Iterator, Mapping, Sequence

from .assignment import Assignment
from .declarations import Declaration, Parameter, declared_name
from .errors import BadInput
from .evidence import Evidence
from .flow import closure
from .model import Step, Symbol, Text
from .signatures import Signature
from .typesys import NONE, UNKNOWN, is_mutable, of, settle
from .values import GRAPH, GRAPH_HEADER

_GENERATOR_HEADER = "generator.hpp"


def headers_of(assignment: Assignment, found: Mapping[str, str]) -> dict[str, str]:
    """Returns the header of each given name. The assignment overrides what was `found`."""
    return {GRAPH.name: GRAPH_HEADER, **found} | {
        declared_name(line).partition(".")[0]: interface.header
        for interface in assignment.interfaces()
        for line in interface.lines
        if interface.header
    }


def declare(
    assignment: Assignment, texts: Sequence[Text], evidence: Evidence, headers: Mapping[str, str]
) -> list[Declaration]:
    """Adds declarations, and returns the inferred ones. `headers` maps given names to headers."""
    users = _exercises_using(texts)
    inferred = []
    for signature in evidence.signatures:
        symbol = signature.symbol
        exercises = {home for site in signature.sites for home in users.get(site.step, ())}
        declaration = signature.declared or declaration_of(signature, evidence)
        if not signature.declared:
            inferred.append(declaration)
        elif symbol.is_students:
            declaration = _add_inout(assignment, declaration, signature.inout)
        if symbol.is_students:
            _add(assignment, declaration, symbol.home, None)
        else:
            # A step that no exercise needs never runs, but what it calls must still be declared.
            for exercise in sorted(exercises) or sorted(set().union(*users.values()))[:1]:
                _add(assignment, declaration, exercise, headers[symbol.owner.name])
    _complete(assignment, [*evidence.catalogue.declarations(), *inferred], headers)
    for interface in list(assignment.interfaces()):
        if not interface.header and any("iter[" in line for line in interface.lines):
            assignment.interface(interface.exercise, _GENERATOR_HEADER)
    return inferred


def _add_inout(assignment: Assignment, old: Declaration, positions: set[int]) -> Declaration:
    """A declaration gains `inout` where the examples could not pass without it."""
    marked = (
        each if is_mutable(each.type) else each._replace(inout=position in positions)
        for position, each in enumerate(old.parameters or ())
    )
    new = old._replace(parameters=old.parameters and tuple(marked))
    if new != old:
        lines = assignment.interface(home := old.symbol.home)
        parsed = [assignment.parse(line, home, assignment.locate()) for line in lines]
        lines[parsed.index(old)] = str(new)
    return new


def _complete(
    assignment: Assignment, known: Sequence[Declaration], headers: Mapping[str, str]
) -> None:
    """Declares in each exercise every class that its declarations mention."""
    while missing := next(_undeclared_classes(assignment), None):
        exercise, line, cls = missing
        members = [each for each in known if each.symbol.owner == cls and each.symbol.member]
        if cls.is_students or not members or cls.name not in headers:
            where = assignment.locate("exercises", exercise, line)
            raise BadInput(where, f'"{line}" needs a declaration of some member of {cls.name}')
        for declaration in members:
            _add(assignment, declaration, exercise, headers[cls.name])


def _undeclared_classes(assignment: Assignment) -> Iterator[tuple[str, str, Symbol]]:
    lines = [(each, line) for each in assignment.interfaces() for line in each.lines]
    declared = {(each.exercise, declared_name(line).partition(".")[0]) for each, line in lines}
    for interface, line in lines:
        for type_ in assignment.parse(line, interface.home, assignment.locate()).types():
            if type_.cls and (interface.exercise, type_.cls.name) not in declared:
                yield interface.exercise, line, type_.cls


def _add(assignment: Assignment, new: Declaration, exercise: str, header: str | None) -> None:
    lines = assignment.interface(exercise, header)
    present = (str(assignment.parse(line, new.symbol.home, assignment.locate())) for line in lines)
    if str(new) not in present:
        lines.append(str(new))


def _exercises_using(texts: Sequence[Text]) -> dict[Step, set[str]]:
    users: dict[Step, set[str]] = {}
    for steps in (text.steps for text in texts):
        subjects = {i: step.subject.home for i, step in enumerate(steps) if step.subject}
        for home in set(subjects.values()):
            for index in closure(steps, [i for i in subjects if subjects[i] == home]):
                users.setdefault(steps[index], set()).add(home)
    return users


def declaration_of(signature: Signature, evidence: Evidence) -> Declaration:
    result = settle(signature.result)
    if signature.parameters is None:
        return Declaration(signature.symbol, None, UNKNOWN if result == NONE else result)
    types = [of("optional", UNKNOWN) if t == NONE else settle(t) for t in signature.parameters]
    parameters = tuple(
        Parameter(name, type_, position in signature.inout)
        for position, (name, type_) in enumerate(zip(_names(signature, evidence), types))
    )
    return Declaration(signature.symbol, parameters, result)


def _names(signature: Signature, evidence: Evidence) -> list[str]:
    count = len(signature.parameters or ())
    for cpp in evidence.catalogue.cpp_parameters(signature):
        if any(each.has_length for each in cpp) and all(each.name for each in cpp):
            return [each.name for each in cpp]
    if stated := evidence.catalogue.parameter_names(signature.symbol, count):
        return stated[:count]
    names: list[str] = []
    for position in range(count):
        operands = [site.operands[position] for site in signature.sites if site.operands]
        candidates = [
            evidence.catalogue.keyword_name(signature.symbol, position),
            *(operand[1] for operand in operands if operand[0] == "name"),
            *string.ascii_lowercase[position:],
            f"p{position}",
        ]
        names.append(next(n for n in candidates if n and n.isascii() and n not in names))
    return names
