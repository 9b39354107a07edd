"""Finds how a step uses state outside the text's variables: files, and the state of modules."""

import ast
import re
from collections.abc import Iterable, Iterator

from .footprint import called_name, footprint_of, roots
from .model import Contact, Step
from .modules import Origin
from .scope import Imported, Scope

_FILE_LIBRARIES = re.compile(r"open|(io\.open|os|pathlib|glob|filecmp|shutil|tempfile)(\..*)?")
_READING_METHODS = {"read_text", "read_bytes", "exists", "open"}
_WRITING_CALLS = re.compile(r"write_(text|bytes)|touch|mkdir|makedirs|mkstemp|NamedTemporaryFile")
_SETTING_CALLS = re.compile(r"os\.(chdir|putenv)|locale\.setlocale|setattr")


def contact_of(step: Step, scope: Scope) -> Contact:
    if step.only_defines:
        return Contact()
    nodes = [node for tree in step.trees for node in ast.walk(tree)]
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    libraries = {str(found) for node in nodes if (found := _library(node, scope)) and found.name}
    written = list(filter(None, map(file_written, calls)))
    uses_files = any(map(_FILE_LIBRARIES.fullmatch, libraries))
    return Contact(
        words=_words(step.trees),
        written=_words(written) | step.footprint.binds if written else None,
        reads_files=uses_files or any(called_name(call) in _READING_METHODS for call in calls),
        patches=any(_patches(node, scope) for node in nodes) or _sets_up(step, scope),
        calls_helper=_is_helper_call(step, scope),
        asks_helper=any(_helper_state(step.syntax, scope)),
        seeds="random.seed" in libraries,
        draws=any(name.startswith("random.") for name in libraries - {"random.seed"}),
    )


def file_written(node: ast.AST) -> ast.AST | None:
    """If `node` is a call that writes a file, returns the expression that names the file."""
    if not isinstance(node, ast.Call) or not _writes(node):
        return None
    return node.args[0] if isinstance(node.func, ast.Name) and node.args else node.func


def _library(node: ast.AST, scope: Scope) -> Imported | None:
    found = scope.resolve(node)
    return found if found and found.origin is Origin.LIBRARY else None


def _words(trees: Iterable[ast.AST]) -> set[str]:
    """Returns the variables and strings in the code. Steps that share one may share a file."""
    nodes = [node for tree in trees for node in ast.walk(tree)]
    callees = [node.func for node in nodes if isinstance(node, ast.Call)]
    names = {node.id for node in nodes if isinstance(node, ast.Name) and node not in callees}
    constants = (node.value for node in nodes if isinstance(node, ast.Constant))
    return names | {repr(value) for value in constants if isinstance(value, str)}


def _writes(call: ast.Call) -> bool:
    if called_name(call) != "open":
        return _WRITING_CALLS.fullmatch(called_name(call)) is not None
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    modes = [str(each.value) for each in arguments if isinstance(each, ast.Constant)]
    return any(re.fullmatch(r"[wax][bt+]*|r[bt]?\+[bt]?", mode) for mode in modes)


def _patches(node: ast.AST, scope: Scope) -> bool:
    """Whether the node assigns into a library, as `sys.stdin = ...` does."""
    is_store = isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store)
    if not is_store or ast.unparse(node).startswith("sys.path"):
        return False
    return any(_library(ast.Name(name), scope) for name in roots(node))


def _sets_up(step: Step, scope: Scope) -> bool:
    if not (call := step.call):
        return False
    reads = footprint_of(call.args[:1]).reads
    is_of_variable = called_name(call) == "setattr" and any(map(scope.is_variable, reads))
    is_setting = _SETTING_CALLS.fullmatch(str(_library(call.func, scope)))
    starts_mock = called_name(call) == "start" and re.search("patch|mock", step.source)
    return bool(is_setting and not is_of_variable or starts_mock)


def _is_helper_call(step: Step, scope: Scope) -> bool:
    match step.syntax:
        case [ast.Expr(value=ast.Call(func=function))]:
            return step.is_effect and scope.is_of_helper(function)
    return False


def _helper_state(trees: Iterable[ast.AST], scope: Scope) -> Iterator[ast.AST]:
    """Yields the uses of a helper module's data, and calls to its functions with no arguments."""
    for tree in trees:
        if isinstance(tree, ast.Call) and scope.is_of_helper(tree.func):
            if not tree.args and not tree.keywords and not called_name(tree)[0].isupper():
                yield tree
            yield from _helper_state(tree.args, scope)
        elif scope.is_of_helper(tree):
            yield tree
        else:
            yield from _helper_state(ast.iter_child_nodes(tree), scope)
