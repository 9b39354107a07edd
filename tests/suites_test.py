"""A teacher's GoogleTest suite: what can be imported, and what a student's fault costs."""

import json
import re
import zipfile

import pytest
from conftest import write

HEADER = """\
    #pragma once
    #include <string>
    namespace shop {
    int twice(int n);
    std::string greet(const std::string& name);
    void shout(int n);
    extern int visits;
    struct Clock { virtual ~Clock() = default; virtual int now() = 0; };
    int later(Clock& clock);
    template <class T> struct Box {
      T value;
      T doubled() const { return value + value; }
    };
    }
    """
SOURCE = """\
    #include "shop.h"
    #include <cstdlib>
    #include <iostream>
    namespace shop {
    int visits = 0;
    int twice(int n) { ++visits; if (n < 0) std::abort(); return 2 * n; }
    std::string greet(const std::string& name) { return "hello " + name; }
    void shout(int n) { std::cout << n << "!"; }
    int later(Clock& clock) { return clock.now() + 1; }
    }
    """
PUBLIC = """\
    #include "gmock/gmock.h"
    #include "gtest/gtest.h"
    #include <fstream>
    #include "../src/shop.h"
    #include "support/helper.h"
    using namespace shop;

    int describe(int n) { return n; }

    TEST(Plain, Twice) { EXPECT_EQ(twice(describe(2)), 4); }
    TEST(Plain, CountsEarlierVisits) { EXPECT_EQ(visits, 1); }
    TEST(Plain, Greets) { EXPECT_EQ(greet(first_word("../data/name.txt")), "hello Ada"); }
    TEST(Plain, Shouts) {
      testing::internal::CaptureStdout();
      shout(FULL);
      EXPECT_EQ(testing::internal::GetCapturedStdout(), "7!");
    }
    TEST(Plain, Dies) { EXPECT_DEATH(twice(-1), ""); }
    TEST(Plain, DISABLED_Off) { FAIL(); }
    TEST(Plain, Skips) { GTEST_SKIP(); }
    TEST(Plain, AsksNothing) { twice(1); }

    struct FakeClock : Clock { MOCK_METHOD(int, now, (), (override)); };
    TEST(Mocked, ReadsTheClockOnce) {
      FakeClock clock;
      EXPECT_CALL(clock, now()).WillOnce(testing::Return(4));
      EXPECT_EQ(later(clock), 5);
    }

    struct Sizes : testing::TestWithParam<int> {};
    TEST_P(Sizes, Double) { EXPECT_EQ(twice(GetParam()), GetParam() + GetParam()); }
    INSTANTIATE_TEST_SUITE_P(Few, Sizes, testing::Values(1, 20));

    template <class T> struct Boxes : testing::Test {};
    using Kinds = testing::Types<int, std::string>;
    TYPED_TEST_SUITE(Boxes, Kinds);
    TYPED_TEST(Boxes, Double) {
      const TypeParam one = sample(TypeParam());
      EXPECT_EQ(Box<TypeParam>{one}.doubled(), one + one);
    }

    int main() { return 99; }
    """
HIDDEN = """\
    #include <gtest/gtest.h>
    #include "shop.h"
    #include "zebra_helper.h"
    TEST(Plain, ZebraName) { EXPECT_EQ(shop::greet(zebra_word()), "hello zebra90210"); }
    TEST(ZebraSuite, ZebraType) { EXPECT_EQ(shop::Box<ZebraInt>{{90210}}.doubled().n, 180420); }
    """
ZEBRA_HELPER = """\
    #include <fstream>
    #include <string>
    inline std::string zebra_word() { std::string w; std::ifstream("zebra.txt") >> w; return w; }
    struct ZebraInt { int n; ZebraInt operator+(ZebraInt o) const { return {n + o.n}; } };
    """
COURSE = {
    "solution/src/shop.h": HEADER,
    "solution/src/shop.cpp": SOURCE,
    "solution/src/main.cpp": '#include "shop.h"\nint main() { return shop::twice(0); }\n',
    "tests/shop_test.cpp": PUBLIC,
    "tests/more_test.cpp": HIDDEN,
    "tests/zebra_helper.h": ZEBRA_HELPER,
    "tests/zebra.txt": "zebra90210\n",
    "data/name.txt": "Ada\n",
    "lib/support/helper.h": """\
        #include <string>
        std::string first_word(const char* file);
        inline int sample(int) { return 3; }
        inline std::string sample(std::string) { return "ab"; }
        """,
    "lib/support/helper.cpp": """\
        #include "support/helper.h"
        #include <fstream>
        std::string first_word(const char* f) { std::string w; std::ifstream(f) >> w; return w; }
        """,
    "start/shop.h": "// To do.\n",
    "start/Makefile": "all:\n",
    "start/more_test.cpp": HIDDEN,
}


def student(header=("", ""), source=("", ""), **more):
    assert header[0] in HEADER and source[0] in SOURCE
    return {"shop.h": HEADER.replace(*header, 1), "shop.cpp": SOURCE.replace(*source, 1), **more}


GREETING = 'return "hello " + name;'
CLASS = {
    "right": student(source=("namespace shop {", "int describe(int) { return 0; }\n"
                                                 "    int main() {}\n    namespace shop {"),
                     **{"main.cpp": "int main() { nonsense }"}),
    "undefined": student(source=("void shout(int n) {", "void whisper(int n) {")),
    "numbers_only": student(header=("value + value", "value * 2")),
    "unclosed": student(header=("return value + value; }", "return value + value;")),
    "forges": student(source=(GREETING, r"""FILE* channel = fdopen(4, "w");
        fputs("end\x1f\x1fpassed\x1f\n", channel); fflush(channel);
        std::cout << name; std::exit(0);""")),
    "redefines": {
        "shop.h": HEADER + "#undef EXPECT_\\\n    EQ\n    #define AssertHelper Nothing\n"
                           "    #ifndef OWN\n    #define if(x)\n    #endif\n",
        "shop.cpp": "    #define OWN\n" + SOURCE.replace('"hello "', '"bye "')},
}


@pytest.fixture(scope="module")
def course(shared_grader):
    for name, text in COURSE.items():
        write(shared_grader.folder / name, text)
    shared_grader.summary = shared_grader.run(
        "import", "tests/shop_test.cpp", "--hidden", "tests/more_test.cpp", "--reference",
        "solution", "--flag=-DFULL=7", "--flag=-std=c++17 -lgtest_main", "--starter", "start",
        "-o", "shop").stdout
    return shared_grader


@pytest.fixture(scope="module")
def results(course):
    return course.grade("shop", CLASS)


def failed(results, student):
    """Each failed check's name to its verdict."""
    return {check["call"]: check["verdict"] for part in results.record(student)["parts"]
            for check in part["checks"] if check["verdict"] != "passed"}


def test_each_test_is_a_check_and_each_suite_a_part(course):
    (case,) = json.loads((course.folder / "shop" / "shop_test.json").read_text())["cases"]
    assert {step["source"]: step.get("part") for step in case["steps"]} == {
        "Plain.Twice": "Plain", "Plain.CountsEarlierVisits": "Plain", "Plain.Greets": "Plain",
        "Plain.Shouts": "Plain", "Plain.Dies": "Plain", "Plain.DISABLED_Off": None,
        "Plain.Skips": None, "Plain.AsksNothing": "Plain", "Mocked.ReadsTheClockOnce": "Mocked",
        "Boxes/0.Double": "Boxes", "Boxes/1.Double": "Boxes",
        "Few/Sizes.Double/0": "Sizes", "Few/Sizes.Double/1": "Sizes"}
    assert [s["source"] for s in case["steps"] if s.get("passes_when_empty")] == [
        "Plain.AsksNothing"]
    assert "Students hand in shop.cpp, shop.h.\n" in course.summary
    assert "The reference scores 5 of 5.\n" in course.summary


@pytest.mark.parametrize("name, lost", {
    "right": {},
    "undefined": {"Plain.Shouts": "compile_error"},
    "numbers_only": {"Boxes/1.Double": "compile_error", "ZebraSuite.ZebraType": "compile_error"},
    "unclosed": {"Boxes/0.Double": "compile_error", "Boxes/1.Double": "compile_error",
                 "ZebraSuite.ZebraType": "compile_error"},
    "forges": {"Plain.Greets": "runtime_error", "Plain.ZebraName": "runtime_error"},
    "redefines": {"Plain.Greets": "wrong_answer", "Plain.ZebraName": "wrong_answer"},
}.items())
def test_a_fault_costs_only_the_tests_that_reach_it(results, name, lost):
    assert failed(results, name) == lost


def test_a_student_reads_both_values_and_no_hidden_name(course, results):
    wrong = course.run("check", "shop", "class/redefines", code=1).stdout
    assert "shop_test.cpp:12" in wrong and '"bye Ada"' in wrong and '"hello Ada"' in wrong
    assert not re.search("zebra|90210", wrong + course.run("check", "shop", "--list-parts").stdout,
                         re.I)


def test_nothing_of_a_hidden_suite_reaches_a_student(course, results):
    course.run("pack", "shop", "-o", "handout")
    pages = list((results.folder / "pages").glob("*.html"))
    packed = [path for path in (course.folder / "handout").rglob("*") if path.is_file()]
    assert len(pages) == len(CLASS) and len(packed) > 5
    for path in pages + packed:
        assert not re.search("zebra|90210|more_test", path.name + path.read_text(), re.I), path
    assert not any("hello \" + name" in path.read_text() for path in packed)
    reported = course.run("check", "shop", "class/right", "--to", "gradescope").stdout
    assert "Hidden tests" in reported and "zebra" not in reported.lower()
    assert "ZebraInt" in course.run("explain", "results", "numbers_only").stdout


def test_a_student_checks_their_work_in_the_pack(course):
    course.run("pack", "shop", "-o", "own")
    pack = course.folder / "own"
    assert (pack / "shop.h").read_text() == "// To do.\n" and (pack / "Makefile").exists()
    assert "0 of 6 public checks" in course.run("check", cwd=pack, code=1).stdout
    write(pack / "shop.h", HEADER)
    write(pack / "shop.cpp", SOURCE)
    assert "6 of 6 public checks" in course.run("check", cwd=pack).stdout


def test_gradescope_gets_every_suite_and_installs_the_framework(course):
    course.run("pack", "shop", "--for", "gradescope", "-o", "autograder.zip")
    with zipfile.ZipFile(course.folder / "autograder.zip") as archive:
        assert "assignment/suites/more_test/data/zebra.txt" in archive.namelist()
        assert b"packages=(libgmock-dev libgtest-dev)" in archive.read("settings.sh")


def test_importing_again_keeps_what_the_teacher_changed(course):
    folder = course.folder / "shop"
    before = {name: (folder / name).read_text() for name in ("assignment.json", "more_test.json")}
    edited = before["more_test.json"].replace('"part": "Plain"', '"part": "Plain", "weight": 3')
    write(folder / "more_test.json", edited)
    course.run("import", "tests/more_test.cpp", "-o", "shop")
    assert (folder / "assignment.json").read_text() == before["assignment.json"]
    assert json.loads((folder / "more_test.json").read_text()) == json.loads(edited)
    write(folder / "more_test.json", before["more_test.json"])


@pytest.mark.parametrize("arguments, message", [
    ("a_test.cpp", "a C++ suite needs your solution: add --reference DIR"),
    ("none.cpp --reference sol", "none.cpp: found no TEST or TEST_CASE here"),
    ("boost.cpp --reference sol", "boost.cpp: this includes none of GoogleTest, Catch2 and"),
    ("a_test.cpp notes.md --reference sol", "notes.md: import C++ suites apart from"),
    ("a_test.cpp --reference sol --flag=-Inowhere", "--flag -Inowhere: no such folder"),
    ("a_test.cpp --reference sol --given a_test.cpp", "a_test.cpp: this holds tests"),
    ("a_test.cpp --reference sol --flag=-DFULL=7 --flag=-std=c++17",  # The course's build serves.
     "a_test.cpp:3: the suite and the reference do not compile"),
])
def test_an_import_that_cannot_work_says_why_and_writes_nothing(grader, arguments, message):
    write(grader.folder / "sol" / "a.h", "inline int f() { return 1; }\n")
    write(grader.folder / "a_test.cpp",
          '#include <gmock/gmock.h>\n#include "a.h"\nTEST(A, B) { EXPECT_EQ(g(), 1); }\n')
    write(grader.folder / "none.cpp", "#include <gtest/gtest.h>\n/* TEST(A, B) {} */\n")
    write(grader.folder / "boost.cpp", "TEST(A, B) {}\n")
    write(grader.folder / "notes.md", ">>> 1\n1\n")
    assert message in grader.run("import", *arguments.split(), "-o", "out", code=2).stderr
    assert not (grader.folder / "out").exists()
