"""Adds to the assignment what its C++ reference says about files, namespaces and structs."""

import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from .assignment import Assignment, Entry
from .cpp_source import CppSource, Struct, split_at_commas
from .declarations import Declaration, declared_name
from .decoding import read_text
from .given import HEADER_SUFFIXES
from .model import Symbol
from .modules import ModuleCatalogue
from .typesys import BOOL, FLOAT, INT, STR, UNKNOWN, Type, instance_of, join, of

_SIMPLE = {"bool": BOOL, "double": FLOAT, "float": FLOAT, "string": STR, "char": STR}
_INTEGER = re.compile(r"((unsigned|signed|long|short|int)\s*)+|size_t|u?int\d+_t")
_TEMPLATES = {
    **dict.fromkeys(["vector", "deque", "list"], ("list", 1)),
    **dict.fromkeys(["set", "unordered_set"], ("set", 1)),
    **dict.fromkeys(["map", "unordered_map"], ("dict", 2)),
    "pair": ("tuple", 2),
    "optional": ("optional", 1),
}


def read_cpp(paths: Iterable[Path]) -> CppSource:
    """Reads the C++ files among `paths`, and the headers beside them that they include."""
    found = [path for path in paths if path.suffix in (".cpp", *HEADER_SUFFIXES)]
    texts = []
    for path in found:
        texts.append(read_text(path))
        for name in re.findall(r'#\s*include\s*"([\w.-]+)"', texts[-1]):
            if (header := path.with_name(name)).is_file() and header not in found:
                found.append(header)
    return CppSource("\n".join(texts))


def follow_reference(
    assignment: Assignment, modules: ModuleCatalogue, inferred: Sequence[Declaration],
    old: Collection[str]
) -> list[Declaration]:
    """Returns `inferred` as it is afterwards. `old` names the exercises that existed before."""
    result = list(inferred)
    given = list(modules.given.headers().values())
    for exercise in (each for each in assignment.exercises if "interface" in each):
        name = exercise["name"]
        sources = modules.folders.sources(name)
        if name not in old and not modules.given.header(name):
            own = [path.name for path in sources if path.parent == modules.folders.reference]
            _list_files(exercise, own)
        structs, of_given = read_cpp(sources).structs, read_cpp(given).structs
        structs = {n: each for n, each in structs.items() if n not in of_given}
        _Structs(name, assignment.interface(name), structs, result).declare_members()
        _record_namespaces(assignment, exercise, read_cpp([*sources, *given]))
    return result


def _list_files(exercise: Entry, names: Sequence[str]) -> None:
    if headers := [name for name in names if name.endswith(HEADER_SUFFIXES)]:
        rest = dict(exercise)
        exercise.clear()
        files = [name for name in names if name.endswith(".cpp")] + headers[:1]
        exercise.update({"name": rest["name"], "files": files, **rest})


def _record_namespaces(assignment: Assignment, exercise: Entry, cpp: CppSource) -> None:
    """Keeps the teacher's own entry for a name that the C++ does not have."""
    namespaces = dict(exercise.get("namespaces", {}))
    for interface in assignment.interfaces():
        for line in interface.lines if interface.exercise == exercise["name"] else ():
            if (name := declared_name(line).partition(".")[0]) in cpp.namespaces:
                namespaces[name] = cpp.namespaces[name]
    exercise["namespaces"] = {name: each for name, each in namespaces.items() if each}
    if not exercise["namespaces"]:
        del exercise["namespaces"]


class _Structs:
    """Declares every member of the student's structs, also those that no example reads."""

    def __init__(
        self, home: str, lines: list[str], structs: dict[str, Struct], inferred: list[Declaration]
    ) -> None:
        self._home = home
        self._lines = lines
        self._structs = structs
        self._inferred = inferred

    def declare_members(self) -> None:
        """Skips a struct of which this import inferred nothing, to keep the teacher's edits."""
        owners = (each.symbol.owner for each in self._inferred if each.symbol.home == self._home)
        pending = [each.name for each in dict.fromkeys(owners) if each.name in self._structs]
        for name in pending:
            for type_ in self._declare(name):
                named = (piece.cls.name for piece in type_.pieces() if piece.cls)
                pending += [each for each in named if each not in pending and each in self._structs]

    def _declare(self, struct: str) -> list[Type]:
        """Puts the members last, in the struct's order. Returns the types of the new ones."""
        types = []
        for member, spelling in self._structs[struct].members.items():
            symbol = Symbol(self._home, f"{struct}.{member}")
            line = next((each for each in self._lines if declared_name(each) == symbol.name), None)
            guess = next((each for each in self._inferred if str(each) == line), None)
            stated = self._type(spelling, {struct})
            is_wider = guess and stated and join(guess.result, stated) == stated
            if line:
                self._lines.remove(line)
            if stated and (not line or is_wider):
                self._inferred[:] = [each for each in self._inferred if each != guess]
                self._inferred.append(Declaration(symbol, None, stated))
                line = str(self._inferred[-1])
                types.append(stated)
            self._lines += [line] if line else []
        return types

    def _type(self, spelling: str, within: set[str]) -> Type | None:
        """Returns None for a type that cannot be declared, such as a pointer."""
        spelling = re.sub(r"\w*::|\b(const|mutable)\b", "", spelling).strip()
        if _INTEGER.fullmatch(spelling) or spelling in _SIMPLE:
            return _SIMPLE.get(spelling, INT)
        if spelling in self._structs and spelling not in within:
            members = self._structs[spelling].members.values()
            is_declarable = any(self._type(each, within | {spelling}) for each in members)
            return instance_of(Symbol(self._home, spelling)) if is_declarable else None
        name, _, rest = spelling.partition("<")
        kind, count = _TEMPLATES.get(name.strip(), ("", 0))
        pieces = split_at_commas(rest[:-1]) if kind and rest.endswith(">") else []
        items = [self._type(piece, within) or UNKNOWN for piece in pieces]
        return of(kind, *items) if kind and len(items) == count and UNKNOWN not in items else None
