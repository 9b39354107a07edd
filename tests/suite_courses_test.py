"""The ways in which courses arrange their files, and in which students' C++ goes wrong."""

import json
import os

import pytest
from conftest import write

SHAPE_H = """\
#pragma once
#include <gtest/gtest.h>
#include <ostream>
#include "sizes.h"
namespace flat {
class Square {
 public:
  explicit Square(int side);
  int area() const;
  static int made;
  using Side = int;
 private:
  FRIEND_TEST(Shapes, Area);
  int side_;
};
std::ostream& operator<<(std::ostream& out, const Square& square);
int twice(int n);
}
"""
SHAPE_CPP = """\
#include "shape.h"
namespace flat {
int Square::made = 0;
Square::Square(int side) : side_(side) { ++made; }
int Square::area() const { return side_ * side_; }
std::ostream& operator<<(std::ostream& out, const Square& square) { return out << square.area(); }
int twice(int n) {
  if (n > LARGEST) {
    return 0;
  }
  return 2 * n;
}
}
"""
SOLUTION = {
    "shape.h": SHAPE_H, "shape.cpp": SHAPE_CPP,
    "bag.h": '#pragma once\ntemplate <class T> T same(T x);\n#include "bag.template"\n',
    "bag.template": "template <class T> T same(T x) { return x; }\n",
    "pile.h": '#pragma once\ntemplate <class T> T next(T x);\n#include "pile.cpp"\n',
    "pile.cpp": '#include "pile.h"\ntemplate <class T> T next(T x) { return x + 1; }\n',
}
SUITE = """\
#include <gtest/gtest.h>
#include <fstream>
#include "bag.h"
#include "shape.h"
using flat::Square;
static_assert(sizeof(Square::Side) == sizeof(int), "a side is an int");
TEST(Bag, Same) { EXPECT_EQ(same(4), 4); }
TEST(Shapes, Area) { EXPECT_EQ(Square(3).area(), 9); }
TEST(Shapes, Counts) { const int old = Square::made; Square(1); EXPECT_EQ(Square::made, old + 1); }
TEST(Shapes, Twice) {
  int n = 0;
  std::ifstream(std::string("data/") + "open.txt") >> n;
  EXPECT_EQ(flat::twice(n), 8);
}
struct Many : testing::TestWithParam<Square> {};
TEST_P(Many, Area) { EXPECT_GT(GetParam().area(), 0); }
INSTANTIATE_TEST_SUITE_P(Some, Many, testing::Values(Square(2)));
"""
HIDDEN = """\
#include <gtest/gtest.h>
#include <fstream>
#include "pile.h"
TEST(Pile, Next) { int n = 0; std::ifstream("data/shut.txt") >> n; EXPECT_EQ(next(n), 6); }
"""
SHAPES = {"Shapes.Area", "Shapes.Counts", "Shapes.Twice", "Some/Many.Area/0"}


def edited(**edits):
    """`shape_h=(old, new)` changes shape.h."""
    files = dict(SOLUTION)
    for name, (old, new) in edits.items():
        name = name.replace("_", ".")
        assert old in files[name]
        files[name] = files[name].replace(old, new)
    return files


MISTAKES = {
    "template_body": (edited(bag_template=("return x", "return 0")), {"Bag.Same"}),
    "no_printing": (edited(shape_cpp=("out << square.area();", "out")), {"Some/Many.Area/0"}),
    "last_brace": (edited(shape_cpp=("  }\n", "")), {"Shapes.Twice"}),
    "namespace_brace": (edited(shape_h=("n);\n}", "n);")), SHAPES),
    "no_endif": (edited(bag_h=("#pragma once", "#ifndef BAG_H")), {"Bag.Same"}),
    "global_write": (SOLUTION | {"shape.cpp": SHAPE_CPP + 'int w asm("write") = 0;\n'}, set()),
    "static_in_header": (edited(shape_h=("int twice", "int Square::made = 0;\nint twice"),
                                shape_cpp=("int Square::made = 0;", "")), set()),
    "newer_standard": (edited(shape_cpp=("int twice(int n) {", "consteval int two() { return 2; }"
                                                               "\nint twice(int n) {")), set()),
}


@pytest.fixture(scope="module")
def course(shared_grader):
    files = {"shapes_test.cpp": SUITE, "pile_test.cpp": HIDDEN, "sizes.h": "#define LARGEST 99\n",
             "data/open.txt": "4\n", "data/shut.txt": "5\n",
             **{f"solutions/shapes/{name}": text for name, text in SOLUTION.items()}}
    for name, text in files.items():
        write(shared_grader.folder / name, text)
    printed = shared_grader.run("import", "shapes_test.cpp", "--hidden", "pile_test.cpp",
                                "--reference", "solutions/shapes", "-o", "exam").stdout
    assert printed.startswith(f"Students hand in {', '.join(sorted(SOLUTION))}.\n"
                              "They are given sizes.h.\n")
    return shared_grader


@pytest.fixture(scope="module")
def results(course):
    students = {name: files for name, (files, _) in MISTAKES.items()}
    return course.grade("exam", students | {"long_side": edited(shape_h=("= int;", "= long;"))})


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_costs_only_the_tests_that_need_that_code(results, name):
    assert {check["call"] for part in results.record(name)["parts"] for check in part["checks"]
            if check["verdict"] != "passed"} == MISTAKES[name][1]


def test_a_failed_static_assert_outside_the_tests_is_left_to_the_teacher(results):
    assert results.parts("long_side")["Shapes"] == (None, "pending")
    assert results.parts("long_side")["Pile"] == (1, "passed")


def test_importing_one_file_again_keeps_hidden_data_hidden_and_takes_a_newer_header(course):
    header = write(course.folder / "sizes.h", "#define LARGEST 100\n")
    os.utime(header, (header.stat().st_mtime + 5,) * 2)
    course.run("import", "shapes_test.cpp", "-o", "exam")
    course.run("pack", "exam", "-o", "pack")
    packed = {path.name for path in (course.folder / "pack").rglob("*")}
    assert "open.txt" in packed and "shut.txt" not in packed
    assert "100" in (course.folder / "pack" / "sizes.h").read_text()


def test_a_second_exercise_keeps_the_first(course):
    write(course.folder / "solutions" / "half" / "half.h", "int half(int n) { return n / 2; }\n")
    write(course.folder / "half_test.cpp",
          '#include <gtest/gtest.h>\n#include "half.h"\n'
          "TEST(Bag, Half) { EXPECT_EQ(half(4), 2); }\n")
    command = ["import", "half_test.cpp", "--reference", "solutions/half", "-o", "exam"]
    assert "name a new exercise with --module" in course.run(*command, code=2).stderr
    assert "The reference scores 5 of 5." in course.run(*command, "--module", "half").stdout
    assignment = json.loads((course.folder / "exam" / "assignment.json").read_text())
    assert assignment["exercises"][1]["files"] == ["half.h"]
    assert assignment["parts"][-1]["name"] == "half.Bag"
