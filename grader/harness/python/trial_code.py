"""Removes the top-level code with which students try out their functions, like a C++ main()."""

import ast
from collections.abc import Collection, Mapping

from .rewriting import last_name, nodes_of

_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_ADDING = "add", "append", "extend", "insert", "setdefault", "update"


def without_trials(module: ast.Module, used: Collection[str] | None) -> ast.Module:
    """Removes the statements after the first definition that only print, or feed one that does.

    Prompts and asserts count too. `used` are the names that others may read; None means any.
    """
    definitions = {each.name: each for each in module.body if isinstance(each, _DEFINITIONS)}
    start = next((at for at, each in enumerate(module.body) if isinstance(each, _DEFINITIONS)), 0)
    if not definitions or all(isinstance(each, _DEFINITIONS) for each in module.body[start:]):
        return module
    imports = [each for each in module.body if isinstance(each, ast.Import)]
    needed = {*definitions, *(used or ())}
    needed |= {name.asname or name.name for each in imports for name in each.names}
    for name, definition in definitions.items():
        needed |= set() if name == "main" else _globals(definition)
    for each in module.body:
        match each:
            case ast.Assign([ast.Name(alias)], ast.Name(name)) if name in needed:
                needed.add(alias)
    setting_up = _setting_up(definitions, {"main", *(used or ())})
    shown: set[str] = set()
    kept: list[ast.stmt] = []
    for statement in reversed(module.body[start:]):
        names = {node.id for node in nodes_of(statement) if type(node) is ast.Name}
        if isinstance(statement, _DEFINITIONS):
            kept.append(statement)
        elif not names & setting_up and (
                _only_talks(statement, definitions, needed)
                or used is not None and _is_for_show(statement, shown - needed, needed)):
            shown |= names
        else:
            kept.append(statement)
            needed |= names
    return ast.Module(module.body[:start] + kept[::-1], [])


def _setting_up(definitions: Mapping[str, ast.stmt], tested: set[str]) -> set[str]:
    """Returns the helpers that change a global, directly or through another helper."""
    helpers = {name: each for name, each in definitions.items() if name not in tested}
    found = {name for name, each in helpers.items() if _written(each) & _globals(each)}
    while more := {name for name in helpers.keys() - found if _globals(helpers[name]) & found}:
        found |= more
    return found


def _written(tree: ast.AST) -> set[str]:
    """Returns the names that the code assigns to, assigns into, or adds items to."""
    names = set()
    for node in nodes_of(tree):
        is_stored = type(getattr(node, "ctx", None)) is ast.Store
        if is_stored or type(node) is ast.Attribute and node.attr in _ADDING:
            while isinstance(node, (ast.Attribute, ast.Subscript)):
                node = node.value
            names |= {node.id} if isinstance(node, ast.Name) else set()
    return names


def _only_talks(statement: ast.stmt, definitions: Mapping[str, ast.stmt], needed: set[str]) -> bool:
    match statement:
        case ast.Assert() | ast.Expr(ast.Call(ast.Name("print"))):
            return True
        case ast.Expr(ast.Call(ast.Name("main"), [])) if "main" in definitions:
            main = definitions["main"]
            return _talks(main) and not _changed(main) & _globals(main) & needed
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name(called))):
            return name == called and name in definitions  # `f = f(...)` would replace f.
    return False


def _is_for_show(statement: ast.stmt, only_shown: set[str], needed: set[str]) -> bool:
    match statement:
        case ast.Assign([ast.Name(name)]) | ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
            return name in only_shown
        case ast.While(ast.Constant(), [ast.Pass()]):
            return True
        case ast.For() | ast.While():
            return _talks(statement) and not _changed(statement) & needed
    return False


def _talks(tree: ast.AST) -> bool:
    calls = (node for node in nodes_of(tree) if type(node) is ast.Call)
    return any(last_name(call.func) in ("print", "input") for call in calls)


def _changed(tree: ast.AST) -> set[str]:
    """Returns the names that the code assigns to, or whose items or attributes it uses."""
    nodes = nodes_of(tree)
    targets = [node.value for node in nodes if type(node) in (ast.Attribute, ast.Subscript)]
    targets += [node for node in nodes if type(getattr(node, "ctx", None)) is ast.Store]
    return {node.id for node in targets if type(node) is ast.Name}


def _globals(definition: ast.AST) -> set[str]:
    """Returns the global names that a definition uses, or all its names if scopes nest."""
    nodes = nodes_of(definition)
    names = [node for node in nodes if type(node) is ast.Name]
    own = {node.arg for node in nodes if type(node) is ast.arg}
    own |= {name.id for name in names if type(name.ctx) is ast.Store}
    own -= {name for node in nodes if type(node) is ast.Global for name in node.names}
    is_nested = sum(isinstance(node, (*_DEFINITIONS, ast.Lambda)) for node in nodes) > 1
    return {name.id for name in names if is_nested or name.id not in own}
