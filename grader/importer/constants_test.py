from typing import Any

import pytest

from .conftest import Teacher, lines


def case_of(teacher: Teacher, head: str, examples: str, name: str = "f") -> dict[str, Any]:
    source = f'{head}\ndef {name}(x):\n    """\n{lines(examples)}"""'
    teacher.imports_files(teacher.write("m.py", source))
    return teacher.cases("m.py")[0]


@pytest.mark.parametrize("head", ["XS = [3, 1]", "XS: list[int] = [3, 1]\nUNUSED = 1"])
def test_a_constant_comes_with_the_case(teacher: Teacher, head: str) -> None:
    case = case_of(teacher, f"import math\n{head}", "f(XS) => 3; f([math.floor(2.5)]) => 2")
    assert case["imports"] == ["import math", "XS = [3, 1]"]
    assert [step["code"][0][1][2] for step in case["steps"]] == [
        [["value", [3, 1]]],
        [["list", [["value", 2]]]],
    ]
    assert [part["name"] for part in teacher.assignment["parts"]] == ["f"]


def test_a_constant_that_a_call_may_change_stays_in_python(teacher: Teacher) -> None:
    call, check = case_of(teacher, "XS = [3, 1]", "f(XS); XS => [1, 3]")["steps"]
    assert call["python_only"] and (check["part"], check["needs"]) == ("f", [0])


@pytest.mark.parametrize(
    "head, examples",
    [
        ("N = 3", "N => 3"),
        ("XS = [3]", "len(XS) => 1"),
        ("N = 3\nN += 1", "f(N) => 4"),
        ("N = 3\ndef bump():\n global N\n N += 1", "f(N) => 3"),
        ("XS = []\ndef add(x): XS.append(x)", "add(1); f(XS) => 1"),
        ("N = len('abc')", "f(N) => 3"),
    ],
)
def test_state_and_what_is_tested_are_the_students(
    teacher: Teacher, head: str, examples: str
) -> None:
    assert "imports" not in case_of(teacher, head, examples)


def test_a_file_of_tests_may_have_constants(teacher: Teacher) -> None:
    source = 'from stats import mean\nXS = [1]\ndef test_mean():\n    ">>> mean(XS)\\n1"'
    teacher.imports_files(teacher.write("test_stats.py", source))
    assert teacher.exercises == ["stats"]


def test_the_examples_of_a_private_function_earn_nothing(teacher: Teacher) -> None:
    source = 'def _sq(x):\n    ">>> _sq(2)\\n4"\ndef area(x):\n    ">>> area(3)\\n9"'
    teacher.imports_files(teacher.write("m.py", source))
    assert [part["name"] for part in teacher.assignment["parts"]] == ["area"]
    assert "m.py:2: this example earns nothing, since it tests a private name" in teacher.summary
