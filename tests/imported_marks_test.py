"""From a teacher's files, with the default settings, to the right marks."""

import json

import pytest
from conftest import write
from programs import read, trials


def scores(results):
    return {name: student["score"] for name, student in results.students.items()}


def solution(grader, source, name="m.py"):
    return "--reference", write(grader.folder / "solution" / name, source).parent


FENCED = '''
    def take(a, b):
        """
        ```python
        >>> take(5, 2)
        3
        ```
        """
'''


def test_the_fence_that_closes_a_docstrings_example_is_no_output(grader):
    grader.run("import", write(grader.folder / "m.py", FENCED), "-o", "a")
    right = {"ada": "def take(a, b): return a - b"}
    assert scores(grader.grade("a", right, file="m.py")) == {"ada": 1}

    as_released = read(grader.folder / "a", "m.py.json")
    as_released["cases"][0]["steps"][0]["want"] = "3\n```\n"
    write(grader.folder / "a" / "m.py.json", json.dumps(as_released))
    assert scores(grader.grade("a", right, file="m.py")) == {"ada": 1}


@pytest.mark.parametrize("text", [
    '>>> twice = __import__("1-twice").twice\n>>> twice(4)\n8\n',
    '>>> import importlib\n>>> m = importlib.import_module("1-twice")\n>>> m.twice(4)\n8\n',
    '>>> __import__("1-twice").twice(4)\n8\n',
])
def test_a_module_whose_name_is_no_identifier(grader, text):
    grader.run("import", write(grader.folder / "t.txt", text), "-o", "a")
    students = {"ada": "def twice(n): return 2 * n", "bob": "def twice(n): return n"}
    assert scores(grader.grade("a", students, file="1-twice.py")) == {"ada": 1, "bob": 0}


def test_a_given_header_may_end_in_h(grader):
    header = write(grader.folder / "sol" / "point.h", "#pragma once\nstruct Point { int x, y; };\n")
    text = ">>> from point import Point\n>>> flip(Point(1, 2)).x\n2\n"
    folder = grader.assignment(text, "--given", header)
    source = '#include "point.h"\nPoint flip(Point p) { return {p.y, p.x}; }\n'
    assert scores(grader.grade(folder, {"ada": source})) == {"ada": 1}


def test_a_check_of_the_source_earns_nothing_by_itself(grader):
    write(grader.folder / "style.py", "def lacks(path, name, word):\n"
                                      "    return word not in open(path).read()\n")
    grader.run("import", write(grader.folder / "m.py", '''
        SOURCE = __file__
        def total(n):
            """
            >>> total(3)
            6
            >>> from style import lacks
            >>> lacks(SOURCE, 'total', 'range')
            True
            """
    '''), "-o", "a")
    bodies = {"right": "return n and n + total(n - 1)", "stub": "pass",
              "ranges": "return sum(range(n + 1))"}
    results = grader.grade("a", {
        name: f"SOURCE = __file__\ndef total(n): {body}\n" for name, body in bodies.items()
    }, file="m.py")
    assert scores(results) == {"right": 1, "stub": 0, "ranges": 0.5}
    assert list(results.parts("stub")) == ["total"]


def test_checks_that_an_empty_body_passes_count_only_beside_another(grader):
    folder = grader.assignment("""
        >>> xs = [4, 7]
        >>> find(xs, 7)
        1
        >>> find(xs, 4)
        0
        >>> find(xs, 5)
        >>> xs
        [4, 7]
    """)
    results = grader.grade(folder, {
        "stub": "def find(xs, x): pass",
        "skips_first": "def find(xs, x): return xs.index(x) if x in xs[1:] else None",
    }, file="m.py")
    assert scores(results) == {"stub": 0, "skips_first": 0.75}
    assert "empty function" in grader.run("explain", "results", "stub").stdout


REFERENCES = """
    >>> pos = -1
    >>> find_pos([4, 7, 7], 7, pos)
    True
    >>> pos
    1
    >>> s = 'a b'
    >>> squeeze(s)
    1
    >>> s
    'ab'
    >>> lo = 0; hi = 0
    >>> min_max([3, 1, 4], lo, hi)  # grader: part=min_max
    >>> lo, hi
    (1, 4)
"""
RIGHT = """
    #include <string>
    #include <vector>
    bool find_pos(const std::vector<int>& v, int x, int& pos) {
      for (int i = 0; i < (int)v.size(); ++i) if (v[i] == x) { pos = i; return true; }
      return false;
    }
    int squeeze(std::string& s) { return std::erase(s, ' '); }
    void min_max(const std::vector<int>& v, int& lo, int& hi) {
      lo = hi = v[0]; for (int x : v) { if (x < lo) lo = x; if (x > hi) hi = x; }
    }
"""
WRONG = (RIGHT.replace("int& pos", "int pos").replace("std::string& s", "std::string s")
         .replace("lo = hi = v[0];", "return;"))


def test_what_is_left_in_a_reference_parameter_is_checked_and_generated(grader):
    folder = grader.assignment(REFERENCES, reference=RIGHT)
    results = grader.grade(folder, {"right": RIGHT, "wrong": WRONG})
    assert scores(results)["right"] == 3
    assert [score for score, _ in results.parts("wrong").values()] == [0.5, 0.5, 0]

    grader.run("generate", folder)
    last = RIGHT.replace("pos = i; return true;", "pos = 1; return true;")
    results = grader.grade(folder, {"always_1": last})
    assert scores(results)["right"] == 3 and results.parts("wrong")["min_max"][0] == 0
    assert 0.5 <= results.parts("always_1")["find_pos"][0] < 1


def test_reference_parameters_are_checked_in_files_of_the_first_release(grader):
    folder = grader.assignment(REFERENCES)
    settings, cases = read(folder), read(folder, "tests.json")
    for step in cases["cases"][0]["steps"]:
        if step["source"] in ("pos", "s", "lo, hi"):
            del step["check"], step["part"]
            step["needs"] = [step["needs"][0] - 1]
    lo = ["name", "lo"]
    call = ["call", ["student", "m", "min_max"], [["value", [5]], lo, lo], {}]
    generated = [
        {"source": "lo = 9", "code": [["assign", [["name", "lo"]], ["value", 9]]]},
        {"source": "min_max([5], lo, lo)", "part": "min_max", "needs": [0],
         "code": [["show", call]]},
        {"source": "lo", "want": "9\n", "part": "min_max", "check": True, "needs": [1],
         "code": [["show", lo]]}]
    settings["cases"].append({"file": "generated.json", "hidden": True})
    write(folder / "assignment.json", json.dumps(settings).replace("inout ", ""))
    write(folder / "tests.json", json.dumps(cases))
    write(folder / "generated.json", json.dumps({
        "format": 1, "source": "generated.txt", "generated": True,
        "cases": [{"name": "min_max", "steps": [{"line": 1, **step} for step in generated]}]}))
    results = grader.grade(folder, {"right": RIGHT, "wrong": WRONG})
    assert scores(results) == {"right": 3, "wrong": 1}


STRUCTS = """
    class Student:
        def __init__(self, name, mark): self.name, self.mark = name, mark
    def passed(v): return [s for s in v if s.mark >= 5]
"""


def test_generated_answers_show_the_members_of_objects(grader):
    text = """
        >>> [(s.name, s.mark) for s in passed([Student('Ann', 4), Student('Bob', 5)])]
        [('Bob', 5)]
        >>> len(passed([]))
        0
    """
    folder = grader.assignment(text, *solution(grader, STRUCTS))
    grader.run("generate", folder)
    results = grader.grade(
        folder, {"right": STRUCTS, "reversed": STRUCTS.replace("in v", "in v[::-1]")}, file="m.py")
    assert scores(results)["right"] == 1 and scores(results)["reversed"] < 1

    grader.assignment(text, "--declare", "passed(v: list[Student]) -> Any")
    assert "--declare" in grader.run("generate", folder, code=2).stderr


def test_generated_answers_show_the_members_of_structs(grader):
    code = """
        #include <vector>
        struct Student { int mark; };
        std::vector<Student> passed(std::vector<Student> v) {
          std::erase_if(v, [](auto s) { return s.mark < 5; });
          return v;
        }"""
    text = ">>> [s.mark for s in passed([Student(4), Student(5)])]\n[5]\n>>> len(passed([]))\n0\n"
    folder = grader.assignment(text, reference=code)
    grader.run("generate", folder)
    assert " object>" not in (folder / "generated.txt").read_text()
    backwards = code.replace("return v;", "return {v.rbegin(), v.rend()};")
    marks = scores(grader.grade(folder, {"right": code, "backwards": backwards}))
    assert marks["right"] == 1 > marks["backwards"]

    stored = read(folder, "generated.json")
    next(step for step in stored["cases"][0]["steps"] if "check" in step)["want"] = (
        "[<Student object>]\n")
    write(folder / "generated.json", json.dumps(stored))
    assert scores(grader.grade(folder, {}))["right"] == 1


def test_generated_inputs_keep_to_what_all_the_examples_show(grader):
    folder = grader.assignment("""
        >>> digit_sum(34), digit_sum(0)
        (7, 0)
        >>> search([1, 3, 5], 5)
        2
        >>> dot([1, 2], [3, -4])
        -5
        >>> shout('abc')
        'ABC'
    """, *solution(grader, """
        def digit_sum(n): return n if n < 10 else n % 10 + digit_sum(n // 10)
        def search(xs, x): return xs.index(x) if x in xs else -1
        def dot(a, b): return sum(x * y for x, y in zip(a, b))
        def shout(s): return s.upper()
    """))
    assert "As in the examples: n >= 0." in grader.run("generate", folder).stdout
    results = grader.grade(folder, {"ada": """
        import bisect
        def digit_sum(n): return 0 if n == 0 else n % 10 + digit_sum(n // 10)
        def search(xs, x):
            i = bisect.bisect_right(xs, x) - 1
            return i if xs[i] == x else -1
        def dot(a, b): return sum(a[i] * b[i] for i in range(len(a)))
        def shout(s): return ''.join(chr(ord(c) - 32) for c in s)
    """}, file="m.py")
    assert scores(results) == {"ada": 4} and len(results.checks("ada", "search")) == 25


def test_the_reference_may_raise_as_the_examples_do(grader):
    source = "def half(n):\n    if n < 0: raise ValueError(f'{n} is negative')\n    return n // 2\n"
    folder = grader.assignment("""
        >>> half(4)
        2
        >>> half(-1)
        Traceback (most recent call last):
        ValueError: -1 is negative
    """, *solution(grader, source))
    grader.run("generate", folder)
    results = grader.grade(folder, {
        "right": source, "own_words": source.replace("{n}", "-1"),
        "only_one": source.replace("n < 0", "n == -1")}, file="m.py")
    marks = scores(results)
    assert (marks["right"], marks["own_words"]) == (1, 1) and marks["only_one"] < 1


def test_one_run_tells_of_every_part_that_needs_limits_and_comments_give_them(grader):
    reference = solution(grader, "def at(xs, i): return xs[i]\ndef inverse(n): return 6 // n\n")
    text = ">>> at([5, 2], 1){}\n2\n>>> inverse(-3), inverse(3){}\n(-2, 2)\n"
    told = grader.run("generate", grader.assignment(text.format("", ""), *reference), code=2).stderr
    assert 'part "at"' in told and 'part "inverse"' in told

    folder = grader.assignment(text.format(
        '  # grader: requires="i < len(xs)" forbids=max penalty=0.5',
        "  # grader: n.range=1..6 points=2") + "\n# grader: part=style manual\n")
    grader.run("generate", folder)
    results = grader.grade(folder, {
        "ada": "def at(xs, i): return max([xs[i]])\ndef inverse(n): return 6 // n\n"}, file="m.py")
    assert {name: score for name, (score, _) in results.parts("ada").items()} == {
        "at": 0.5, "inverse": 2, "style": None}


def test_stored_inputs_that_the_examples_do_not_show_cost_nothing(grader):
    text = ">>> size({})\n(1, 1)\n>>> b = Box({})\n>>> b.add(2)\n3\n"
    code = ("def size(n): return {}\nclass Box:\n def __init__(self, n): self.n = {}\n"
            " def add(self, k): return self.n + k\n")
    reference = solution(grader, code.format("abs(n)", "abs(n)"))
    grader.run("generate", grader.assignment(text.format("1), size(-1", "-1"), *reference))
    folder = grader.assignment(text.format("1), size(1", "1"))
    results = grader.grade(folder, {"right": code.format("n", "n"), "fixed": code.format(1, 1)},
                           file="m.py")
    assert results.parts("right") == {"size": (1, "passed"), "Box": (1, "passed")}
    assert results.parts("fixed")["size"][0] < 0.6
    write(grader.folder / "late" / "ada" / "m.py", "")
    told = grader.run("grade", folder, "late", "-o", "late-results").stderr
    assert "limits of size, Box do not allow, so they are left out" in told


def test_no_fresh_input_is_left_out_and_arguments_keep_to_the_examples_too(grader):
    text = """
        >>> a = Sum(5)  # grader: self.size=2..4
        >>> a.add(2)
        >>> a.less(Sum(1))
        6
        >>> twice(Sum(3))
        6
        >>> size([1, 2]), size({-1})
        (2, 1)
        >>> half(0.5)  # grader: k.range=0.1..0.9
        0.25
        """
    code = """
        class Sum:
            def __init__(self, n): self.n = n
            def add(self, k: int) -> None: self.n += abs(k)
            def less(self, other): return self.n - other.n
        def twice(sum): return 2 * sum.n
        def size(items): return len(items)
        def half(k): return k / 2
        """
    folder = grader.assignment(text, *solution(grader, code))
    grader.run("generate", folder)
    results = grader.grade(folder, {"right": code.replace("abs(k)", "k")}, file="m.py")
    assert scores(results) == {"right": 4}
    assert "left out" not in grader.run("grade", folder, "class", "-o", "results").stderr


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_text_of_the_same_name_replaces_no_checks(grader, is_deleted):
    public = write(grader.folder / "public" / "tests.txt", ">>> twice(1)\n2\n")
    hidden = write(grader.folder / "hidden" / "tests.txt", ">>> twice(10)\n20\n")
    grader.run("import", public, "--module", "m", "-o", "a")
    before = read(grader.folder / "a", "tests.json")
    if is_deleted:
        public.unlink()
    told = grader.run("import", "--hidden", hidden, "--module", "m", "-o", "a", code=2).stderr
    assert "public/tests.txt" in told and read(grader.folder / "a", "tests.json") == before

    moved = write(grader.folder / "new" / "tests.txt", ">>> twice(1)\n2\n>>> twice(2)\n4\n")
    grader.run("import", moved, "--module", "m", "-o", "a")
    assert len(read(grader.folder / "a", "tests.json")["cases"][0]["steps"]) == 2


def test_an_input_with_no_last_newline_may_be_read_either_way(grader):
    trials(grader.folder / "count", {"1": ("abc", "3\n")})
    grader.run("import", "count", "-o", "a")
    results = grader.grade("a", {
        "to_newline": "print(open(0).read().index('\\n'))",
        "to_end": "print(len(open(0).read()))",
        "wrong": "print(5)"}, file="count.py")
    assert scores(results) == {"to_newline": 1, "to_end": 1, "wrong": 0}


def test_every_trial_is_kept_or_the_import_names_its_file(grader):
    folder = trials(grader.folder / "sum", {"1": ("1\n", "1\n")})
    for name in "2.in.txt", "2.out.txt", "README.txt", "a.out":
        write(folder / name, "2\n")
    assert "2 public" in grader.run("import", folder, "-o", "a").stdout
    for name in "input3.txt", "4.out":
        stray = write(folder / name, "3\n")
        assert name in grader.run("import", folder, "-o", "a", code=2).stderr
        stray.unlink()

    folder.rename(grader.folder / "elsewhere")
    other = trials(grader.folder / "other" / "sum", {"1": ("7\n", "7\n")})
    grader.run("import", other, "-o", "a")
    assert len(read(grader.folder / "a")["cases"]) == 2


def test_domjudges_time_limit_is_read(grader):
    trials(grader.folder / "p" / "data", {"secret/1": ("1\n", "1\n")}, ".ans")
    ini = write(grader.folder / "p" / "domjudge-problem.ini", "name = P\r\ntimelimit='5'\r\n")
    grader.run("import", "p", "-o", "a")
    assert read(grader.folder / "a")["limits"]["cpu_seconds"] == 5
    write(ini, "special_compare = mine\n")
    assert "special_compare" in grader.run("import", "p", "-o", "b", code=2).stderr
