import random
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

import pytest

from .conftest import Teacher, lines


@pytest.mark.parametrize(
    "examples, part, needs, after",
    [
        ("a = [1]; b = f(a); c = f(a)", "f", [0], [1]),
        ("a = [1]; f(a) => 1; a => []", "f", [1], []),
        ("a = [1]; g(a); f(a) => 1", "f", [1], []),
        ("a = [1]; b = a; f(b); a => []", "f", [2], []),
        ("a = [1]; b = [a, a]; f(b[0]); a => []", "f", [2], []),
        ("a = [1]; b = a[:]; c = list(a); d = sorted(a); f(b, c, d); a => [1]", None, [0], []),
        ("a, b = [1], [2]; f(a); g(b) => 1", "g", [0], []),
        ("n = g(1); f(n) => 1; n => 2", "g", [0], []),
        ("a = g(); a[0] => 1; b = a[:]; c = f(a); a == b[1:] => True", "f", [2, 3], []),
        ("it = f(1); next(it) => 1; next(it) => 2", "f", [0], [1]),
        ("a = [1]; it = f(a); a.append(2); next(it) => 1", "f", [2], []),
        ("s = S(); s.push(1); s.pop() => 1; len(s) => 0", "S", [1], [2]),
        ("reset(); f(1) => 1", "f", [], [0]),
        ("f(g(1)) => 1; g(2) => 2; print(f(g(1))) => 1", "f", [], []),
        ("g() => [1]; for x in g(): print(f(x)) => 1", "f", [], []),
    ],
)
def test_the_last_step(
    teacher: Teacher, examples: str, part: str | None, needs: list[int], after: list[int]
) -> None:
    step = teacher.imports(lines(examples) + ">>> f(0)\n0")[-2]
    assert (step.get("part"), step.get("needs", []), step.get("after", [])) == (part, needs, after)


@pytest.mark.parametrize(
    "examples, python_only",
    [
        ("a = f(lambda: 1); b = a[:]; g(b) => 1; g([1]) => 1", [0, 1, 2]),
        ("a = [1]; b = a; f(b, lambda: 1); g(a) => 1", [2, 3]),
        ("s = S(); s.xs => []; s.xs.append(1); len(s) => 1; len(S()) => 0", [2, 3]),
        ("s = S(); xs = s.xs; xs => [1]; s.push(2); xs => [1, 2]", [4]),
        ("s = S(); s.n = 1; s.n += 1; s.n => 2", []),
        ("xs = [1]; ys = f(xs); ys is xs => True; ys => [1]", [2]),
        ("xs = [1]; f(xs) is not xs => False; f([1]) => [1]", [1]),
        ("xs = [1]; ys = xs; f(xs); ys is xs => True; g(xs) is xs => False", []),
        ("s = S(); t = f(s); t is s => True", []),
        ("f(1) => [1]; f(2) is None => True", []),
    ],
)
def test_python_only_spreads(teacher: Teacher, examples: str, python_only: list[int]) -> None:
    steps = teacher.imports(lines(examples))
    assert [index for index, step in enumerate(steps) if "python_only" in step] == python_only


SOLUTION = """
def bump(xs): xs.append(len(xs)); return len(xs)
def grow(xs): xs.append(7)
def walk(xs):
    while True: yield len(xs)
class Box:
    def __init__(self, xs): self.xs = xs
    def poke(self): self.xs.append(9); return len(self.xs)
"""
START = "a = [1]|b = [2]|c = [3]|m = [[4], [5]]|d = {0: [6]}|it = walk([0])|box = Box([0])"
MOVES = """X = Y|X = Y[:]|X = sorted(Y)|X += [8]|X.append(5)|X, Y = Y, X|X|bump(X)|grow(X)
    |m = [X, Y]|m = m[:]|m[1] = X|m.reverse()|X = m[0]|m|X = max(m)
    |d[0] = X|X = d.get(0)|d = dict(d)|d
    |it = walk(X)|next(it)|box = Box(X)|box.poke()|for r in m: grow(r)|X = [r for r in m][1]
    |m = list(reversed(m))|for i, r in enumerate(m): r.append(i)|X = X if len(Y) > 2 else Y"""


def outputs(sources: list[str]) -> list[str]:
    variables: dict[str, Any] = {}
    exec(SOLUTION, variables)
    printed = []
    for source in sources:
        with redirect_stdout(StringIO()) as output:
            exec(compile(source + "\n", "<example>", "single"), variables)
        printed.append(output.getvalue())
    return printed


@pytest.mark.parametrize("seed", range(8))
def test_a_check_gives_the_same_output_after_only_its_closure(teacher: Teacher, seed: int) -> None:
    draw = random.Random(seed)
    sources = START.split("|")
    for move in draw.choices(MOVES.split("|"), k=40):
        x, y = draw.sample("abc", 2)
        sources.append(move.strip().replace("X", x).replace("Y", y))
    wants = outputs(sources)
    steps = teacher.imports("".join(f">>> {s}\n{want}" for s, want in zip(sources, wants)))

    closures: list[set[int]] = []
    for index, step in enumerate(steps):
        earlier = step.get("needs", []) + step.get("after", [])
        closures.append({index}.union(*(closures[each] for each in earlier)))
        assert "code" in step
        assert outputs([sources[each] for each in sorted(closures[index])])[-1] == wants[index]
