"""Finds the student's functions that are named like builtins, when only the examples show it."""

import ast

from .folding import Folder
from .footprint import footprint_of
from .inout import matches
from .model import Text
from .pure import BUILTINS


def shadowed_builtins(text: Text) -> set[str]:
    """Returns the builtins' names whose first call on constants expects a different result."""
    verdicts = dict.fromkeys(footprint_of(text.syntax).binds, False)
    for step in text.steps:
        match step.syntax:
            case [ast.Expr(value=ast.Call(func=ast.Name(id=name)))] if step.want:
                is_plain = name in BUILTINS and footprint_of(step.syntax).reads == {name}
                if is_plain and name not in verdicts:
                    with Folder(Text(text.path, text.name, [step])) as folder:
                        effect = folder.effect(step)
                    verdicts[name] = not (effect and matches(step, effect.printed))
    return {name for name, is_shadowed in verdicts.items() if is_shadowed}
