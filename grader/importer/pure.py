"""The subset of Python that may run at import: code with the same result on any day and machine.

The lists keep the output deterministic and prevent accidents. They are not a defence against a
hostile text, since the text is the teacher's own.
"""

import __future__

import ast
import builtins
import importlib
import inspect
import random
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from .footprint import DEFINITIONS, footprint_of
from .imports import IMPORTS, is_skipped_on_import
from .outline import Outline

MODULES = frozenset(
    """bisect cmath collections copy datetime decimal fractions functools heapq itertools json math
    networkx operator re statistics string textwrap unicodedata""".split()
)
BUILTINS = """abs all any ascii bin bool bytes callable chr complex dict divmod enumerate filter
    float format frozenset hex int isinstance iter len list map max min next oct ord pow print range
    repr reversed round set slice sorted str sum tuple type zip""".split()
_IMPURE_ATTRIBUTE = re.compile(
    r"__.*|now|utcnow|today|fromtimestamp|timestamp|astimezone|samples|(read|write)_.*|draw.*"
)


class Impure(Exception):
    """The code used something that is not on the lists."""


class SeededRandom(random.Random):
    """Replaces the `random` module and its class. Raises Impure if used without a seed."""

    __all__ = "Random choice choices randint random randrange sample seed shuffle uniform".split()

    @property
    def Random(self) -> type["SeededRandom"]:
        return SeededRandom

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._seeded = a is not None
        super().seed(a or 0, version)

    def getrandbits(self, k: int) -> int:
        self._require_seed()
        return super().getrandbits(k)

    def random(self) -> float:
        self._require_seed()
        return super().random()

    def _require_seed(self) -> None:
        if not self._seeded:
            raise Impure("unseeded random")


class _PureModule:
    """A module without its submodules, files, clocks and random algorithms."""

    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def __getattr__(self, name: str) -> object:
        if name == "__all__":
            return [public for public in dir(self._module) if self._offers(public)]
        if not self._offers(name):
            raise AttributeError(name)
        return getattr(self._module, name)

    def _offers(self, name: str) -> bool:
        if name.startswith("_") or _IMPURE_ATTRIBUTE.fullmatch(name):
            return False
        value = getattr(self._module, name)
        is_random = inspect.isfunction(value) and "seed" in inspect.signature(value).parameters
        return not is_random and not inspect.ismodule(value)


def pure_builtins(helpers: Mapping[str, Path], generator: object = None) -> dict[str, object]:
    """A fresh `__builtins__`, whose `import` finds only the listed modules and the `helpers`."""
    generator = generator or SeededRandom()

    def pure_import(name: str, *_: object) -> object:
        if name in helpers and "." not in name:
            return _load_stateless(helpers[name])
        if name == "random":
            return generator
        if name in MODULES:
            return _PureModule(importlib.import_module(name))
        if name == "_strptime":  # `datetime` imports this through its caller's builtins
            return importlib.import_module(name)
        raise Impure(name)

    exceptions = [name for name in dir(builtins) if name.endswith(("Error", "Exception"))]
    names = [*BUILTINS, *exceptions, "StopIteration"]
    return {name: getattr(builtins, name) for name in names} | {"__import__": pure_import}


def require_pure(tree: ast.AST) -> None:
    """Refuses the methods, such as `date.today`, that no list of modules can keep out."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and _IMPURE_ATTRIBUTE.fullmatch(node.attr):
            raise Impure(node.attr)


def _load_stateless(path: Path) -> ModuleType:
    """Loads a helper module, keeping only what cannot hold state between calls.

    A step that uses a dropped name fails with a NameError, and so stays Python-only. Raises if a
    statement other than an import or a definition fails, or is impure.
    """
    # A shared random generator would keep state between a helper's calls.
    only_the_class = ModuleType("random")
    vars(only_the_class)["Random"] = SeededRandom
    module = ModuleType(path.stem)
    names = vars(module)
    offered = names["__builtins__"] = pure_builtins({}, only_the_class)
    body = Outline.of(path).tree.body
    for statement in body:
        if isinstance(statement, ast.If) and is_skipped_on_import(statement):
            continue
        with suppress(*([Exception] if isinstance(statement, IMPORTS + DEFINITIONS) else [])):
            require_pure(statement)
            if not any(isinstance(n, ast.Global | ast.Nonlocal) for n in ast.walk(statement)):
                tree, flags = ast.Module([statement], []), __future__.annotations.compiler_flag
                exec(compile(tree, str(path), "exec", flags), names)
    changing = {name for name, value in names.items() if name[:2] != "__" and _has_state(value)}
    for name in changing | footprint_of(body).rebinds:
        names.pop(name, None)
        offered.pop(name, None)  # or the name would resolve to the builtin
    return module


def _has_state(value: object) -> bool:
    if inspect.isfunction(value):
        return _has_state((value.__defaults__, *(value.__kwdefaults__ or {}).values()))
    try:
        hash(value)
    except TypeError:
        return True
    return isinstance(value, Iterator) or hasattr(value, "getstate")
