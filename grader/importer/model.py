"""Texts and their steps. Each stage of the import fills in a few more of a step's fields."""

import ast
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from .errors import Location
from .footprint import DEFINITIONS, Footprint
from .outline import Outline

Node = list[Any]
"""A statement or an expression, exactly as a case file spells it."""

GIVEN = ""
"""The `home` of every symbol that the teacher gives. No exercise has this name."""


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


class Contact(NamedTuple):
    """How a step uses state outside the text's variables."""

    words: Set[str] = frozenset()  # its variables and strings, any of which may name a file
    written: Set[str] | None = None  # the words that name a file it writes; None if it writes none
    reads_files: bool = False
    patches: bool = False  # it changes a library or a helper
    calls_helper: bool = False  # it only calls a helper
    asks_helper: bool = False  # it reads state that a helper may have recorded
    seeds: bool = False  # it seeds the random module
    draws: bool = False


class Setting(NamedTuple):
    """One `key=value` of a `# grader:` comment that applies to a whole part."""

    where: Location
    key: str
    value: str | None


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
    is_marked_hidden: bool = False  # by its own comment, which hides even a set-up step
    weight: float = 1
    group: str | None = None
    hint: str = ""
    settings: list[Setting] = field(default_factory=list)

    # From translation.
    footprint: Footprint = field(default_factory=Footprint)
    definitions: list[ast.AST] = field(default_factory=list)  # earlier definitions that it may run
    mentions: list[Symbol] = field(default_factory=list)  # outermost first
    callee: Symbol | str | None = None  # what its outermost call calls; a str for a method
    contact: Contact = Contact()
    code: list[Node] = field(default_factory=list)
    python_only: str | None = None

    # From inference.
    expects_none: bool = False  # no output is itself the answer, since the result is optional

    # From data flow.
    needs: list[int] = field(default_factory=list)
    after: list[int] = field(default_factory=list)
    subject: Symbol | None = None  # the student's function or class that it tests

    # From the assignment's parts.
    part: str | None = None
    check: bool = False

    @property
    def skipped(self) -> bool:
        return "SKIP" in self.options

    @property
    def expects(self) -> bool:
        """Whether the step has an expected output, an expected exception or an assertion."""
        return bool(self.want or self.raises) or self.asserts

    @property
    def asserts(self) -> bool:
        """Whether the step runs an `assert`, itself or in a function that an example defined."""
        trees: list[ast.AST] = [each for each in self.syntax if not isinstance(each, DEFINITIONS)]
        if not self.names_result:
            trees += [each for each in self.definitions if isinstance(each, ast.FunctionDef)]
        return any(isinstance(node, ast.Assert) for tree in trees for node in ast.walk(tree))

    @property
    def trees(self) -> list[ast.AST]:
        """All the code in the text that the step may run."""
        return [*self.syntax, *self.definitions]

    @property
    def call(self) -> ast.Call | None:
        """The call that is the whole step, or whose result the step only assigns."""
        match self.syntax:
            case [ast.Expr(value=ast.Call() as call) | ast.Assign(value=ast.Call() as call)]:
                return call
        return None

    @property
    def only_defines(self) -> bool:
        """Whether the step only defines functions or classes, and runs nothing."""
        are_plain = (isinstance(s, DEFINITIONS) and not s.decorator_list for s in self.syntax)
        return bool(self.syntax) and all(are_plain) and not (self.want or self.raises or self.tag)

    @property
    def names_result(self) -> bool:
        return any(
            isinstance(statement, ast.Assign)
            and not isinstance(statement.targets[0], ast.Subscript | ast.Attribute)
            for statement in self.syntax
        )

    @property
    def is_effect(self) -> bool:
        """Whether the step exists only for its side effect: it shows and names no result."""
        return not (self.expects or self.expects_none or self.names_result)


@dataclass(eq=False)
class Text:
    """Steps that share one state: a whole file, or one docstring of a Python file."""

    path: Path
    name: str
    steps: list[Step]
    prose: str = ""
    only_tags_count: bool = False
    hidden: bool = False
    modules: list[str] = field(default_factory=list)  # each as a leading `from NAME import *`
    helpers: Mapping[str, Path] = field(default_factory=dict)  # the given modules that it imports
    comments: list[Step] = field(default_factory=list)  # `# grader:` lines outside its examples
    settings: dict[str, Any] = field(default_factory=dict)  # what its file says of each part

    # Set only for a docstring.
    outline: Outline | None = None  # its file, if that is the teacher's version of `modules[0]`
    prelude: Step = field(default_factory=lambda: Step(Location(""), ""))  # imports, constants

    @property
    def syntax(self) -> list[ast.stmt]:
        return [statement for step in [self.prelude, *self.steps] for statement in step.syntax]

    @property
    def constants(self) -> dict[str, ast.expr]:
        """The constants of the prelude, with their literal values."""
        assignments = (each for each in self.prelude.syntax if isinstance(each, ast.Assign))
        return {ast.unparse(each.targets[0]): each.value for each in assignments}

    @property
    def case_file(self) -> str:
        """The case file's name. It keeps `.py`, since a module and its test may share a stem."""
        return f"{self.path.name if is_python(self.path) else self.path.stem}.json"


def steps_in(texts: Iterable[Text]) -> list[Step]:
    return [step for text in texts for step in text.steps]


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def named_symbol(node: Node) -> Symbol | None:
    match node:
        case ["student", home, name]:
            return Symbol(home, name)
        case ["given", name]:
            return Symbol(GIVEN, name)
    return None


def shown_expression(step: Step) -> Node | None:
    """Returns the step's expression, if the step is one expression and nothing else."""
    return step.code[0][1] if [statement[0] for statement in step.code] == ["show"] else None


def assertion(condition: Node) -> Node:
    """Translates `assert`, which the judge lacks, to a print that fails the step if it runs."""
    complaint = ["call", ["builtin", "print"], [["value", "AssertionError"]], {}]
    return ["if", condition, [], [["show", complaint]]]


def asserted(step: Step) -> Node | None:
    """The condition of a step that is one `assert`."""
    condition: Node | None = step.code[0][1] if step.code and step.code[0][0] == "if" else None
    return condition if condition and step.code == [assertion(condition)] else None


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
