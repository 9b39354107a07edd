"""What C++ cannot follow must still be marked in Python, and fairly."""

import pytest

from .conftest import Teacher, lines

RAISES = "Traceback (most recent call last):\n"


@pytest.mark.parametrize(
    "examples, part",
    [
        ("import m; m.LIMIT => 3", "LIMIT"),
        ("from m import LIMIT; LIMIT + 1 => 4", "LIMIT"),
        ("import m as x; x.f(b'') => 1", "f"),
        ("import m; hasattr(m, 'f') => True", "m"),
        ("import m; m.__doc__ => 'Words.'", "m"),
        ("f.__doc__ => 'Words.'", "f"),
        ("f(b'a') => 1; _ + 1 => 2", "f"),
        ("def a(): return b(); def b(): return f(1); a() => 1", "f"),
        ("g = lambda: f(1); g() => 1", "f"),
        ("it = (f(late) for n in [1]); late = 2; next(it) => 1", "f"),
        ("class B(A): pass; B().size() => 0", "A"),
        ("@memo\n... def twice(n): return 2 * n; twice(1) => 2", "memo"),
        ("with Timer() as t: pass; t.running => False", "Timer"),
        ("try: f(1)\n... except ValueError as e: print(e) => empty", "f"),
        ("for g in (f, f): print(g(1)) => 1\n1", "f"),
        ("xs = [b'']; ys = xs; fill(ys); xs => []", "fill"),
        ("s = Stack(b''); s.push(Item()) => 1", "Stack"),
        ("def go():\n...   global r\n...   r = f(1); go(); r => 1", "f"),
        ("save('out.txt'); g(1) => 1; print(open('out.txt').read()) => a", "save"),
        ("save(); h = open('fixed.txt'); h.read() => 'a'", "save"),
        ("def same(n): assert f(n) == n; same(1)", "f"),
        ("find(b'a') => 1; find(b'b')", "find"),
        (f"put(b'') => {RAISES}ValueError; put(b'a')", "put"),
        ("f(" + "1+" * 99 + "1) => 100", "f"),
        ("delete([1]) => []", "delete"),
        (f"f(1) => 1; f('a') => {RAISES}TypeError", "f"),
        ("f(1) => 1; f(2) => 2; f(3) => 'three'", "f"),
        ("f(1) => [1, 'a']", "f"),
    ],
)
def test_the_last_example_is_a_check_in_python(teacher: Teacher, examples: str, part: str) -> None:
    last = teacher.imports(lines(examples))[-1]
    assert last["python_only"] and last["check"] and last["part"] == part


@pytest.mark.parametrize(
    "examples, needs",
    [
        ("s = Stack(b''); size(s) => 0; s.top() => 1", [0]),
        ("n = 10 ** 30; f(n) => 1; g(n) => 2", [0]),
        ("x = f(b''); def later(): return x; def other(): return 1; g(other) => 1", [2]),
        ("def h(): return f(y); y = g(1); h() => 1", [0]),
        (f"x = f(b''); x = g(b'') => {RAISES}ValueError; x => 1", [0]),
    ],
)
def test_a_check_needs_only_what_it_uses(teacher: Teacher, examples: str, needs: list[int]) -> None:
    assert teacher.imports(lines(examples))[-1]["needs"] == needs


@pytest.mark.parametrize(
    "set_up, in_cpp",
    [
        ("import io, sys; sys.stdin = io.StringIO('1')", []),
        ("import builtins; def mock(): builtins.input = str; mock()", []),
        ("from unittest import mock; mock.patch('builtins.input').start()", []),
        ("with open('a.txt', 'w') as h: n = h.write('1')", ["g"]),
        ("import random; random.seed(1)", ["g"]),
        ("import random; random.seed(1); x = random.random()", ["f", "g"]),
        ("import sys; sys.setrecursionlimit(50); sys.path.append('.')", ["f", "g"]),
        ("def unused(): return f('')", ["f", "g"]),
    ],
)
def test_calls_that_rely_on_a_set_up_in_python_do_not_count_in_cpp(
    teacher: Teacher, set_up: str, in_cpp: list[str]
) -> None:
    steps = teacher.imports(lines(f"{set_up}; f('a.txt') => 1; g(1) => 1"))
    assert [step["part"] for step in steps[-2:] if "code" in step] == in_cpp


def test_an_assertion_is_a_check_in_both_languages(teacher: Teacher) -> None:
    steps = teacher.imports(lines("assert f(1) == [2], 'no'; assert even(2); assert not even(1)"))
    assert all(step["check"] and step["code"] for step in steps)
    assert teacher.interface[0] == "f(a: int) -> list[int]"
    assert steps[1]["group"] == steps[2]["group"]


def test_an_assertion_can_show_that_an_argument_changes(teacher: Teacher) -> None:
    teacher.imports(lines("xs = [1, 2]; take(xs) => 2; assert xs == [1]"))
    assert teacher.interface == ["take(xs: inout list[int]) -> int"]


def test_a_syntax_error_may_be_expected(teacher: Teacher) -> None:
    steps = teacher.imports(lines(f"f(1) => 1; f(1 1) => {RAISES}SyntaxError: invalid syntax"))
    assert steps[1]["python_only"] == "expects a syntax error"


def test_the_summary_stays_short(teacher: Teacher) -> None:
    teacher.imports(lines("g(1) => 1") + lines("x = f(b''); x.size => 1") * 150)
    assert len(teacher.summary.splitlines()) < 20
    assert "Students hand in m.cpp or m.py." in teacher.summary
    assert "Part f is worth 1 point and has 150 checks, all of them Python-only." in teacher.summary
    assert "t.txt:3: this step uses a value of type bytes (and 149 more)" in teacher.summary
    assert "No check of f works in C++, so a C++ student's mark there is left" in teacher.summary
    assert teacher.errors == ""
