"""With no rules on, each example of a Python submission gets doctest's verdict, or a listed one."""

import json
import re
import subprocess
import sys

import pytest
from conftest import write

TEXT = r'''
>>> from m import *
>>> import m, helper
>>> from m import same as alias
>>> same(1), alias('núvol'), m.same(None)
(1, 'núvol', None)
>>> same(2.0)
2
>>> same(True)
1
>>> same(True)  # doctest: +DONT_ACCEPT_TRUE_FOR_1
1
>>> same({1: 2, 0: 1})
{0: 1, 1: 2}
>>> same('é')
'\xe9'
>>> same(5)
5
>>> same(_ + 1)
6
>>> show('a', '', 'b')
a
<BLANKLINE>
b
>>> show('a', '  ', 'b')
a
<BLANKLINE>
b
>>> show('a ')
a
>>> show('a\r')
a
>>> show('a', end='')
a
>>> show('\ud800')
\ud800
>>> same(list(range(20)))  # doctest: +ELLIPSIS
[0, 1, ..., 19]
>>> same(list(range(20)))
[0, 1, ..., 19]
>>> same(object())  # doctest: +ELLIPSIS
<object object at 0x...>
>>> same([1, 2, 3])  # doctest: +NORMALIZE_WHITESPACE
[1,   2,
 3]
>>> same([1, 2, 3])  # doctest: +NORMALIZE_WHITESPACE
[1,2,3]
>>> fail(ValueError('no'))  # doctest: +SKIP
anything
>>> fail(ValueError('no'))
Traceback (most recent call last):
  ...
ValueError: no
>>> fail(ValueError('no'))
Traceback (most recent call last):
ValueError: yes
>>> fail(ValueError('no'))  # doctest: +IGNORE_EXCEPTION_DETAIL
Traceback (most recent call last):
ValueError: yes
>>> fail(KeyError('no'))  # doctest: +IGNORE_EXCEPTION_DETAIL
Traceback (most recent call last):
LookupError: no
>>> fail(ValueError('two\nlines'))
Traceback (most recent call last):
ValueError: two
lines
>>> fail(Odd('x'))
Traceback (most recent call last):
m.Odd: x
>>> fail(Odd('x'))
Traceback (most recent call last):
Odd: x
>>> fail(Odd('x'))  # doctest: +IGNORE_EXCEPTION_DETAIL
Traceback (most recent call last):
Odd: y
>>> fail(StopIteration())
Traceback (most recent call last):
StopIteration
>>> fail(SystemExit(3))
Traceback (most recent call last):
SystemExit: 3
>>> fail(ValueError('x' * 2000))  # doctest: +ELLIPSIS
Traceback (most recent call last):
ValueError: xxx...x
>>> same(1)
Traceback (most recent call last):
ValueError: no
>>> fail(ValueError('no'))
1
>>> Odd().secret
Traceback (most recent call last):
AttributeError: 'Odd' object has no attribute 'secret'
>>> depth(950)
950
>>> depth(-1)  # doctest: +IGNORE_EXCEPTION_DETAIL
Traceback (most recent call last):
RecursionError: deep
>>> noisy()
1
>>> same(helper.twice(4))
8
>>> lines('data.csv')
['a;1', 'b;2']
>>> import random; random.seed(4)
>>> draw()
30
>>> tick(), tick()
(1, 2)
>>> same(m.ticks)
2
>>> class Mine(Odd): pass
>>> same(Mine)
<class '__main__.Mine'>
>>> assert same(1) == 1
>>> assert same(1) == 2
>>> for i in range(2): same(i)
0
1
>>> import asyncio
>>> asyncio.run(later(3))
3
'''

MODULE = '''
import asyncio, os, random, sys
ticks = 0
class Odd(Exception): pass
def same(x): return x
def show(*lines, end='\\n'): print(*lines, sep='\\n', end=end)
def fail(error): raise error
def depth(n): return 0 if n == 0 else 1 + depth(n - 1)
def lines(name): return open(name).read().split()
def draw(): return random.randrange(100)
async def later(x): return await asyncio.sleep(0, x)
def tick():
    global ticks
    ticks += 1
    return ticks
def noisy():
    print('debug', file=sys.stderr)
    os.write(1, b'raw')
    return 1
'''

DOCSTRINGS = '''
"""
>>> _private(2), LIMIT
(4, 3)
"""
from __future__ import annotations
import math
LIMIT = 3
seen = []

def _private(x):
    return x * 2

def a_first(x):
    """
    >>> kept = a_first(1)
    >>> math.floor(a_first(2.5))
    2
    >>> def g(x: Unknown): return a_first(x)
    >>> g(__name__)
    'd'
    """
    seen.append(x)
    return x

def b_second():
    """
    >>> b_second()
    3
    >>> b_second() + kept
    4
    """
    return len(seen)
'''


def failing_lines_by_doctest(folder, file):
    done = subprocess.run([sys.executable, "-B", "-m", "doctest", file], cwd=folder,
                          capture_output=True, text=True, errors="replace")
    return {int(line) for line in re.findall(r'^File ".*", line (\d+), in', done.stdout, re.M)}


def failing_lines_by_grader(grader, file):
    report = json.loads(grader.run("check", "assignment", file, "--json", code=1).stdout)
    examples = [check for part in report["parts"] for check in part["checks"]]
    return {each["line"] for each in examples + report["failed_examples"]
            if each["verdict"] != "passed"}


def test_a_text_file(grader):
    course = grader.folder / "course"
    write(course / "helper.py", "def twice(x): return 2 * x\n")
    write(course / "data.csv", "a;1\nb;2\n")
    grader.run("import", write(course / "t.txt", TEXT), "--module", "m", "-o", "assignment")
    student = write(grader.folder / "student" / "m.py", MODULE)
    write(course / "m.py", MODULE)

    expected = failing_lines_by_doctest(course, "t.txt")
    assert len(expected) == 13
    lines = TEXT.split("\n")
    same_values = {lines.index(line) + 1 for line in [
        ">>> same(2.0)", ">>> fail(KeyError('no'))  # doctest: +IGNORE_EXCEPTION_DETAIL"]}
    same_values.add(lines.index("Odd: x") - 1)
    assert same_values < expected
    assert failing_lines_by_grader(grader, student) == expected - same_values


def test_docstrings_share_the_module_and_not_their_variables(grader):
    file = write(grader.folder / "course" / "d.py", DOCSTRINGS)
    grader.run("import", file, "-o", "assignment")
    expected = failing_lines_by_doctest(file.parent, "d.py")
    assert len(expected) == 1
    assert failing_lines_by_grader(grader, file) == expected


def test_docstrings_do_not_need_the_student_to_import_what_the_teacher_did(grader):
    file = write(grader.folder / "m.py", '''
        import math
        def half(x):
            """
            >>> math.isclose(half(1), 0.5)
            True
            """
        ''')
    grader.run("import", file, "-o", "assignment")
    results = grader.grade("assignment", {"s": "def half(x): return x / 2"}, file="m.py")
    assert results.parts("s") == {"half": (1, "passed")}


@pytest.mark.parametrize("name", ["json", "random", "ast", "types"])
def test_an_exercise_may_have_the_name_of_a_standard_module(grader, name):
    text = write(grader.folder / "t.txt", ">>> f(1)\n2\n")
    grader.run("import", text, "--module", name, "-o", "assignment")
    grader.run("check", "assignment", write(grader.folder / f"s/{name}.py", "f = lambda x: 2"))


def test_the_hash_seed_and_the_locale_are_fixed(grader):
    letters = subprocess.check_output(
        [sys.executable, "-c", "print(set('abcdefghij'))"], env={"PYTHONHASHSEED": "0"}, text=True)
    assignment = grader.assignment(f">>> f('abcdefghij')\n{letters}>>> g()\nnúvol\n")
    file = write(grader.folder / "s" / "m.py", "f = set\ndef g(): print('núvol')")
    grader.run("check", assignment, file, "--python", sys.executable,
               env={"PYTHONHASHSEED": "7", "LC_ALL": "C", "PYTHONIOENCODING": "ascii"})
