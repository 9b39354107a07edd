import pytest

from .conftest import Teacher, lines


@pytest.mark.parametrize(
    "examples, interface",
    [
        ("f(1) => 2; f(1.5) => 2.5", ["f(a: float) -> float"]),
        ("f(None) => 'a'; f(1)", ["f(a: optional[int]) -> optional[str]"]),
        ("f([]) => {}; f([(1, 'a')]) => {1: [0.5]}",
         ["f(a: list[tuple[int, str]]) -> dict[int, list[float]]"]),
        ("f(range(3)) == {1} => True", ["f(a: list[int]) -> set[int]"]),
        ("f(1) => 1; f(2) => two", ["f(a: int) -> Any"]),
        ("f(1) => []", ["f(a: int) -> list[Any]"]),
        ("f(1) => Hello there", ["f(a: int) -> None"]),
        ("print(f(1)) => Hello there", ["f(a: int) -> str"]),
        ("abs(f(1) - 0.5) < 1e-9 => True", ["f(a: int) -> float"]),
        ("b = f(); len(b) => 2; print(b[0]) => (1, 'a')", ["f() -> list[tuple[int, str]]"]),
        ("d = f(); d['k'] => 2", ["f() -> dict[str, int]"]),
        ("a, b = f(); a => 1; b => 'x'", ["f() -> tuple[int, str]"]),
        ("it = f(); next(it) => 1", ["f() -> iter[int]"]),
        ("g(f()) => 1; g(['a']) => 1", ["f() -> list[str]", "g(a: list[str]) -> int"]),
        ("f('ab') => 1; f([]) => 0; f([2]) => 1; f(x for x in [1]) => 1",
         ["f(a: str) -> int", "f(a: list[int]) -> int", "f(a: iter[int]) -> int"]),
        ("f(1, by=2) => 3", ["f(a: int, by: int) -> int"]),
        ("F(3) => 2", ["F(a: int) -> int"]),
    ],
)
def test_types(teacher: Teacher, examples: str, interface: list[str]) -> None:
    teacher.imports(lines(examples))
    assert teacher.interface == interface


@pytest.mark.parametrize(
    "examples, is_inout",
    [
        ("xs = [2, 1]; f(xs); xs => [1, 2]", True),
        ("xs = []; f(xs) => 1; xs => [1]", True),
        ("xs = [2, 1]; f(xs) => 1; xs => [2, 1]", False),
        ("xs = [2, 1]; f(xs) => 1; f(xs) => 2", True),
        ("xs = g(); xs[0] => 1; ys = xs[:]; n = f(xs); xs == ys[1:] => True", True),
        ("xs = g(); xs[0] => 1; ys = xs[:]; n = f(xs); xs == ys => True", False),
        ("xs = g(); xs[0] => 1; n = f(xs); xs[0] => 2", True),
        ("xs = [1]; ys = f(xs); ys == xs => True", False),
    ],
)
def test_inout(teacher: Teacher, examples: str, is_inout: bool) -> None:
    teacher.imports(lines(examples))
    assert teacher.interface[-1].startswith(f"f(xs: {'inout ' * is_inout}list[int])")


def test_operations_on_an_object_are_its_members(teacher: Teacher) -> None:
    teacher.imports(
        lines(
            "b = Bag(2); b['a'] = 1; b['a'] => 1; len(b) => 1; 'a' in b => True; b.top => 0.5; "
            "print(b) => <a>; list(b) => ['a']; c = b + b; c == b => False; c.take('a')"
        )
    )
    assert teacher.interface == [
        "Bag.__init__(a: int)",
        "Bag.__setitem__(a: str, b: int) -> None",
        "Bag.__getitem__(a: str) -> int",
        "Bag.__len__() -> int",
        "Bag.__contains__(a: str) -> bool",
        "Bag.top: float",
        "Bag.__str__() -> str",
        "Bag.__iter__() -> iter[str]",
        "Bag.__add__(a: Bag) -> Bag",
        "Bag.__eq__(a: Bag) -> bool",
        "Bag.take(a: str) -> None",
    ]
    assert teacher.assignment["exercises"][0]["given"][0]["header"] == "generator.hpp"


def test_given_classes_are_declared_under_their_header(teacher: Teacher) -> None:
    teacher.write("out/given/farm.hpp", "struct Spot { int x; };\nclass Pen {};")
    setup = "from farm import Pen; pen = Pen(); d = Dog(); d.herd(pen)"
    steps = teacher.imports(lines(f"{setup}; d.spot.x, len(pen) => (1, 0)"))
    assert teacher.interface[1:] == ["Dog.herd(pen: inout Pen) -> None", "Dog.spot: Spot"]
    [given] = teacher.assignment["exercises"][0]["given"]
    assert given["header"] == "farm.hpp"
    assert given["interface"] == ["Pen.__init__()", "Spot.x: int", "Pen.__len__() -> int"]
    assert [step.get("part") for step in steps] == [None, None, "Dog", "Dog", "Dog"]


@pytest.mark.parametrize(
    "signature",
    ["cut(words, at=0)", "def cut(words: list[str], at: int):", "cut(vector<T>& words, int at)"],
)
def test_the_prose_names_parameters_and_orders_keywords(teacher: Teacher, signature: str) -> None:
    [step] = teacher.imports(f"Write {signature}\n\n>>> cut(at=1, words=['a'])\n1")
    assert teacher.interface == ["cut(words: list[str], at: int) -> int"]
    assert step["code"][0][1][2:] == [[["value", ["a"]], ["value", 1]], {}]


def test_an_unknown_parameter_is_asked_for(teacher: Teacher) -> None:
    text = lines("xs = []; f(xs, 1) => 0")
    assert teacher.imports(text)[1]["check"] and teacher.interface == []
    assert 't.txt:2: this check does not show the type of parameter "xs" of f' in teacher.summary
    assert "--declare 'f(xs: list[TYPE], b: int) -> int'" in teacher.summary
    teacher.imports(text, "--declare", "f(xs: list[str], b: int) -> int")
    assert teacher.interface == ["f(xs: list[str], b: int) -> int"]


@pytest.mark.parametrize("call", ["f([1, 'a'])", "f(len)", "f('a').title()", "f(1, 2, c=3)"])
def test_what_cannot_be_declared_is_left_to_python(teacher: Teacher, call: str) -> None:
    steps = teacher.imports(lines(f"f('b') => 'c'; f(1, 2, d=3) => 1; {call} => 1"))
    assert steps[2]["python_only"] and steps[2]["part"] == "f"
    assert len(teacher.interface) == 2
