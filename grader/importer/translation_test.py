from pathlib import Path

import pytest

from .conftest import Teacher, lines

CALL = [["show", ["call", ["student", "stats", "mean"], [["value", 1]], {}]]]


@pytest.mark.parametrize(
    "statement, callee",
    [
        ("import stats", "stats.mean"),
        ("import stats as s", "s.mean"),
        ("from stats import mean as average", "average"),
        ("from stats import *", "mean"),
    ],
)
def test_every_kind_of_import_resolves(teacher: Teacher, statement: str, callee: str) -> None:
    steps = teacher.imports(f">>> {statement}\n>>> {callee}(1)\n1", module=None)
    assert [step["code"] for step in steps] == [[], CALL]


def test_a_free_name_needs_a_clue_to_its_module(teacher: Teacher) -> None:
    message = teacher.fails("Save it in a.py or b.py.\n\n>>> mean(1)\n1")
    assert message.startswith('t.txt:3: "mean" is never imported') and "--module" in message


def test_the_prose_is_a_clue(teacher: Teacher) -> None:
    assert teacher.imports("Use stats.py.\n\n>>> mean(1)\n1", module=None)[0]["code"] == CALL
    assert "the only source that t.txt names" in teacher.summary


def test_the_reference_is_a_better_clue(teacher: Teacher) -> None:
    teacher.write("solution/stats.cpp", "")
    steps = teacher.imports("See a.py.\n\n>>> mean(1)\n1", "--reference", "solution", module=None)
    assert steps[0]["code"] == CALL
    assert teacher.assignment["reference"] == "../solution"


def test_an_unrelated_file_of_the_reference_need_not_be_text(teacher: Teacher) -> None:
    teacher.write("solution/stats.cpp", "")
    Path("solution/other.cpp").write_bytes("// 、".encode("shift_jis"))
    steps = teacher.imports(">>> mean(1)\n1", "--reference", "solution", module="stats")
    assert steps[0]["code"] == CALL


@pytest.mark.filterwarnings("always")
def test_an_output_that_is_almost_python_gets_no_warning(
    teacher: Teacher, recwarn: pytest.WarningsRecorder
) -> None:
    teacher.imports(">>> print(f(1))\n1if")
    assert not [each for each in recwarn if "literal" in str(each.message)]


def test_a_declaration_takes_a_name_from_the_builtins(teacher: Teacher) -> None:
    [step] = teacher.imports(">>> sum(1, 2)\n3", "--declare", "sum(a: int, b: int) -> int")
    assert step["part"] == "sum"


def test_an_undefined_variable_is_an_error(teacher: Teacher) -> None:
    assert teacher.fails(">>> from m import f\n>>> f(xs)\n1").startswith('t.txt:2: "xs" is not')


def test_the_whole_tree_is_translated(teacher: Teacher) -> None:
    steps = teacher.imports(
        """
        >>> d = {k: [v] for k, v in zip('ab', range(2)) if v >= 0}
        >>> a, (b, c) = d['a'][0], (-f(1), not f(2))
        >>> d['b'][:1] = [a if b and c else 2 ** a]
        >>> for k in sorted(d, key=len, reverse=True):
        ...     a += f(len(k))
        ...     if a in {1, b}:
        ...         break
        >>> print(a, {a: b}, sep='')
        1{1: 2}
        """
    )
    assert all("code" in step for step in steps)


@pytest.mark.parametrize(
    "setup, argument, value",
    [
        ("import os, math", "math.pi", 3.141592653589793),
        ("pass", "1 << 4", 16),
        ("from math import *", "sqrt(16)", 4.0),
        ("n = 3", "f'{n:02}'", "03"),
        ("square = lambda x: x * x", "[square(i) for i in range(3)]", [0, 1, 4]),
        ("pass", "float('-inf')", {"float": "-inf"}),
        ("import random", "random.Random(1).randint(7, 7)", 7),
        ("import datetime", "datetime.date(2024, 3, 1).weekday()", 4),
        ("pass", "'%d!' % 3", "3!"),
    ],
)
def test_what_the_tree_lacks_is_folded(
    teacher: Teacher, setup: str, argument: str, value: object
) -> None:
    step = teacher.imports(f">>> {setup}\n>>> g({argument})\n1")[1]
    assert step["code"][0][1][2] == [["value", value]]


def test_a_statement_is_folded_to_its_changes(teacher: Teacher) -> None:
    steps = teacher.imports(">>> d = {'a': 1}\n>>> d.update(b=2)\n>>> g(d)\n1")
    new_value = ["value", {"dict": [["a", 1], ["b", 2]]}]
    assert steps[1]["code"] == [["assign", [["name", "d"]], new_value]]


@pytest.mark.parametrize(
    "setup, argument",
    [
        ("import random", "random.random()"),
        ("import time", "time.time()"),
        ("import datetime", "datetime.date.today().day"),
        ("pass", "open('made', 'w').write('x')"),
        ("import itertools", "itertools.cycle([1])"),
        ("import itertools", "sum(itertools.repeat(1))"),
        ("import math", "math.sqrt(g(1))"),
        ("pass", "2 ** 3 + 100000000000000000000000 + g(1)"),
        ("xs = [1.5]; g(xs); import math", "math.fsum(xs)"),
        ("d = {}", "d.setdefault(1, 2)"),
    ],
)
def test_the_rest_is_left_to_python(teacher: Teacher, setup: str, argument: str) -> None:
    step = teacher.imports(f">>> {setup}\n>>> h({argument})\n1")[1]
    assert step["check"] and step["python_only"] and "code" not in step
    assert f"t.txt:2: this check {step['python_only']}" in teacher.summary


def test_a_result_beyond_64_bits_is_left_to_python(teacher: Teacher) -> None:
    steps = teacher.imports(f">>> g(63)\n{2**63}\n>>> g(64)\n[{2**64}]")
    assert ["python_only" in step for step in steps] == [False, True]


def test_a_loop_variable_is_never_folded(teacher: Teacher) -> None:
    steps = teacher.imports(">>> i = 5\n>>> [g(f'{i}') for i in range(2)]\n[1, 2]")
    assert "python_only" in steps[1]


def test_a_graph_is_rebuilt_after_each_change(teacher: Teacher) -> None:
    steps = teacher.imports(
        """
        >>> import networkx as nx
        >>> roads = nx.DiGraph()
        >>> roads.add_edge('a', 'b')
        >>> exits(roads, 'a')
        1
        >>> roads.add_node('c')
        >>> [exits(roads, town) for town in roads.nodes]
        [1, 0, 0]
        >>> roads.number_of_nodes()
        3
        >>> exits(roads, 'c')
        0
        """
    )
    arguments = [["value", ["a", "b", "c"]], ["value", [{"tuple": ["a", "b"]}]]]
    assert steps[4]["code"][0][2] == ["call", ["given", "DiGraph"], arguments, {}]
    assert [index for index, step in enumerate(steps) if "python_only" in step] == [6]
    assert teacher.interface == ["exits(roads: DiGraph, town: str) -> int"]
    assert teacher.assignment["exercises"][0]["given"] == [
        {
            "header": "digraph.hpp",
            "interface": ["DiGraph.__init__(nodes: list[str], edges: list[tuple[str, str]])"],
        }
    ]


def test_a_graph_with_weights_is_left_to_python(teacher: Teacher) -> None:
    steps = teacher.imports(
        """
        >>> import networkx as nx
        >>> roads = nx.DiGraph()
        >>> roads.add_edge('a', 'b', weight=2)
        >>> exits(roads, 'a')
        1
        """
    )
    assert "python_only" in steps[3]


def test_a_builtins_name_is_the_students_where_the_builtin_would_fail(teacher: Teacher) -> None:
    steps = teacher.imports(lines("sum((3, 4), (7, 2)) => (10, 6); abs(-1) => 1"))
    assert [step.get("part") for step in steps] == ["sum", None]
