"""The subset of Python that may run at import: code with the same result on any day and machine.

The lists keep the output deterministic and prevent accidents. They are not a defence against a
hostile text, since the text is the teacher's own.
"""

import ast
import builtins
import importlib
import inspect
import random
import re
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from .pure_helpers import load_stateless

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
            # A shared random generator would keep state between a helper's calls.
            only_the_class = ModuleType("random")
            vars(only_the_class)["Random"] = SeededRandom
            return load_stateless(helpers[name], pure_builtins({}, only_the_class), require_pure)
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
