"""Reads from the teacher's C++ what the examples cannot show: namespaces and structs' members."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|^[ \t]*\#(?:\\\n|[^\n])*|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|"""
    r"""'(?:\\.[^'\n]*|[^'\\\n])'""",
    re.DOTALL | re.MULTILINE,
)
_NAMESPACE = re.compile(r"(inline\s+)?namespace\b([\w\s:]*)|extern")
_TEMPLATE = re.compile(r"\s*(template\s*<(?:[^<>]|<[^<>]*>)*>)?\s*")
_CLASS = re.compile(r"(struct|class)\s+(\w+)\s*(?:final\s*)?(:(?!:).*)?", re.DOTALL)
_FUNCTION = re.compile(r"[^=(]*?[\s*&>](\w+)\s*[(=]")
_MEMBER = re.compile(r"(.*[\s*&>])(\w+)\s*(\[.*\])?\s*", re.DOTALL)


class Struct(NamedTuple):
    """A struct that only holds public data."""

    members: dict[str, str]  # each one's C++ type, in order
    has_constructor: bool


class CppSource:
    def __init__(self, text: str) -> None:
        self.text = _NOT_CODE.sub(" ", text)
        self.namespaces: dict[str, str] = {}  # by function or class; "" for the global one
        self.structs: dict[str, Struct] = {}
        self._read(self.text, [])

    def _read(self, code: str, path: list[str]) -> None:
        for head, body in _declarations(code):
            if body is not None and (opened := _NAMESPACE.fullmatch(head)):
                names = "" if opened[1] else re.sub(r"inline\s+\w+", "", opened[2] or "")
                self._read(body, path + re.findall(r"\w+", names))
                continue
            template = _TEMPLATE.match(head)
            head = head[template.end() if template else 0:]
            if cls := _CLASS.fullmatch(head):
                if body is not None:
                    self._place(cls[2], path)
                    if cls[1] == "struct" and not cls[3] and (plain := _struct(cls[2], body)):
                        self.structs.setdefault(cls[2], plain)
            elif function := _FUNCTION.match(head):
                self._place(function[1], path)

    def _place(self, name: str, path: list[str]) -> None:
        """Of two namesakes, the outer one is the interface, and the inner one its helper."""
        namespace, known = "::".join(path), self.namespaces.get(name)
        if known is None or known.startswith(f"{namespace}::") or not namespace:
            self.namespaces[name] = namespace


def _declarations(code: str) -> Iterator[tuple[str, str | None]]:
    """Yields each declaration's text up to its `;` or `{`, and what its braces hold."""
    start = opening = depth = 0
    for mark in re.finditer(r"[;{}()]", code):
        depth += (mark[0] in "{(") - (mark[0] in "})")
        if (mark[0], depth) == ("{", 1):
            opening = mark.start()
        elif mark[0] in ";}" and depth == 0:
            if mark[0] == "}":
                yield code[start:opening].strip(), code[opening + 1:mark.start()]
            elif head := code[start:mark.start()].strip():
                yield head, None
            start = mark.end()


def _struct(name: str, body: str) -> Struct | None:
    members: dict[str, str] = {}
    has_constructor = False
    type_ = ""
    for head, _ in _declarations(body):
        head = re.sub(r"^public\s*:\s*", "", head)
        declared = head.partition("=")[0]
        if re.match(rf"((explicit|constexpr)\s+)*{name}\s*\(", head):
            has_constructor = True
            type_ = ""
        elif re.search(r"\boperator\b|^(static|using|typedef|friend)\b", head):
            continue
        elif "(" in declared or re.match(r"(private|protected|struct|class|enum|union)\b", head):
            return None
        else:
            for position, piece in enumerate(split_at_commas(head)):
                piece = piece.partition("=")[0].strip()
                if position == 0 and (member := _MEMBER.fullmatch(piece)):
                    type_ = member[1].strip()
                    members[member[2]] = type_ + (member[3] or "")
                elif type_ and piece.isidentifier():
                    members[piece] = type_.rstrip("*& ")
    return Struct(members, has_constructor) if members else None


def split_at_commas(text: str) -> list[str]:
    """Splits at the commas that are outside all brackets."""
    pieces, depth = [""], 0
    for letter in text:
        depth += (letter in "<([{") - (letter in ">)]}")
        if letter == "," and depth == 0:
            pieces.append("")
        else:
            pieces[-1] += letter
    return pieces
