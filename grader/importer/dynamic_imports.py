"""Treats `__import__("1-f")`, used for a module whose name is no identifier, as a plain import."""

import ast


def with_plain_imports(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Rewrites dynamic imports. Only for analysis: the module names may not be valid Python."""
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
