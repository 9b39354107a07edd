"""The builtins, methods and operators that the judge evaluates, and names that are reserved."""

import ast
import sys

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

CPP_KEYWORDS = frozenset(
    """alignas alignof and_eq asm auto bitand bitor bool case catch char compl concept const
    consteval constexpr constinit decltype default delete do double enum explicit export extern
    false float friend goto inline int long mutable namespace new noexcept not_eq nullptr operator
    or_eq private protected public register requires short signed sizeof static struct switch
    template this throw true typedef typeid typename union unsigned using virtual void volatile
    xor xor_eq""".split()
)

_THIRD_PARTY = frozenset(
    """IPython PIL bs4 cv2 easyinput hypothesis jutge matplotlib networkx numpy pandas pygame pylab
    pytest requests scipy seaborn sklearn sympy tensorflow torch yaml yogi""".split()
)


def is_library(module: str) -> bool:
    """Whether the name is that of a standard or a well-known third-party library."""
    package = module.partition(".")[0]
    return package in sys.stdlib_module_names or package in _THIRD_PARTY
