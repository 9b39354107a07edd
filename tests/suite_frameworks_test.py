"""Catch2 and doctest suites, and their tags."""

import json
import re
import shutil
from pathlib import Path

import pytest
from conftest import write

DOCTEST_HEADER = Path("/usr/include/doctest/doctest.h")
STACK = """\
    struct Stack {
      Stack() : items(new int[4]) {}
      int *items, count = 0;
      ~Stack() { delete[] items; }
      void push(int n) { items[count++] = n; }
      int top() const { return items[count - 1]; }
    };
    """
TESTS = """\
    #include "stack.h"
    TEST_CASE("pushes, [then] peeks{0}[weight=3]") {{
      Stack stack;
      stack.push(5);
      {1}("one") {{ CHECK(stack.top() == 5); }}
      {1}("two") {{ stack.push(6); REQUIRE(stack.top() == 6); }}
    }}
    TEST_CASE("p*{0}[valgrind]") {{ Stack stack; stack.push(1); CHECK(stack.count == 1); }}
    TEST_CASE("worthless{0}[weight=0]") {{ CHECK(true); }}
    TEST_CASE({2}) {{ CHECK(false); }}
    TEST_CASE({3}) {{ CHECK(Stack().count == 1); }}
    static_assert(sizeof(Stack::count) == sizeof(int), "");
    """
CATCH = TESTS.format('", "', "SECTION", '"off", "[.]"', '"excused", "[!mayfail]"')
DOCTEST = TESTS.replace(']")', ']"))').format(
    '" * doctest::description("', "SUBCASE", '"off" * doctest::skip()',
    '"excused" * doctest::may_fail()')
SUITES = {
    "catch3": "\n    #include <catch2/catch_test_macros.hpp>\n" + CATCH,
    "doctest": '    #define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n'
               '    #include "doctest.h"\n' + DOCTEST,
}


def imported(grader, framework):
    write(grader.folder / "solution" / "stack.h", STACK)
    write(grader.folder / "tests.cpp", SUITES[framework])
    if framework == "doctest":  # As a course keeps it, beside the tests.
        shutil.copy(DOCTEST_HEADER, grader.folder)
    return grader.run("import", "tests.cpp", "--reference", "solution", "-o", "stack").stdout


@pytest.mark.parametrize("framework", ["catch3", "doctest"])
def test_weights_and_memory_tags_count_and_skipped_tests_do_not(grader, framework):
    summary = imported(grader, framework)
    assert "has 4 public tests, in part tests; 2 skipped" in summary
    assert ("only version 2 is installed" in summary) == (
        framework == "catch3" and not Path("/usr/include/catch2/catch_all.hpp").exists())
    results = grader.grade("stack", {
        "leaks": STACK.replace("delete[] items;", ""),
        "wrong": STACK.replace("count - 1", "0"),
        "throws": STACK.replace("return items[count - 1];", 'throw "no";'),
    }, file="stack.h")
    assert {name: results.parts(name)["tests"] for name in results.students} == {
        "leaks": (0.83, "rule_broken"), "wrong": (0.5, "wrong_answer"),
        "throws": (0.5, "runtime_error")}
    assert "5 == 6" in grader.run("explain", "results", "wrong").stdout
    assert "stack.h:2: the memory" in grader.run("explain", "results", "leaks").stdout
    assert "stack.h:6: this line threw" in grader.run("explain", "results", "throws").stdout


def test_a_tag_that_is_removed_no_longer_counts(grader):
    imported(grader, "doctest")
    write(grader.folder / "tests.cpp", re.sub(r"\[(weight=3|valgrind)]", "", SUITES["doctest"]))
    grader.run("import", "tests.cpp", "-o", "stack")
    (case,) = json.loads((grader.folder / "stack" / "tests.json").read_text())["cases"]
    assert [(step.get("weight"), step["test"]) for step in case["steps"][:2]] == [(None, {})] * 2


def test_a_file_with_both_the_solution_and_its_tests_is_graded_by_the_teachers_tests(grader):
    text = """\
        #define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
        #include "doctest.h"
        namespace flat { int square(int n) { return n * n; } }
        using namespace flat;
        TEST_SUITE("squares") {
          TEST_CASE("of two") { CHECK(square(2) == 4); }
          TEST_CASE("of three") { CHECK(square(3) == 9); }
        }
        """
    write(grader.folder / "solution" / "hello.cpp", text)
    copy = Path(shutil.copy(DOCTEST_HEADER, grader.folder / "solution"))
    printed = grader.run("import", "solution/hello.cpp", "--reference", "solution", "-o", "hello")
    assert "leak" not in printed.stdout
    edited = text.replace("n * n", "n + n /* _Pragma */").replace("== 9", "== 6")
    results = grader.grade(
        "hello", {"edits_tests": {"hello.cpp": edited, "doctest.h": copy.read_bytes()}})
    assert results.parts("edits_tests") == {"hello": (0.5, "wrong_answer")}
    grader.run("pack", "hello", "-o", "pack")
    assert not any("n * n" in path.read_text()
                   for path in (grader.folder / "pack").rglob("*") if path.is_file())
