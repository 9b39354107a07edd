"""Tells cpython_test.cpp what CPython does, as one line of JSON for each sample.

Usage: oracle.py TOPIC SEED COUNT
"""

import ast
import contextlib
import doctest
import io
import itertools
import json
import random
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from samples import Sampler
from trees import tree

OPTIONS = ["ELLIPSIS", "NORMALIZE_WHITESPACE", "DONT_ACCEPT_BLANKLINE", "DONT_ACCEPT_TRUE_FOR_1"]
FRAGMENTS = ["a", "b", "ú", "1", "True", ".", "...", " ", "\t", "\r", "\n", "\n", "<BLANKLINE>"]


def session(source: str) -> dict[str, object]:
    """Runs each statement as the prompt would, going on after an exception."""
    variables = {"count": itertools.count, "islice": itertools.islice}
    steps = []
    for statement in ast.parse(source).body:
        is_plain = isinstance(statement, ast.Expr) and source.replace("\n", "").isprintable()
        printed, raised = io.StringIO(), None
        try:
            with contextlib.redirect_stdout(printed):
                exec(compile(ast.Interactive([statement]), "<step>", "single"), variables)
        except Exception as error:
            raised = [type(error).__name__, str(error)]
        output = printed.getvalue().encode(errors="surrogateescape").hex()
        steps.append({"code": [tree(statement)], "printed": {"bytes": output}, "raised": raised,
                      "text": ast.get_source_segment(source, statement) if is_plain else ""})
    return {"source": ascii(source), "steps": steps}


def verdict(rng: random.Random) -> dict[str, object]:
    """Draws an output and a similar expected output, and records whether doctest accepts it."""
    got = rng.choices(FRAGMENTS, k=rng.randint(0, 6))
    want = list(got)
    for _ in range(rng.randint(0, 2)):
        at = rng.randint(0, len(want))
        end = at + rng.randint(0, 2)
        want[at:end] = rng.choices(FRAGMENTS + ["..."] * 4, k=rng.randint(0, 1))
    options = [name for name in OPTIONS if rng.random() < 0.4]
    flags = sum(doctest.OPTIONFLAGS_BY_NAME[name] for name in options)
    got_text, want_text = "".join(got), finished("".join(want))
    accepted = doctest.OutputChecker().check_output(want_text, finished(got_text), flags)
    return {"got": got_text, "want": want_text, "options": options, "accepted": accepted}


def finished(text: str) -> str:
    return text + "\n" if text and not text.endswith("\n") else text


def samples(topic: str, seed: int, size: int) -> Iterator[dict[str, object]]:
    if topic == "statements":
        text = Path(__file__).with_name("statements.txt").read_text(encoding="utf-8")
        return map(session, text.split("\n\n"))
    if topic == "doctest":
        return map(verdict, itertools.repeat(random.Random(seed), size))
    sampler = Sampler(seed)
    return (session(sampler.source(topic)) for _ in range(size))


if __name__ == "__main__":
    warnings.simplefilter("ignore", SyntaxWarning)
    for sample in samples(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])):
        print(json.dumps(sample))
