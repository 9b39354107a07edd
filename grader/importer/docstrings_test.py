import doctest
import types
from pathlib import Path

import pytest

from .conftest import Teacher

EVERY_KIND = r'''
"""\
>>> zeta(0)
0
"""
import functools, sys

def zeta(n):
    "Lost.\n>>> zeta(1)\n1"

def zeta(n):
    """Escapes move no line:\n\n\n
    >>> zeta(2), '\\n'
    (2, '\\n')
    >>> zeta(\
3)
    3
    """
    def nested():
        ">>> zeta(4)"

@functools.cache
def cached():
    r"""
    >>> print(cached(), 'a\nb')
    None a
    b
    """

def wrapped():
    (">>> zeta(5)\n"
     "5\n"
     ">>> zeta(6)\n6")
wrapped = functools.cache(wrapped)

def deleted():
    ">>> zeta(7)"
del deleted

def replaced():
    ">>> zeta(8)"
replaced = 3

class Box:
    ">>> zeta(9)\n9"
    class Lid:
        def open(self):
            ">>> zeta(10)\n10"
    @property
    def size(self):
        ">>> zeta(11)\n11"
    @size.setter
    def size(self, value):
        ">>> zeta(12)"
    @staticmethod
    def make():
        ">>> zeta(13)\n13"
    def __private(self):
        ">>> zeta(14)\n14"
    async def __aenter__(self):
        ">>> zeta(15)\n15"

try:
    if sys:
        def guarded():
            ">>> zeta(16)\n16"
finally:
    pass

MORE = ">>> zeta(19)\n19"
__test__ = {"extra": ">>> zeta(17)\n17", "more": MORE}

if __name__ == "__main__":
    def script():
        ">>> zeta(18)"
'''


def test_the_cases_are_those_that_doctest_finds(teacher: Teacher) -> None:
    teacher.imports_files(teacher.write("m.py", EVERY_KIND))
    module = types.ModuleType("m")
    exec(EVERY_KIND, vars(module))
    expected = [
        (test.name, [(example.source.rstrip(), example.want) for example in test.examples])
        for test in doctest.DocTestFinder().find(module, "m", module=False, globs={})
        if test.examples
    ]
    cases = teacher.cases("m.py")
    found = [(c["name"], [(s["source"], s["want"]) for s in c["steps"]]) for c in cases]
    assert found == expected and len(found) == 13
    assert all(case["docstring"] and case["modules"] == ["m"] for case in cases)
    written = Path("m.py").read_text().split("\n")
    for step in (step for case in cases for step in case["steps"]):
        assert f">>> {step['source'][:7].rstrip('3)')}" in written[step["line"] - 1]


def test_the_file_is_neither_run_nor_given(teacher: Teacher) -> None:
    source = 'open("ran", "w")\ndef f():\n    """\n    >>> f("m.py")\n    1\n    """\n'
    teacher.imports_files(teacher.write("m.py", source))
    assert not Path("ran").exists() and teacher.given == []


def test_only_the_imports_that_a_docstring_uses_are_kept(teacher: Teacher) -> None:
    source = '''
        import os, math as maths
        from itertools import chain, count
        import numpy

        def sum(a, b):
            """
            >>> sum(maths.pi, count())
            1
            """
    '''
    teacher.imports_files(teacher.write("m.py", source))
    [case] = teacher.cases("m.py")
    assert case["imports"] == ["import math as maths", "from itertools import count"]
    assert teacher.interface == ["sum(a: float, b: iter[int]) -> int"]
    assert teacher.assignment["exercises"][0]["libraries"] == ["numpy"]


@pytest.mark.parametrize(
    "definition, example, declared",
    [
        ("f(xs: list[str]) -> list[int]", "f([])\n[]", "f(xs: list[str]) -> list[int]"),
        ("f(x: float) -> float", "f(2)\n4.0", "f(x: float) -> float"),
        ("f(x: float) -> float", "f(2)\n2", "f(x: int) -> int"),
        ("f(d: 'Dict[str, int]') -> int | None", "f({})", "f(d: dict[str, int]) -> optional[int]"),
        ("f(a, b=0, *, c=1)", "f(c=3, b=2, a='x')\n1", "f(a: str, b: int, c: int) -> int"),
        ("f() -> R", "f()\n{'a': 1}", "f() -> dict[str, int]"),
        ("F(n)", "x = F(1)\n>>> x\n1", "F(n: int) -> int"),
        (
            "f(n: int) -> int",
            "f(1)\n1\n>>> f(0.5)\nTraceback (most recent call last):\nValueError: whole",
            "f(n: int) -> int",
        ),
    ],
)
def test_signatures_are_evidence(
    teacher: Teacher, definition: str, example: str, declared: str
) -> None:
    source = f'class R(TypedDict): pass\ndef {definition}:\n """\n>>> {example}\n"""'
    teacher.imports_files(teacher.write("m.py", source))
    assert teacher.interface == [declared]


SMALL = 'def f(s):\n    """\n    >>> f("núvol €")\n    1\n    """\n'


@pytest.mark.parametrize(
    "cookie, encoding",
    [("iso-8859-15", "iso-8859-15"), ("utf-8", "cp1252"), ("latin-1", "utf-16"), ("no", "utf-8")],
)
def test_a_coding_line_is_followed_where_it_can_be_right(
    teacher: Teacher, cookie: str, encoding: str
) -> None:
    Path("m.py").write_bytes(f"# coding: {cookie}\r\n{SMALL}".encode(encoding))
    teacher.imports_files("m.py")
    assert [(s["line"], s["source"]) for s in teacher.steps("m.py")] == [(4, 'f("núvol €")')]


def test_a_python_file_is_known_in_capitals_too(teacher: Teacher) -> None:
    teacher.imports_files(teacher.write("m.PY", SMALL))
    assert teacher.cases("m.PY")[0]["docstring"]


def test_the_module_may_be_named_otherwise(teacher: Teacher) -> None:
    teacher.imports_files(teacher.write("solution.en.py", SMALL), "--module", "words")
    assert teacher.exercises == ["words"]
    assert teacher.cases("solution.en.py")[0]["name"] == "words.f"


def test_a_file_of_tests_is_not_the_module(teacher: Teacher) -> None:
    teacher.write("stats.py", "def mean(xs): return 1")
    source = 'from stats import *\ndef test_mean():\n    ">>> mean([1])\\n1"'
    teacher.imports_files(teacher.write("test_stats.py", source))
    [case] = teacher.cases("test_stats.py")
    assert case["imports"] == ["from stats import *"] and "docstring" not in case
    assert teacher.exercises == ["stats"] and teacher.given == []


@pytest.mark.parametrize("example, part", [("self_test()", "self_test"), ("1 + 1\\n2", "m")])
def test_examples_that_show_no_result_still_make_an_assignment(
    teacher: Teacher, example: str, part: str
) -> None:
    teacher.imports_files(teacher.write("m.py", f'def self_test():\n    ">>> {example}"'))
    assert [(step["part"], step["check"]) for step in teacher.steps("m.py")] == [(part, True)]
    assert "m.py:2: warning: no example shows a result" in teacher.errors


@pytest.mark.parametrize(
    "source, message",
    [
        ("x = 1\ndef f(:\n", "m.py:2: not valid Python 3."),
        ("def f(): pass", "m.py:1: no examples"),
        ('\n\ndef f():\n    """\n    >>> f(1 1)\n    """', "m.py:5: the example is not valid"),
    ],
)
def test_bad_files_are_located(teacher: Teacher, source: str, message: str) -> None:
    Path("m.py").write_text(source)
    assert teacher.run("m.py") == 2 and teacher.errors.startswith(message)
