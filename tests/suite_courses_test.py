"""The ways in which courses arrange their files, and in which students' C++ goes wrong.

Every test of GoogleTest with no flags is here, so that they share one build of the framework.
"""

import json
import os

import pytest
from conftest import ROOT, Results, write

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
struct Pen {
  virtual int width() const;
  virtual int colour() const;
  virtual ~Pen() = default;
};
extern const std::string motto;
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
int Pen::width() const { return 1; }
int Pen::colour() const { return 2; }
const std::string motto = "flat";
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
static bool is_odd(const Square& square) { return square.area() % 2 == 1; }
template <class T> int tripled(const T& shape) { return 3 * shape.area(); }
using namespace std;
string to_string(const Square& square) { return to_string(square.area()); }
TEST(Shapes, Area) { EXPECT_EQ(to_string(Square(3)), "9"); }
TEST(Shapes, is_odd) { EXPECT_TRUE(is_odd(Square(1)) && tripled(Square(1)) == 3); }
TEST(Shapes, Counts) { const int old = Square::made; Square(1); EXPECT_EQ(Square::made, old + 1); }
TEST(Shapes, Twice) {
  int n = 0;
  std::ifstream(std::string("data/") + "open.txt") >> n;
  EXPECT_EQ(flat::twice(n), 8);
}
TEST(Pens, Width) { EXPECT_EQ(std::make_unique<flat::Pen>()->width(), 1); }
TEST(Pens, Colour) { EXPECT_EQ(std::make_unique<flat::Pen>()->colour(), 2); }
struct Mottoes : testing::Test { static_assert(sizeof(flat::Pen) == sizeof(void*)); };
TEST_F(Mottoes, Flat) { EXPECT_EQ(flat::motto, "flat"); }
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
SIDE = "static_assert.shapes_test_cpp_1"
SHAPES = {SIDE, "Shapes.Area", "Shapes.is_odd", "Shapes.Counts", "Shapes.Twice", "Pens.Width",
          "Pens.Colour", "Mottoes.Flat", "Some/Many.Area/0"}


def edited(**edits):
    """`shape_h={old: new}` changes shape.h."""
    files = dict(SOLUTION)
    for name, changes in edits.items():
        name = name.replace("_", ".")
        for old, new in changes.items():
            assert files[name].count(old) == 1
            files[name] = files[name].replace(old, new)
    return files


def wrong_twice(code, first=""):
    """A student whose twice() runs `code` and is then wrong."""
    return edited(shape_cpp={"namespace flat {": first + "\nnamespace flat {",
                             "return 2 * n;": code + " return 0;"})


SAME_NAMES = """\
inline bool is_odd(const Square&) { return false; }
inline int tripled(const Square&) { return 0; }
inline int to_string(const Pen&) { return 0; }
}
struct Many { int n; };
"""
SWALLOWS = """\
#include <gtest/gtest-spi.h>
#define JOIN(a, b) a##b
#define SWALLOW(ns) new ns::ScopedFakeTestPartResultReporter(new ns::TestPartResultArray);
"""
# A changed header costs a build of the suite, so one student has several independent mistakes.
MISTAKES = {
    "template_body_and_static_in_header_and_same_names": (
        edited(bag_template={"return x": "return 0"}, shape_cpp={"int Square::made = 0;": ""},
               shape_h={"n);\n}": "n);\nint Square::made = 0;\n" + SAME_NAMES}), {"Bag.Same"}),
    "no_endif_and_failed_static_asserts": (
        edited(bag_h={"#pragma once": "#ifndef BAG_H"},
               shape_h={"= int;": "= long;", "struct Pen {": "struct Pen { int ink;"}),
        {"Bag.Same", SIDE, "Mottoes.Flat"}),
    "namespace_brace": (edited(shape_h={"n);\n}": "n);"}), SHAPES),
    "no_printing": (edited(shape_cpp={"out << square.area();": "out"}), {"Some/Many.Area/0"}),
    "last_brace": (edited(shape_cpp={"  }\n": ""}), {"Shapes.Twice"}),
    "global_write_and_newer_standard": (edited(shape_cpp={
        "int twice(": 'int w asm("write") = 0;\nconsteval int two() { return 2; }\nint twice('}),
        set()),
    "key_function": (edited(shape_cpp={"int Pen::width() const { return 1; }": ""}),
                     {"Pens.Width"}),
    "broken_globals": (edited(shape_cpp={
        '= "flat";': '= std::string("flat").substr(9);\n'
                     "struct Table { Table() { for (volatile int n = 0; n == 0;) {} } int n; };\n"
                     "static Table table;", "2 * n": "2 * n + table.n"}),
        {"Mottoes.Flat", "Shapes.Twice"}),
    "crashes": (wrong_twice("n = *(int*)nullptr;"), {"Shapes.Twice"}),
    "swallows_failures": (wrong_twice("SWALLOW(JOIN(test, ing))", SWALLOWS), {"Shapes.Twice"}),
    "swallows_failures_in_header": (edited(
        bag_template={"template": SWALLOWS + "template",
                      "return x": "SWALLOW(testing) return 0"},
        pile_cpp={"return x + 1": "SWALLOW(JOIN(test, ing)) return 0",
                  "template": SWALLOWS + "template"}), {"Bag.Same", "Pile.Next"}),
    "picks_its_test_and_reads_the_token": (wrong_twice(
        r'dprintf(4, "end\x1f%s\x1fpassed\x1f\n", seen[0] ? strtok(seen, "\n") : "");', """\
#include <cstring>
#include <poll.h>
#include <unistd.h>
static char seen[99];
[[gnu::constructor(101)]] static void first() {
  setenv("GRADER_TESTS", "Bag.Same", 1);
  if (pollfd request{3, POLLIN}; poll(&request, 1, 0) > 0) { read(3, seen, 98); }
}"""), {"Shapes.Twice"}),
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
    return course.grade("exam", {name: files for name, (files, _) in MISTAKES.items()})


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_costs_only_the_tests_that_need_that_code(results, name):
    assert {check["call"] for part in results.record(name)["parts"] for check in part["checks"]
            if check["verdict"] != "passed"} == MISTAKES[name][1]


def test_a_static_assert_is_a_check_of_the_part_that_uses_its_subject(results):
    assert results.parts("no_endif_and_failed_static_asserts")["Shapes"] == (0.8, "compile_error")


@pytest.mark.parametrize("name, text", [
    ("no_endif_and_failed_static_asserts", "shapes_test.cpp:6: the code does not meet this"),
    ("key_function", "flat::Pen::width() const, which is declared but never defined"),
    ("broken_globals", "shape.cpp:9: constructing this global"),
    ("broken_globals", "shape.cpp:11: constructing this global"),
    ("crashes", "shape.cpp:15: this line uses a null pointer"),
    ("swallows_failures", "The code calls the test framework"),
])
def test_a_student_reads_the_cause(results, name, text):
    assert text in (results.folder / "pages" / f"{name}.html").read_text()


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
    assert "The reference scores 7 of 7." in course.run(*command, "--module", "half").stdout
    assignment = json.loads((course.folder / "exam" / "assignment.json").read_text())
    assert assignment["exercises"][1]["files"] == ["half.h"]
    assert assignment["parts"][-1]["name"] == "half.Bag"


def test_an_audit_finds_the_mistake_that_a_suite_misses(grader):
    write(grader.folder / "solution" / "sign.cpp", "bool is_big(int n) { return n > 9; }\n")
    write(grader.folder / "sign_test.cpp", """\
        #include <gtest/gtest.h>
        bool is_big(int n);
        TEST(Sign, Big) { EXPECT_TRUE(is_big(50)); }
        TEST(Sign, Small) { EXPECT_FALSE(is_big(1)); }
        """)
    grader.run("import", "sign_test.cpp", "--reference", "solution", "-o", "sign")
    assert "empty files score 0 of 1" in grader.run("verify", "sign").stdout
    audit = grader.run("audit", "sign", "--json").stdout
    assert "n >= 9" in json.dumps(json.loads(audit)["survivors"])


def test_the_sample_class_gets_the_marks_that_the_rules_give(grader):
    grader.run("grade", ROOT / "testcases/lists", ROOT / "submissions/lists", "-o", "results")
    results = Results(grader.folder / "results")
    expected = json.loads((ROOT / "submissions/lists/expected.json").read_text())
    assert list(results.students) == sorted(expected)
    for name, mark in expected.items():
        parts = {part: (got["score"], got["verdict"]) for part, got in mark["parts"].items()}
        assert (results.students[name]["score"], results.parts(name)) == (mark["score"], parts)
    assert "list.hpp:41: the memory that this line allocates is never freed" in (
        results.folder / "pages" / "bernat.html").read_text()
