"""Translates Python source directly to the trees of docs/reference/formats.md.

The importer cannot be used for this, because it would fold these examples into constants.
"""

import ast
import math

BUILTINS = """print len str repr int float bool sorted reversed list tuple set dict sum min max abs
round range zip enumerate iter next all any isinstance count islice""".split()

SYMBOLS = {
    "USub": "-", "UAdd": "+", "Not": "not", "Add": "+", "Sub": "-", "Mult": "*", "Div": "/",
    "FloorDiv": "//", "Mod": "%", "Pow": "**", "BitAnd": "&", "BitXor": "^", "BitOr": "|",
    "Eq": "==", "NotEq": "!=", "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">=", "In": "in",
    "NotIn": "not in", "Is": "is", "IsNot": "is not", "And": "and", "Or": "or",
}  # fmt: skip

COMPREHENSIONS = {ast.ListComp: "list", ast.SetComp: "set", ast.GeneratorExp: "generator"}


def constant(value: object) -> object:
    if isinstance(value, float) and not math.isfinite(value):
        return {"float": repr(value)}
    if isinstance(value, str) and any("\udc80" <= character <= "\udcff" for character in value):
        return {"bytes": value.encode(errors="surrogateescape").hex()}
    return value


def tree(node: object) -> object:
    match node:
        case None:
            return None
        case list():
            return [tree(item) for item in node]
        case ast.Expr(value):
            return ["show", tree(value)]
        case ast.Assign(targets, value):
            return ["assign", tree(targets), tree(value)]
        case ast.AugAssign(target, op, value):
            return ["augment", tree(target), tree(op), tree(value)]
        case ast.For(target, iterable, body):
            return ["for", tree(target), tree(iterable), tree(body)]
        case ast.If(condition, then, otherwise):
            return ["if", tree(condition), tree(then), tree(otherwise)]
        case ast.Break() | ast.Continue():
            return [type(node).__name__.lower()]
        case ast.Constant(value):
            return ["value", constant(value)]
        case ast.Name(name):
            return ["builtin" if name in BUILTINS else "name", name]
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return [type(node).__name__.lower(), tree(items)]
        case ast.Dict(keys, values):
            return ["dict", [[tree(key), tree(value)] for key, value in zip(keys, values)]]
        case ast.Call(function, args, keywords):
            arguments = [tree(args), {word.arg: tree(word.value) for word in keywords}]
            if isinstance(function, ast.Attribute):
                return ["method", tree(function.value), function.attr, *arguments]
            return ["call", tree(function), *arguments]
        case ast.Attribute(owner, name):
            return ["attr", tree(owner), name]
        case ast.Subscript(owner, ast.Slice(start, stop, step)):
            return ["slice", tree(owner), tree(start), tree(stop), tree(step)]
        case ast.Subscript(owner, key):
            return ["index", tree(owner), tree(key)]
        case ast.UnaryOp(op, operand):
            return ["unary", tree(op), tree(operand)]
        case ast.BinOp(left, op, right):
            return ["binary", tree(op), tree(left), tree(right)]
        case ast.Compare(first, ops, others):
            return ["compare", tree(first), [tree(list(link)) for link in zip(ops, others)]]
        case ast.BoolOp(op, operands):
            return [tree(op), tree(operands)]
        case ast.IfExp(condition, then, otherwise):
            return ["choose", tree(condition), tree(then), tree(otherwise)]
        case ast.ListComp(item, loops) | ast.SetComp(item, loops) | ast.GeneratorExp(item, loops):
            return ["comprehension", COMPREHENSIONS[type(node)], tree(item), tree(loops)]
        case ast.DictComp(key, value, clauses):
            return ["comprehension", "dict", ["tuple", tree([key, value])], tree(clauses)]
        case ast.comprehension(target, iterable, conditions):
            return [tree(target), tree(iterable), tree(conditions)]
    return SYMBOLS[type(node).__name__]
