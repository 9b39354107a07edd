"""What the judge's evaluator knows, as docs/formats.md lists it."""

import ast

BUILTINS = frozenset(
    """print len str repr int float bool sorted reversed list tuple set dict sum min max abs round
    range zip enumerate iter next all any isinstance itertools.count itertools.islice""".split()
)

KEYWORDS = {
    "print": {"sep", "end"},
    "sorted": {"key", "reverse"},
    "sort": {"key", "reverse"},
    "min": {"key", "default"},
    "max": {"key", "default"},
    "sum": {"start"},
    "enumerate": {"start"},
    "count": {"start"},
}

METHODS = {
    "list": set("append extend insert pop remove reverse sort index count copy clear".split()),
    "dict": set("keys values items get pop copy".split()),
    "set": set("add remove discard copy".split()),
    "str": set("join split strip startswith endswith count".split()),
    "tuple": set("index count".split()),
}
ANY_METHOD = {name for names in METHODS.values() for name in names}
DICT_VIEWS = ("keys", "values", "items")
CHANGING_METHODS = set("append extend insert pop remove reverse sort clear add discard".split())

OPERATORS: dict[type[ast.AST], str] = {
    ast.USub: "-",
    ast.UAdd: "+",
    ast.Not: "not",
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.BitAnd: "&",
    ast.BitXor: "^",
    ast.BitOr: "|",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.And: "and",
    ast.Or: "or",
}

OPERATOR_METHODS = {
    "+": "__add__",
    "-": "__sub__",
    "*": "__mul__",
    "/": "__truediv__",
    "%": "__mod__",
    "==": "__eq__",
    "!=": "__ne__",
    "<": "__lt__",
    "<=": "__le__",
    ">": "__gt__",
    ">=": "__ge__",
}
