"""Rules are decided from what the code did. Each variant is a part of one file, compiled once."""

import textwrap
from typing import NamedTuple

import pytest

from conftest import write

KEPT, BROKEN, PENDING = (1, "passed"), (0, "rule_broken"), (None, "pending")


class Variant(NamedTuple):
    """A part. In its examples and its code, `F` stands for its name."""

    examples: str
    rule: dict
    code: str
    mark: tuple


def variants(examples, rule, template, **bodies):
    return {
        name: Variant(textwrap.dedent(examples), rule, template.replace("BODY", body), mark)
        for name, (mark, body) in bodies.items()
    }


def calls(*functions):
    return {"rule": "calls", "functions": functions}


def forbids(*functions):
    return {"rule": "forbids", "functions": functions}


GIVEN = """
    #pragma once
    #include <algorithm>
    #include <vector>

    inline int given_sum(int n) { return n == 0 ? 0 : n + given_sum(n - 1); }
    inline void given_order(std::vector<int>& xs) { std::sort(xs.begin(), xs.end()); }
    namespace course {
    inline int total(int n) { return n == 0 ? 0 : n + total(n - 1); }
    }
    int defined_by_student(int n);
    struct Summer {
      int up_to(int n);
    };
    struct Shape {};
    struct Polygon : Shape {};
"""

PREAMBLE = """
    #include <algorithm>
    #include <cstdlib>
    #include <functional>
    #include <limits>
    #include <list>
    #include <numeric>
    #include <set>
    #include <string>
    #include <thread>
    #include <vector>
    #include "course.hpp"
    #include "generator.hpp"
    using namespace std;

    int gauss(int n) { return n * (n + 1) / 2; }
    int down(int n) { return n == 0 ? 0 : n + down(n - 1); }
    int __private(int n) { return n == 0 ? 0 : n + __private(n - 1); }
    int pong(int n);
    int ping(int n) { return n == 0 ? 0 : n + pong(n - 1); }
    int pong(int n) { return n == 0 ? 0 : n + ping(n - 1); }
    int defined_by_student(int n) { return n == 0 ? 0 : n + defined_by_student(n - 1); }
    int Summer::up_to(int n) { return n == 0 ? 0 : n + up_to(n - 1); }
    int through_gauss(int n) { return gauss(n); }
    void thrower() { throw 1; }
    void tidy(vector<int>& xs) { std::sort(xs.begin(), xs.end()); }
    int by_value(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }
    namespace mine {
    void sort(vector<int>& xs) {
      for (int& a : xs) for (int& b : xs) if (a < b) swap(a, b);
    }
    }
"""

SUM = ">>> F(4)\n10\n>>> F(0)\n0\n", "int F(int n) { BODY }"
ORDER = ">>> F([3, 1, 2])\n[1, 2, 3]\n", "vector<int> F(vector<int> xs) { BODY return xs; }"
LAST = ">>> xs = [1, 2]\n>>> F(xs)\n2\n"
DOUBLES = "Generator<int> F(Generator<int> xs) { BODY }"
AS_IT_GOES = "for (int x : xs) co_yield 2 * x;"
ALL_FIRST = "vector<int> all; for (int x : xs) all.push_back(x); for (int x : all) co_yield 2 * x;"

VARIANTS = {
    **variants(
        SUM[0], {"rule": "recursive"}, SUM[1],
        recurses_itself=(KEPT, "return n == 0 ? 0 : n + F(n - 1);"),
        recurses_in_helper=(KEPT, "return down(n);"),
        recurses_in_underscored_helper=(KEPT, "return __private(n);"),
        recurses_mutually=(KEPT, "return ping(n);"),
        recurses_in_lambda=(
            KEPT, "function<int(int)> go = [&](int k) { return k ? k + go(k - 1) : 0; };"
                  "return go(n);"),
        recurses_in_generic_lambda=(
            KEPT, "auto go = [](auto self, int k) -> int { return k ? k + self(self, k - 1) : 0; };"
                  "return go(go, n);"),
        recurses_in_thread=(KEPT, "thread([&] { n = down(n); }).join(); return n;"),
        recurses_in_function_that_header_declares=(KEPT, "return defined_by_student(n);"),
        recurses_in_method_that_header_declares=(KEPT, "return Summer().up_to(n);"),
        repeats_a_call=(BROKEN, "gauss(n); return gauss(n);"),
        repeats_a_call_that_threw=(
            BROKEN, "for (int i : {1, 2}) try { thrower(); } catch (int) {} return gauss(n);"),
        repeats_a_call_in_threads=(
            BROKEN, "auto work = [] { this_thread::sleep_for(20ms); };"
                    "jthread a(work), b(work); return gauss(n);"),
        recurses_in_comment=(BROKEN, "/* return n + F(n - 1); */ return gauss(n);"),
        recurses_in_dead_code=(BROKEN, "return n < 0 ? F(-n) : gauss(n);"),
        recurses_in_library=(
            BROKEN, "set<int> s{1, 2, 3, 4}; vector<int> v(99);"
                    "stable_sort(v.begin(), v.end(), [](int a, int b) { return a < b; });"
                    "return gauss(n);"),
        recurses_in_implicit_members=(
            BROKEN, "struct Node { vector<Node> children; }; Node tree{{Node{{Node{}}}}};"
                    "Node copy = tree; copy = tree; return gauss(n);"),
        recurses_in_given_header=(BROKEN, "return given_sum(n);"),
        recurses_in_given_namespace=(BROKEN, "return course::total(n);")),
    **variants(
        ">>> list(F(F(iter([1, 2]))))\n[4, 8]\n", {"rule": "recursive"}, DOUBLES,
        is_only_nested_by_the_test=(BROKEN, AS_IT_GOES)),
    **variants(
        ">>> list(F(2))\n[2, 1]\n", {"rule": "recursive"}, "Generator<int> F(int n) { BODY }",
        generator_recurses=(KEPT, "if (n) { co_yield n; for (int k : F(n - 1)) co_yield k; }"),
        generator_loops=(BROKEN, "for (; n; --n) co_yield n;")),
    **variants(
        SUM[0], calls("gauss", "given_sum"), SUM[1],
        calls_it=(KEPT, "return gauss(n);"),
        calls_the_other=(KEPT, "return given_sum(n);"),
        calls_it_in_helper=(KEPT, "return through_gauss(n);"),
        calls_it_through_library=(KEPT, "return function<int(int)>(gauss)(n);"),
        calls_it_in_thread=(KEPT, "thread(gauss, n).join(); return down(n);"),
        calls_it_in_comment=(BROKEN, "/* gauss(n) */ return down(n);"),
        calls_it_in_dead_code=(BROKEN, "return n < 0 ? gauss(n) : down(n);")),
    **variants(
        SUM[0], calls("is_only_called_by_the_test"), SUM[1],
        is_only_called_by_the_test=(BROKEN, "return [&] { return down(n); }();")),
    **variants(
        ORDER[0], calls("std::sort"), ORDER[1],
        calls_library=(KEPT, "sort(xs.begin(), xs.end());"),
        calls_namesake=(BROKEN, "mine::sort(xs);")),
    **variants(
        ORDER[0], forbids("sort"), ORDER[1],
        uses_std_sort=(BROKEN, "std::sort(xs.begin(), xs.end());"),
        uses_ranges_sort=(BROKEN, "ranges::sort(xs);"),
        uses_list_sort=(
            BROKEN, "list<int> l(xs.begin(), xs.end()); l.sort(); xs.assign(l.begin(), l.end());"),
        uses_sort_in_helper=(BROKEN, "tidy(xs);"),
        uses_sort_in_lambda=(BROKEN, "[&] { sort(xs.begin(), xs.end(), less<>()); }();"),
        uses_own_sort=(KEPT, "mine::sort(xs);"),
        uses_sort_in_dead_code=(KEPT, "if (xs.empty()) tidy(xs); mine::sort(xs);"),
        given_header_uses_sort=(KEPT, "given_order(xs);")),
    **variants(
        ORDER[0], forbids("move_backward"), ORDER[1],
        library_uses_it=(KEPT, "sort(xs.begin(), xs.end());")),
    **variants(
        ORDER[0], forbids("qsort"), ORDER[1],
        uses_shared_library=(PENDING, "qsort(xs.data(), xs.size(), sizeof(int), by_value);")),
    **variants(
        SUM[0], forbids("strlen"), SUM[1],
        library_uses_shared_library=(KEPT, 'return gauss(n) + string(n ? "" : "").size();')),
    **variants(
        ">>> F(-4)\n4\n", forbids("abs"), SUM[1],
        uses_compilers_builtin=(PENDING, "return abs(n);")),
    **variants(
        SUM[0], forbids("max", "accumulate", "find", "to_string", "reverse", "swap"), SUM[1],
        uses_max=(BROKEN, "return max(gauss(n), 0);"),
        uses_ranges_max=(BROKEN, "return ranges::max({gauss(n), 0});"),
        uses_accumulate=(BROKEN, "return accumulate(&n, &n, gauss(n));"),
        uses_find_of_string=(BROKEN, 'return string("ab").find("a") + gauss(n);'),
        uses_to_string=(BROKEN, "return stoi(to_string(gauss(n)));"),
        uses_ranges_reverse=(BROKEN, "string s; ranges::reverse(s); return gauss(n);"),
        uses_largest_int=(KEPT, "int top = numeric_limits<int>::max(); return gauss(n) % top;"),
        uses_none=(KEPT, 'string s = "a"; s += s + "b"; set<string> all{s}; return gauss(n);')),
    **variants(
        LAST, {"rule": "keeps_arguments"}, "BODY",
        reads_argument=(KEPT, "int F(vector<int>& xs) { return xs.back(); }"),
        changes_its_copy=(KEPT, "int F(vector<int> xs) { xs[0] = 0; return xs.back(); }"),
        changes_argument=(BROKEN, "int F(vector<int>& xs) { xs[0] = 0; return xs.back(); }")),
    **variants(
        ">>> F([1])\nTraceback (most recent call last):\nValueError: no\n",
        {"rule": "keeps_arguments"}, "void F(vector<int>& xs) { BODY }",
        changes_argument_and_throws=(BROKEN, 'xs.clear(); throw invalid_argument("no");')),
    **variants(
        ">>> F([1, 2])\n[1, 2]\n", {"rule": "returns_new"}, "BODY",
        returns_copy=(KEPT, "vector<int> F(vector<int>& xs) { return xs; }"),
        returns_argument=(BROKEN, "vector<int>& F(vector<int>& xs) { return xs; }")),
    **variants(
        ">>> list(F(iter([1, 2, 3])))\n[2, 4, 6]\n", {"rule": "lazy"}, DOUBLES,
        reads_as_it_goes=(KEPT, AS_IT_GOES),
        reads_all_first=(BROKEN, ALL_FIRST)),
    **variants(
        ">>> next(F(iter([1, 2, 3])))\n2\n", {"rule": "lazy"}, DOUBLES,
        reads_one_for_one=(KEPT, AS_IT_GOES),
        reads_all_for_one=(BROKEN, ALL_FIRST)),
    **variants(
        ">>> next(F(2))\n2\n", {"rule": "lazy"}, "BODY",
        returns_generator=(KEPT, "Generator<int> F(int n) { co_yield n; }"),
        returns_vector=(BROKEN, "vector<int> F(int n) { return {n}; }")),
    **variants(
        ">>> F(3).sides\n3\n", {"rule": "inherits", "base": "Shape"},
        "struct F BODY int sides; F(int n) : sides(n) {} };",
        Derives=(KEPT, ": Shape {"),
        DerivesIndirectly=(KEPT, ": Polygon {"),
        OnlyContains=(BROKEN, "/* : Shape */ { Shape shape;")),
    **variants(
        SUM[0], {"rule": "recursive", "penalty": 0.25}, SUM[1],
        pays_penalty=((0.75, "rule_broken"), "return gauss(n);"),
        pays_penalty_from_what_it_earned=((0.25, "wrong_answer"), "return 10;"),
        pays_no_more_than_it_earned=((0, "wrong_answer"), "return 7;")),
    **variants(
        SUM[0], {"rule": "recursive"}, SUM[1],
        recurses_and_crashes=((0.5, "runtime_error"), "if (n) { down(n); abort(); } return 0;")),
    **variants(
        SUM[0], forbids("sort"), SUM[1],
        sorts_and_crashes=(BROKEN, "if (n) { vector<int> v(2); tidy(v); abort(); } return 0;")),
}


def named(text, name):
    return text.replace("F(", name + "(").replace("struct F", "struct " + name)


@pytest.fixture(scope="module")
def results(shared_grader):
    write(shared_grader.folder / "assignment" / "given" / "course.hpp", GIVEN)
    assignment = shared_grader.assignment(
        "".join(named(each.examples, name) for name, each in VARIANTS.items()),
        parts={name: {"rules": [each.rule]} for name, each in VARIANTS.items()})
    code = "\n".join(named(each.code, name) for name, each in VARIANTS.items())
    return shared_grader.grade(assignment, {"ada": textwrap.dedent(PREAMBLE) + code})


@pytest.mark.parametrize("name", VARIANTS)
def test_rule(results, name):
    assert results.parts("ada")[name] == VARIANTS[name].mark


def test_a_broken_rule_names_the_function_and_the_call(results):
    part = next(p for p in results.record("ada")["parts"] if p["name"] == "uses_std_sort")
    assert "not call sort, and did in uses_std_sort([3, 1, 2])" in part["rules"][0]["message"]


def test_rules_about_arguments_that_are_objects(grader):
    assignment = grader.assignment(
        """
        >>> same(Box(1)).n  # grader: part=same
        1
        >>> copied(Box(1)).n  # grader: part=copied
        1
        >>> peek(Box(1))
        1
        """,
        "--declare", "same(b: Box) -> Box", "--declare", "copied(b: Box) -> Box",
        parts={"same": {"covers": ["same"], "rules": [{"rule": "returns_new"}]},
               "copied": {"covers": ["copied"], "rules": [{"rule": "returns_new"}]},
               "peek": {"rules": [{"rule": "keeps_arguments"}]}})
    parts = grader.grade(assignment, {"ada": """
        struct Box { int n; Box(int k) : n(k) {} };
        Box& same(Box& b) { return b; }
        Box copied(Box& b) { return b; }
        int peek(Box& b) { return b.n--; }
    """}).parts("ada")
    assert (parts["same"], parts["copied"], parts["peek"]) == (BROKEN, KEPT, PENDING)


def test_leaving_the_source_out_does_not_dodge_a_rule(grader):
    assignment = grader.assignment(
        ">>> f(4)\n10\n>>> g(1)\n2\n>>> h(1)\n3\n",
        parts={"f": {"rules": [{"rule": "recursive"}]}, "h": {"rules": [{"rule": "recursive"}]}})
    source = write(grader.folder / "m.cpp", """
        int f(int n) { return n * (n + 1) / 2; }
        int g(int n) { return n + 1; }
        int h(int n) { return n; }
    """)
    grader.run("build", assignment, source, "-o", "class/ada")
    results = grader.grade(assignment, {})
    # No decision on its rule could give h a point.
    assert results.parts("ada") == {"f": PENDING, "g": KEPT, "h": (0, "wrong_answer")}
    student = results.students["ada"]
    assert (student["status"], student["score"]) == ("pending", None)
    assert "without the source" in student["reason"]
