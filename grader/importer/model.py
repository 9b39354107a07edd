"""Texts and their steps. Each stage of the import fills in a few more of a step's fields."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from .errors import Location
from .footprint import Footprint

Node = list[Any]
"""A statement or an expression, exactly as a case file spells it."""

GIVEN = ""
"""The home of everything that the teacher gives. No exercise has this name."""


class Symbol(NamedTuple):
    """A function, a class or a member (`C.m`), with the exercise that it lives in."""

    home: str
    name: str

    @property
    def is_students(self) -> bool:
        return self.home != GIVEN

    @property
    def owner(self) -> "Symbol":
        """The class of a member; anything else is its own owner."""
        return Symbol(self.home, self.name.partition(".")[0])

    @property
    def member(self) -> str:
        return self.name.partition(".")[2]

    def node(self) -> Node:
        return ["student", self.home, self.name] if self.is_students else ["given", self.name]


@dataclass(eq=False)
class Step:
    """One doctest example."""

    where: Location
    source: str
    want: str = ""
    raises: str | None = None
    syntax: list[ast.stmt] = field(default_factory=list)

    # From its comments.
    options: list[str] = field(default_factory=list)
    tag: str | None = None
    hidden: bool = False
    weight: float = 1
    group: str | None = None

    # From translation.
    footprint: Footprint = field(default_factory=Footprint)
    mentions: list[Symbol] = field(default_factory=list)  # outermost first
    code: list[Node] = field(default_factory=list)
    python_only: str | None = None

    # From inference.
    expects_none: bool = False  # its lack of output is an answer: its result is optional

    # From data flow.
    needs: list[int] = field(default_factory=list)
    after: list[int] = field(default_factory=list)
    subject: Symbol | None = None  # the student's function or class that it puts to the test

    # From the assignment's parts.
    part: str | None = None
    check: bool = False

    @property
    def skipped(self) -> bool:
        return "SKIP" in self.options

    @property
    def expects(self) -> bool:
        """Whether it has an expected output or exception."""
        return bool(self.want or self.raises)

    @property
    def is_effect(self) -> bool:
        """Whether it is there only to change something: it neither shows nor names a result."""
        names_result = any(
            isinstance(statement, ast.Assign)
            and not isinstance(statement.targets[0], ast.Subscript | ast.Attribute)
            for statement in self.syntax
        )
        return not (self.expects or self.expects_none or names_result)


@dataclass(eq=False)
class Text:
    """One imported file, whose steps share one state."""

    path: Path
    steps: list[Step]
    prose: str
    only_tags_count: bool = False
    hidden: bool = False
    modules: list[str] = field(default_factory=list)  # each as a leading `from NAME import *`

    @property
    def case_file(self) -> str:
        return self.path.stem + ".json"


def named_symbol(node: Node) -> Symbol | None:
    match node:
        case ["student", home, name]:
            return Symbol(home, name)
        case ["given", name]:
            return Symbol(GIVEN, name)
    return None


def shown_expression(step: Step) -> Node | None:
    """The expression of a step that consists of nothing else."""
    return step.code[0][1] if [statement[0] for statement in step.code] == ["show"] else None


def walk(tree: object) -> Iterator[Node]:
    """Every node in `tree`, outermost first. A loop's body comes before what it loops over."""
    children = list(tree.values()) if isinstance(tree, dict) else tree
    if not isinstance(children, list):
        return
    kind = children[0] if children and isinstance(children[0], str) else None
    if kind:
        yield children
    if kind != "value":
        for child in reversed(children) if kind == "for" else children:
            yield from walk(child)
