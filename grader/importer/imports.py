"""Which modules a piece of Python imports, from its syntax alone."""

import ast
import copy
from collections.abc import Iterable, Iterator

Import = ast.Import | ast.ImportFrom
IMPORTS = (ast.Import, ast.ImportFrom)

_IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError"}


def live_nodes(trees: Iterable[ast.AST], optional: bool = True) -> Iterator[ast.AST]:
    """Yields the nodes, skipping code that only a script or a type checker reaches.

    If `optional` is false, also skips any `try` that catches a failed import.
    """
    pending = list(trees)[::-1]
    while pending:
        yield (tree := pending.pop())
        children: Iterable[ast.AST] = ast.iter_child_nodes(tree)
        if isinstance(tree, ast.If) and is_skipped_on_import(tree):
            children = tree.orelse
        elif isinstance(tree, ast.Try) and not optional and any(map(_forgives, tree.handlers)):
            children = tree.finalbody
        pending += list(children)[::-1]


def is_skipped_on_import(statement: ast.If) -> bool:
    """Whether an import skips the body, as with `if __name__ == "__main__":`."""
    match statement.test:
        case ast.Compare(left=left, ops=[ast.Eq()], comparators=[right]):
            return {ast.unparse(left), ast.unparse(right)} == {"__name__", "'__main__'"}
        case ast.Name(id="TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING"):
            return True
    return False


def imported_modules(trees: Iterable[ast.AST], package: str = "") -> Iterator[str]:
    """Yields dotted module names. `from a import b` gives a.b too, since b may be a module."""
    for node in live_nodes(trees):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parents = package.split(".") if package and node.level else []
            base = [*parents[: len(parents) + 1 - node.level], *filter(None, [node.module])]
            yield from [".".join(base)] if base else []
            yield from (".".join([*base, each.name]) for each in node.names if each.name != "*")


def required_imports(trees: Iterable[ast.AST]) -> set[str]:
    """Returns the top-level names of the modules that the code cannot run without."""
    absolute = (
        node
        for node in live_nodes(trees, optional=False)
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level)
    )
    return {module.partition(".")[0] for module in imported_modules(absolute)}


def one_name_each(statement: Import) -> Iterator[tuple[str, Import]]:
    """Each name that the statement binds, or "*", with a statement that binds only that."""
    for alias in statement.names:
        single = copy.copy(statement)
        single.names = [alias]
        yield alias.asname or alias.name.partition(".")[0], single


def _forgives(handler: ast.ExceptHandler) -> bool:
    caught = ast.walk(handler.type) if handler.type else ()
    return any(isinstance(each, ast.Name) and each.id in _IMPORT_ERRORS for each in caught)


def with_plain_imports(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Rewrites `__import__("1-f")`, the way to a module whose name is no identifier, as `import`.

    The result is only for analysis, since such a name is not valid Python there.
    """
    return [ast.fix_missing_locations(new) for each in statements for new in _plain(each)]


def _plain(statement: ast.stmt) -> list[ast.stmt]:
    imports: list[ast.stmt] = []
    match statement:
        case ast.Assign(targets=[ast.Name(id=local)], value=ast.Attribute(value=call, attr=name)):
            if module := _module(call):
                imports = [ast.ImportFrom(module, [ast.alias(name, local)], 0)]
        case ast.Assign(targets=[ast.Name(id=local)], value=call):
            if module := _module(call):
                imports = [ast.Import([ast.alias(module, local)])]
    if imports:
        return [ast.copy_location(imports[0], statement)]

    class Inline(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.AST:
            if not (module := _module(node)):
                return self.generic_visit(node)
            local = f"__import__({module!r})"
            imports.append(ast.copy_location(ast.Import([ast.alias(module, local)]), statement))
            return ast.copy_location(ast.Name(local, ast.Load()), node)

    rewritten: ast.stmt = Inline().visit(statement)
    return [*imports, rewritten]


def _module(node: ast.expr) -> str | None:
    match node:
        case ast.Call(
            func=ast.Name(id="__import__" | "import_module") | ast.Attribute(attr="import_module"),
            args=[ast.Constant(value=str(module))],
            keywords=[],
        ) if module and "." not in module:
            return module
    return None
