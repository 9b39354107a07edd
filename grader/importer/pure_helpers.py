"""Loads a helper module for folding, keeping only what cannot hold state between calls.

A step that uses a dropped name fails with a NameError, and so stays Python-only.
"""

import __future__

import ast
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from .footprint import DEFINITIONS, footprint_of
from .imports import IMPORTS, is_skipped_on_import
from .outline import Outline


def load_stateless(
    path: Path, builtins: dict[str, object], screen: Callable[[ast.AST], None]
) -> ModuleType:
    """Raises if a statement other than an import or a definition fails, or fails `screen`."""
    module = ModuleType(path.stem)
    names = vars(module)
    names["__builtins__"] = builtins
    body = Outline.of(path).tree.body
    for statement in body:
        if isinstance(statement, ast.If) and is_skipped_on_import(statement):
            continue
        with suppress(*([Exception] if isinstance(statement, IMPORTS + DEFINITIONS) else [])):
            screen(statement)
            if not any(isinstance(n, ast.Global | ast.Nonlocal) for n in ast.walk(statement)):
                tree, flags = ast.Module([statement], []), __future__.annotations.compiler_flag
                exec(compile(tree, str(path), "exec", flags), names)
    changing = {name for name, value in names.items() if name[:2] != "__" and _has_state(value)}
    for name in changing | footprint_of(body).rebinds:
        names.pop(name, None)
        builtins.pop(name, None)  # or the name would resolve to the builtin
    return module


def _has_state(value: object) -> bool:
    if inspect.isfunction(value):
        return _has_state((value.__defaults__, *(value.__kwdefaults__ or {}).values()))
    try:
        hash(value)
    except TypeError:
        return True
    return isinstance(value, Iterator) or hasattr(value, "getstate")
