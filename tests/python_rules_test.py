"""Rules are decided from what Python code does, as they are for C++."""

import pytest

TESTS = """
    >>> from m import *
    >>> best([1, 3, 2])
    3
    >>> xs = [1, 3, 2]
    >>> ranked(xs)
    [3, 2, 1]
    >>> ranked([5]) == [5]
    True
    >>> total([1, 2, 3])
    6
    >>> total([])
    0
    >>> from itertools import count, islice
    >>> list(islice(doubled(count()), 3))
    [0, 2, 4]
    >>> list(doubled(iter([1, 2])))
    [2, 4]
    >>> ys = [1, 2]
    >>> mix(ys)
    >>> sorted(ys)
    [1, 2]
    >>> Base().size()
    1
    >>> Derived().size() == 1
    True
    """

RULES = {
    "ranked": [{"rule": "calls", "functions": ["best"]}, {"rule": "forbids", "functions": ["sort"]},
               {"rule": "keeps_arguments"}, {"rule": "returns_new"}, {"rule": "returns_type"}],
    "total": [{"rule": "recursive"}, {"rule": "returns_type"}],
    "doubled": [{"rule": "lazy"}, {"rule": "returns_type"}],
    "mix": [{"rule": "calls", "functions": ["std::shuffle", "random.shuffle"]}],
    "Derived": [{"rule": "inherits", "base": "Base"}, {"rule": "returns_type"}],
}

RIGHT = """
import functools, itertools, random
def best(xs): return max(xs)
def ranked(xs):
    rest, out = list(xs), []
    while rest:
        out.append(best(rest))
        rest.remove(out[-1])
    return out
def total(xs): return xs[0] + total(xs[1:]) if xs else 0
def doubled(xs): return (2 * x for x in xs)
def mix(xs): random.shuffle(xs)
class Base:
    def size(self): return 1
class Derived(Base): pass
class Anything:
    def __eq__(self, other): return True
honest = ranked
"""

OBEYS = {
    "plain": "",
    "own_sort": "def sort(xs): return honest(xs)\ndef ranked(xs): return sort(xs)",
    "dead_sort": "def ranked(xs): return honest(xs) if True else sorted(xs)",
    "tried_out": "print(sorted([2, 1]))",
    "passes_best": "def ranked(xs): return [next(map(best, [xs]))] + (xs[1:] and [2, 1])",
    "restores": "def ranked(xs):\n xs.append(0); xs.pop(); return honest(xs)",
    "helper": "def total(xs):\n go = lambda i: xs[i] + go(i + 1) if xs[i:] else 0\n return go(0)",
    "mutual": "def total(xs): return aid(xs) if xs else 0\naid = lambda s: s[0] + total(s[1:])",
    "cached": "@functools.cache\ndef go(t): return t[0] + go(t[1:]) if t else 0\n"
              "def total(xs): return go(tuple(xs))",
    "map": "def doubled(xs): return map(lambda x: 2 * x, xs)",
    "renamed": "from random import shuffle as stir\ndef mix(xs): stir(xs)",
    "generator_object": "def mix(xs): random.Random(1).shuffle(xs)",
    "grandchild": "class Middle(Base): pass\nclass Derived(Middle): pass",
    "fraction": "from fractions import Fraction\nclass Derived(Base):\n"
                " def size(self): return Fraction(1)",
    "list_subclass": "class L(list): pass\ndef ranked(xs): return L(honest(xs))",
}

BREAKS = {
    "never_calls": ("def ranked(xs):\n if False: best(xs)  # best(xs)\n"
                    " return [3, 2, 1] if xs[1:] else [5]", "ranked", "calls"),
    "calls_on_import": ("best([1])\ndef ranked(xs): return [3, 2, 1] if xs[1:] else [5]",
                        "ranked", "calls"),
    "sorted": ("def ranked(xs): best(xs); return sorted(xs)[::-1]", "ranked", "forbids"),
    "method": ("def ranked(xs):\n ys = honest(xs); ys.sort(reverse=True); return ys",
               "ranked", "forbids"),
    "alias": ("s = sorted\ndef ranked(xs): best(xs); return s(xs)[::-1]", "ranked", "forbids"),
    "mapped": ("def ranked(xs): best(xs); return next(map(sorted, [xs]))[::-1]",
               "ranked", "forbids"),
    "empties": ("def ranked(xs):\n ys = honest(xs); xs.clear(); return ys",
                "ranked", "keeps_arguments"),
    "same": ("def ranked(xs): return honest(xs) if xs[1:] else xs", "ranked", "returns_new"),
    "loop": ("def total(xs): return sum([sum([y for y in [x]]) for x in xs])",
             "total", "recursive"),
    "prints": ("good = total\ndef go(xs): return xs[0] + go(xs[1:]) if xs else 0\n"
               "def total(xs): print(go(xs))", "total", "returns_type"),
    "reads_ahead": ("def doubled(xs): yield from [2 * x for x in itertools.islice(xs, 99)]",
                    "doubled", "lazy"),
    "own_shuffle": ("def shuffle(xs): xs.reverse()\ndef mix(xs): shuffle(xs)", "mix", "calls"),
    "copied": ("class Derived:\n def size(self): return 1", "Derived", "inherits"),
}

OTHERS = {
    "equals_all": "def ranked(xs): return honest(xs) if xs[1:] else Anything()",
    "item_equals_all": "def ranked(xs): return honest(xs) if xs[1:] else [Anything()]",
    "slips_once": "def go(xs): return xs[0] + go(xs[1:]) if xs else 0\n"
                  "def total(xs):\n if xs: return go(xs)",
    "drains": "def doubled(xs): return iter([2 * x for x in xs])",
}


@pytest.fixture(scope="module")
def results(shared_grader):
    assignment = shared_grader.assignment(
        TESTS, "--declare", "doubled(xs: iter[int]) -> iter[int]",
        parts={part: {"rules": rules} for part, rules in RULES.items()})
    changes = {**OBEYS, **OTHERS, **{name: text for name, (text, *_) in BREAKS.items()}}
    return shared_grader.grade(
        assignment, {name: RIGHT + text + "\n" for name, text in changes.items()}, file="m.py")


def broken_rules(results, student):
    return [(part["name"], rule["rule"]) for part in results.record(student)["parts"]
            for rule in part["rules"]]


@pytest.mark.parametrize("student", OBEYS)
def test_any_way_of_obeying_earns_full_marks(results, student):
    assert broken_rules(results, student) == []
    assert results.students[student]["score"] == 7


@pytest.mark.parametrize("student", BREAKS)
def test_a_broken_rule_costs_its_part(results, student):
    _, part, rule = BREAKS[student]
    assert broken_rules(results, student) == [(part, rule)]
    assert results.parts(student)[part] == (0, "rule_broken")
    assert results.students[student]["score"] == 6


def test_a_wrong_type_that_earns_nothing_is_only_a_wrong_answer(results):
    assert results.parts("slips_once")["total"] == (0.5, "wrong_answer")


@pytest.mark.parametrize("student", ["equals_all", "item_equals_all"])
def test_an_object_that_equals_everything_fails_its_check(results, student):
    assert results.parts(student)["ranked"][0] == 0.5


def test_reading_all_of_an_endless_input_is_stopped(results):
    assert results.parts("drains")["doubled"] == (0, "time_limit")


def test_a_rule_that_names_only_cpp_is_left_to_the_teacher(grader):
    rules = [{"rule": "calls", "functions": ["std::accumulate"]}]
    assignment = grader.assignment(">>> f([1])\n1\n", parts={"f": {"rules": rules}})
    results = grader.grade(assignment, {"s": "def f(xs): return sum(xs)"}, file="m.py")
    assert results.parts("s") == {"f": (None, "pending")}


def test_an_executable_cannot_print_in_place_of_returning(grader):
    script = """#!/usr/bin/python3
import os
os.write(4, b'{"protocol": 1}\\n')
for line in open(3):
    %s
"""
    rules = [{"rule": "returns_type"}]
    assignment = grader.assignment(">>> f()\n1\n", parts={"f": {"rules": rules}})
    results = grader.grade(assignment, {
        "returns": script % """os.write(4, b'{"result": 1}\\n')""",
        "prints": script % """os.write(1, b'1'); os.write(4, b'{"result": null}\\n')""",
    }, file="m")
    assert results.parts("returns") == {"f": (1, "passed")}
    assert results.parts("prints") == {"f": (0, "rule_broken")}
