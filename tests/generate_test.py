"""`grader generate`, from a teacher's text and reference to marks."""

import json
import re
import shutil

import pytest
from conftest import write

TEXT = """
    >>> total([1, 2])
    3
    >>> rotate([1, 2, 3], 1)
    [2, 3, 1]
    >>> has_twins([4, 4])
    True
    >>> mean([1.0, 2.0])
    1.5
    >>> tally(['a', 'a'])
    {'a': 2}
    >>> xs = [1]
    >>> mix(xs)
    >>> xs
    [1]
    >>> s = Stack()
    >>> s.push(1)
    >>> len(s)
    1
    >>> s.pop()
    1

    These are no checks. They show that inputs may be empty, and of either sign.

    >>> _ = total([]), total([-1, 0])
    >>> _ = rotate([], 0)
    >>> t = Stack(); t.push(0)
"""
CPP = """
    #include <algorithm>
    #include <map>
    #include <numeric>
    #include <random>
    #include <string>
    #include <vector>
    using Ints = std::vector<int>;
    int total(const Ints& xs) { return std::accumulate(xs.begin(), xs.end(), 0); }
    Ints rotate(Ints xs, int n) {
      Ints out;
      for (std::size_t i = n; i != xs.size(); ++i) out.push_back(xs[i]);
      out.insert(out.end(), xs.begin(), xs.begin() + n);
      return out;
    }
    bool has_twins(const Ints& xs) { return std::adjacent_find(xs.begin(), xs.end()) != xs.end(); }
    double mean(const std::vector<double>& xs) {
      return std::accumulate(xs.begin(), xs.end(), 0.0) / xs.size();
    }
    std::map<std::string, int> tally(const std::vector<std::string>& words) {
      std::map<std::string, int> counts;
      for (const auto& word : words) ++counts[word];
      return counts;
    }
    void mix(Ints& xs) { std::shuffle(xs.begin(), xs.end(), std::mt19937(std::random_device()())); }
    struct Stack {
      Ints items;
      void push(int x) { items.push_back(x); }
      int pop() { int x = items.back(); items.pop_back(); return x; }
      int size() const { return items.size(); }
    };
"""
PYTHON = """
    import random
    def total(xs): return sum(xs)
    def rotate(xs, n): return xs[n:] + xs[:n]
    def has_twins(xs): return any(a == b for a, b in zip(xs, xs[1:]))
    def mean(xs): return sum(x / len(xs) for x in xs)
    def tally(words): return {w: words.count(w) for w in words}
    def mix(xs): random.shuffle(xs)
    class Stack:
        def __init__(self): self.items = []
        def push(self, x): self.items.append(x)
        def pop(self): return self.items.pop()
        def __len__(self): return len(self.items)
"""
DECLARED = ["total(xs: list[int]) -> int", "rotate(xs: list[int], n: int) -> list[int]",
            "mean(xs: list[float]) -> float", "mix(xs: inout list[int]) -> None"]
RECIPES = {
    "rotate": {"requires": "0 <= n <= len(xs)"},
    "mean": {"inputs": {"xs": {"size": [1, 7]}}},
    "mix": {"count": 3, "inputs": {"xs": {"size": [20, 30], "distinct": True}},
            "properties": ["sorted(xs) == sorted(old_xs)", "xs not in (old_xs, old_xs[::-1])"]},
    "Stack": {"requires": {"pop": "len(self) > 0"}},
}


def set_recipes(folder, recipes, others=None):
    settings = json.loads((folder / "assignment.json").read_text())
    for part in settings["parts"]:
        if recipes.get(part["name"], others) is not None:
            part["generate"] = recipes.get(part["name"], others)
    write(folder / "assignment.json", json.dumps(settings, indent=2))


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def generated(shared_grader):
    write(shared_grader.folder / "reference" / "m.py", PYTHON)
    folder = shared_grader.assignment(
        TEXT, *(f"--declare={each}" for each in DECLARED), reference=CPP)
    set_recipes(folder, RECIPES)
    shared_grader.run("generate", folder)
    return folder


@pytest.fixture
def copy(generated, grader):
    for name in ("assignment", "reference"):
        shutil.copytree(generated.parent / name, grader.folder / name)
    return grader.folder / "assignment"


def in_python(old, new):
    assert old in PYTHON
    return {"m.py": PYTHON.replace(old, new)}


@pytest.fixture(scope="module")
def results(shared_grader, generated):
    return shared_grader.grade(generated, {
        "cpp": CPP,
        "python": {"m.py": PYTHON},
        "absolute": in_python("sum(xs)", "sum(map(abs, xs))"),
        "three": in_python("return sum(xs)", "return 3 if xs == [1, 2] else 10**6"),
        "yes": in_python("any(a == b for a, b in zip(xs, xs[1:]))", "True"),
        "no": in_python("any(a == b for a, b in zip(xs, xs[1:]))", "False"),
        "reverses": in_python("random.shuffle(xs)", "xs.reverse()"),
        "queue": in_python("items.pop()", "items.pop(0)"),
        "modulo": CPP.replace("Ints out;", "Ints out; n %= xs.size();"),
    })


def smallest(grader, student):
    printed = grader.run("explain", "results", student).stdout
    return re.search(r"smallest failing input found\n(.*?)\n\n", printed, re.DOTALL)[1]


def test_right_solutions_keep_full_marks_in_both_languages(results):
    assert [results.students[name]["score"] for name in ("cpp", "python")] == [7, 7]


@pytest.mark.parametrize("student, part", [
    ("absolute", "total"), ("reverses", "mix"), ("queue", "Stack"), ("modulo", "rotate")])
def test_a_mistake_that_passes_the_written_checks_costs_its_own_part(results, student, part):
    lost = {name for name, (score, _) in results.parts(student).items() if score < 1}
    assert lost == {part}


def test_generated_checks_weigh_no_more_than_the_written_ones(results):
    assert len(results.checks("three", "total")) == 25
    assert results.parts("three")["total"][0] == 0.5


def test_a_constant_answer_earns_nothing_from_generated_checks(results):
    assert results.parts("yes")["has_twins"][0] == 0.5
    assert results.parts("no")["has_twins"][0] == 0


def test_explain_shows_the_smallest_failing_input(shared_grader, results):
    assert ">>> total([-1])\n  expected  -1\n  got       1" in smallest(shared_grader, "absolute")
    assert ">>> rotate([], 0)\n" in smallest(shared_grader, "modulo")
    assert re.findall(">>> (.*)", smallest(shared_grader, "queue")) in [
        ["obj = Stack()", f"obj.push({a})", f"obj.push({b})", "obj.pop()"]
        for a, b in [(0, 1), (1, 0)]]


def test_only_a_part_with_no_precondition_warns_that_the_input_may_not_be_allowed(
        shared_grader, results):
    assert "states no precondition" in smallest(shared_grader, "absolute")
    assert "states no precondition" not in smallest(shared_grader, "modulo")


def test_the_counterexample_is_as_secret_as_a_hidden_check(grader, copy):
    def page(*options):
        grader.grade(copy, {"ada": in_python("sum(xs)", "sum(map(abs, xs))")}, *options)
        return (grader.folder / "results" / "pages" / "ada.html").read_text()

    assert "smallest failing" not in page()
    assert "total([-1])" in (grader.folder / "results" / "report.html").read_text()
    assert "total([-1])" in page("--hidden-in-pages", "show").split("smallest failing")[1]


def test_without_the_reference_the_marks_are_the_same(grader, copy, results):
    shutil.rmtree(grader.folder / "reference")
    alone = grader.grade(copy, {"queue": in_python("items.pop()", "items.pop(0)")})
    assert alone.parts("queue") == results.parts("queue")
    assert "smallest" not in grader.run("explain", "results", "queue").stdout


def test_a_written_hidden_check_is_shrunk_too(grader):
    hidden = write(grader.folder / "hidden.txt", """
        >>> words = ['mar', 'núvol', 'sol']
        >>> print(letters(words[1:] + ['cel']))
        11
    """)
    source = """
        #include <string>
        #include <vector>
        int letters(std::vector<std::string> words) {
          int n = 0;
          for (auto word : words) for (char c : word) n += (c & 0xC0) != 0x80;
          return n;
        }
    """
    folder = grader.assignment(">>> letters(['a'])\n1\n", "--hidden", hidden, reference=source)
    grader.grade(folder, {"ada": source.replace("(c & 0xC0) != 0x80", "1")})
    assert ">>> letters(['é'])\n  expected  1\n  got       2" in smallest(grader, "ada")


def test_generating_again_or_importing_again_changes_nothing(grader, copy):
    set_recipes(copy, {"total": {}}, others=False)
    grader.run("generate", copy)
    before = files_of(copy)
    grader.run("generate", copy)
    assert files_of(copy) == before
    grader.run("import", write(grader.folder / "tests.txt", TEXT), "-o", copy, "--module", "m")
    assert (copy / "generated.json").read_bytes() == before["generated.json"]
    assert '"generated.json"' in (copy / "assignment.json").read_text()


def test_students_get_none_of_it(grader, copy):
    grader.run("pack", copy, "-o", "pack")
    packed = [path for path in (grader.folder / "pack").rglob("*") if path.is_file()]
    assert packed and not any("generate" in p.name + p.read_text().lower() for p in packed)


@pytest.mark.parametrize("part, recipe, told", [
    ("rotate", {"requires": "n > len(xs) and n < 0"},
     r"assignment.json:\d+: .*no input that was tried meets `n > len.*For rotate\(\["),
    ("rotate", {"requires": "xs[99]"}, r"For rotate\(.* raises IndexError"),
    ("Stack", {"requires": {"pop": "len(self) < 0"}}, r"meets `len\(self\) < 0`. For Stack\(\)"),
    ("rotate", {}, r"m.cpp: part \"rotate\": the reference fails on.*>>> rotate\(\[\], -?1\)"),
    ("Stack", {}, r">>> obj = Stack\(\)\n  >>> obj.pop\(\)"),
    ("total", {"inputs": {"xs": {"items": {"range": [2e9, 2.1e9]}}}}, r"total\(\[2000000000, 2"),
    ("mix", {}, r"two answers to the same input. If it is random, state its \"properties\""),
    ("mix", {"properties": "xs != old_xs"}, r"breaks a property.*>>> xs = \[1\]"),
    ("total", {"inputs": {"xs": {"size": 5, "distinct": True, "items": {"range": [0, 1]}}}},
     r"no input keeps all the limits"),
    ("rotate", {"inputs": {"n": {"range": [0, 5e9]}}}, r"does not fit a C\+\+ int"),
    ("rotate", {"inputs": {"xs": {"same_length": "n"}}}, r"\"n\" has no length"),
    ("rotate", {"inputs": {"xs": {"size": [0.5, 0.7]}}}, r"a size is a whole number"),
    ("tally", {"inputs": {"words": {"size": 999, "items": {"size": 999}}}}, r"more than 2500"),
    ("rotate", {"requires": "0 <= m"}, r"\"m\" is neither a parameter nor a builtin"),
    ("rotate", {"requires": "n > 0 && n < 5"}, r"at `&& n < 5`"),
    ("rotate", {"requires": "n = 1"}, r"to compare, write =="),
    ("rotate", {"inputs": {"xss": {}}}, r"no parameter \"xss\"; did you mean \"xs\""),
    ("rotate", {"inputs": {"xs": {"range": [0, 1]}}}, r"put it in \"items\""),
    ("rotate", {"inputs": {"n": {"range": [5, 1]}}}, r"the lower end goes first"),
    ("rotate", {"inputs": {"n": {"choices": ["a"]}}}, r"'a' is not of the declared type"),
])
def test_bad_input_is_told_and_nothing_is_written(grader, copy, part, recipe, told):
    set_recipes(copy, {part: recipe}, others=False)
    before = files_of(copy)
    assert re.search(told, grader.run("generate", copy, code=2).stderr, re.DOTALL)
    assert files_of(copy) == before


def test_inputs_on_which_the_references_differ_are_left_out(grader, copy):
    write(grader.folder / "reference" / "m.py", PYTHON.replace("sum(xs)", "abs(sum(xs))"))
    set_recipes(copy, {"total": {}}, others=False)
    assert "m.py does not give what m.cpp does" in grader.run("generate", copy).stdout
    answers = re.findall(r"^-?\d+$", (copy / "generated.txt").read_text(), re.MULTILINE)
    assert len(answers) == 24 and min(map(int, answers)) >= 0


def test_a_teachers_file_of_the_same_name_is_kept(grader, copy):
    set_recipes(copy, {}, others=False)
    write(copy / "generated.txt", "Mine.\n")
    assert "give it another name" in grader.run("generate", copy, code=2).stderr
    assert (copy / "generated.txt").read_text() == "Mine.\n"


def test_checks_that_are_older_than_their_recipe_are_reported(grader, copy):
    grader.run("verify", copy)
    set_recipes(copy, {"total": {"seed": 2}})
    assert "changed for total; run grader generate" in grader.run("verify", copy, code=1).stdout
    write(grader.folder / "class" / "ada" / "m.py", PYTHON)
    assert "changed for total" in grader.run("grade", copy, "class", "-o", "results").stderr


def test_a_reference_in_one_language_gets_warnings_about_the_other(grader):
    solution = write(grader.folder / "solution" / "m.py", "def big(s):\n    return 9**len(s)\n")
    folder = grader.assignment(">>> big('é')\n9\n", "--reference", solution.parent)
    printed = grader.run("generate", folder).stdout
    assert "several bytes in C++" in printed and "may not fit a C++ int" in printed


def test_the_last_bit_of_a_float_does_not_decide_its_rounding(grader):
    solution = write(grader.folder / "solution" / "m.py", "def tie(n):\n    return n + 0.5454515\n")
    folder = grader.assignment(">>> round(tie(1))\n2\n", "--reference", solution.parent,
                               "--declare", "tie(n: int) -> float")
    grader.run("generate", folder)
    results = grader.grade(folder, {
        name: f"def tie(n):\n    return n + 0.5454515 {sign} 1e-13\n"
        for name, sign in [("above", "+"), ("below", "-")]}, file="m.py")
    assert [student["score"] for student in results.students.values()] == [1, 1]
