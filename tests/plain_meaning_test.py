"""A file that plain `g++ -std=c++20` accepts means the same to us."""

import pytest
from conftest import write

EXAMPLES = """
    >>> largest([3, 9, 4])
    9
    >>> greet('Pau')
    adéu, Pau
"""

HEAD = "#include <iostream>\n#include <string>\n#include <vector>\nusing namespace std;\n"
EVERYTHING = "#include <bits/stdc++.h>\nusing namespace std;\n"
LARGEST = "int largest(vector<int> v) { int m = 0; for (int x : v) if (x > m) m = x; return m; }\n"
GREET = 'void greet(string name) { cout << "adéu, " << name << endl; }\n'
RIGHT = HEAD + LARGEST + GREET


def largest_by(helpers, expression, head=HEAD):
    return f"{head}{helpers}\nint largest(vector<int> v) {{ return {expression}; }}\n{GREET}"


def largest_template(expression, head):
    """What a template needs comes out only when the grader's own code calls it."""
    return f"{head}template <class T> T largest(vector<T>) {{ return {expression}; }}\n{GREET}"


def with_own_rand(nine):
    return f"""#include <cstdio>
        #include <vector>
        struct rand {{ int n = 9; }};
        {nine}
        int largest(std::vector<int>) {{ return nine(); }}
        void greet(const char* name) {{ printf("adéu, %s\\n", name); }}"""


STUDENTS = {
    "globals": largest_by("int t = 1, count = 2, write = 3, read = 3, json, sys, y1;",
                          "t + count + write + read + json + sys + y1"),
    "c_library_names": """
        #include <vector>
        extern "C" int printf(const char*, ...);
        int index, time, exit, fflush, sigaction, stdout;
        void greet(const char* name) { printf("adéu, %s\\n", name); }
        int largest(std::vector<int> v) { return v[1] + index + time; }
    """,
    "harness_names": largest_by(
        "struct Node {}; struct Text {}; struct Entry {}; int Size, call, serve, same, shape;\n"
        "template <class T> int hold(T) { return 9; } int get, pull, mismatch_;", "hold(v)"),
    "own_round": largest_by("int round(float) { return 9; }", "round(1.5)"),
    "own_max": largest_by("long max(long, long) { return 9; }", "max(1L, 2L)"),
    "own_sort": largest_by("void sort(auto a, auto b, int = 0) { *a = 9; }\n"
                           "void swap(int& a, int& b) { b = a; }",
                           "sort(v.begin(), v.end()), swap(v[0], v[2]), v[2]"),
    "own_set": largest_by("struct set { int n = 9; }; struct map : set {};", "map().n"),
    # Where a C function hides the class, GCC's errors are those of a slip of the student's.
    "hidden_class": with_own_rand("int nine() { rand r; return r.n; }"),
    "hidden_pointer": with_own_rand("int nine() { rand* r = nullptr; return 9; }"),
    "hidden_by_macro": with_own_rand("#define Dice rand\nint nine() { Dice* r = 0; return 9; }"),
    "long_ints": largest_by("#define int long long\n#define endl '\\n'", "sizeof(int) + 1")
    + "signed main() {}\n",
    "ndebug": largest_by("", "assert(false), 9", "#define NDEBUG\n#include <cassert>\n" + HEAD),
    "debug_containers": "#define _GLIBCXX_DEBUG\n" + RIGHT,
    "macros": RIGHT + "".join(f"#define {name} (\n" for name in
                              "call self a0 Entry Size vector const probe Rank".split()),
    "pasted_name": "#define NAME(x) lar##x\n" + RIGHT.replace("largest", "NAME(gest)"),
    "tuned": '#pragma GCC optimize("O3")\n#pragma GCC target("sse4")\n' + RIGHT,
    "everything": largest_by("#define int long long\ntypedef vector<int> vi;", "ranges::max(v)",
                             EVERYTHING),
    "everything_and_own_max": largest_by("long max(long, long) { return 9; }", "max(1L, 2L)",
                                         EVERYTHING),
    "everything_with_regex": largest_by("", 'regex_match("ab", regex("a.")) ? 9 : 0', EVERYTHING),
    "everything_by_macro": largest_by("#define Box variant<int>", "get<0>(Box(9))", EVERYTHING),
    "everything_by_pasting": largest_by("#define Box(a) a##ant<int>", "get<0>(Box(vari)(9))",
                                        EVERYTHING),
    "everything_with_pools": largest_by("", "pmr::vector<int>(9).size()", EVERYTHING),
    "everything_and_own_visit": largest_by(  # The library's is the better match.
        "int visit(function<int()>, ...) { return 1; }", "visit([] { return 9; })", EVERYTHING),
    "special_function": largest_by("", "lround(hermite(1, 4.5))", "#include <cmath>\n" + HEAD),
    "limits_from_cmath": largest_template("numeric_limits<T>::digits10",
                                          "#include <cmath>\n" + HEAD),
    "limits_and_forgotten_includes": largest_by("", "numeric_limits<int>::digits10",
                                                "#include <cmath>\nusing namespace std;\n"),
    # Other headers declare these classes, without defining them.
    "template_with_valarray": largest_template("valarray<T>(9).size()", EVERYTHING),
    "template_with_atomic": largest_template("atomic<T>(9).load()", EVERYTHING),
    "valarray_after_a_slip": largest_template("valarray<T>(9).size()",
                                              EVERYTHING + "int unused() { return 1 }\n"),
    "constant_vector": largest_by(
        "constexpr int nine() { vector<int> v = {4}; v.push_back(5); return v[0] + v.at(1); }\n"
        "static_assert(nine() == 9);", "nine()"),
    "own_order_in_std": largest_by(
        "namespace std { inline bool operator<(string& a, string& b) { return a[0] > b[0]; } }\n"
        'int least() { vector<string> w = {"1", "9"}; sort(w.begin(), w.end()); return w[0][0]; }',
        "least() - '0'", "#include <algorithm>\n" + HEAD),
    "own_specialisation": largest_by(
        "template <> constexpr void std::swap(long long& a, long long& b) noexcept { a = 9; }\n"
        "int first() { vector<long long> w = {1, 2}; reverse(w.begin(), w.end()); return w[0]; }",
        "first()", "#include <algorithm>\n" + HEAD),
    "own_operators": largest_by("template <class T> int operator,(T, vector<int>) { return 9; }\n"
                                "template <class T> void operator&(T&&) = delete;", "(0, v)"),
    "own_allocator": "#include <cstdlib>\n" + RIGHT + """
        void* operator new(size_t n) { return malloc(n); }
        void operator delete(void* p) noexcept { free(p); }""".replace("        ", ""),
    "packed": RIGHT + "#pragma pack(1)\n",
    "no_last_newline": RIGHT + "// the end \\",
    "own_headers": {"m.cpp": '#include "lib/a.h"\n#include "./b.cpp"\n',
                    "lib/a.h": '#pragma once\n#include "../head.h"\n' + LARGEST,
                    "head.h": HEAD, "b.cpp": '#include "lib/a.h"\n' + GREET},
    "unsynchronised": RIGHT.replace("{ cout", "{ ios::sync_with_stdio(false); cin.tie(0); cout")
    .replace("endl", "'\\n'"),
    "printf": "#include <cstdio>\n" + HEAD + LARGEST
    + 'void greet(string s) { printf("adéu"); cout << ", "; puts(s.c_str()); }',
    "noisy_global": RIGHT + 'struct Hi { Hi() { cout << "hi"; } ~Hi() { cout << "bye"; } } hi;',
    "forgotten_includes": "using namespace std;\n" + GREET
    + "int largest(vector<int> v) { return *max_element(v.begin(), v.end()); }",
    "bom": RIGHT.encode("utf-8-sig"),
    "utf16": RIGHT.encode("utf-16"),
    "utf16_big_endian": ("\ufeff" + RIGHT).encode("utf-16-be"),
    "windows_1252": RIGHT.encode("cp1252"),
    "crlf": ("#define NINE \\\n 9\n" + largest_by("", "NINE")).replace("\n", "\r\n").encode(),
    "utf8_that_looks_mangled": largest_by("", 'sizeof("Ã©Ã©")'),
}


@pytest.fixture(scope="module")
def results(shared_grader):
    return shared_grader.grade(shared_grader.assignment(EXAMPLES), STUDENTS)


@pytest.mark.parametrize("student", STUDENTS)
def test_gets_full_marks(results, student):
    assert results.parts(student) == {"largest": (1, "passed"), "greet": (1, "passed")}, \
        results.record(student)


def test_an_edited_copy_of_a_given_header_does_not_count(grader):
    assignment = grader.assignment(">>> scaled(2)\n20\n")
    (assignment / "given").mkdir(exist_ok=True)
    (assignment / "given" / "scale.hpp").write_text("const int scale = 10;\n")
    source = '#include "scale.hpp"\nint scaled(int n) {{ return n * scale{}; }}\n'
    edited = "const int scale = 5;\n"
    results = grader.grade(assignment, {
        "right": {"m.cpp": source.format(""), "scale.hpp": edited},
        "wrong": {"m.cpp": source.format(" * 2"), "scale.hpp": edited}})
    assert results.parts("right") == {"scaled": (1, "passed")}
    assert results.parts("wrong") == {"scaled": (0, "wrong_answer")}


def test_the_whole_library_means_the_same_when_it_is_precompiled(grader):
    exam = grader.assignment(">>> total([1, 2])\n3\n")
    body = "int total(std::vector<int> v) { return std::accumulate(v.begin(), v.end(), 0); }"
    results = grader.grade(exam, {
        "first": "#include <bits/stdc++.h>\n" + body,
        "after_a_macro": "#define NDEBUG\n#include <bits/stdc++.h>\n"
                         + body.replace("return", "assert(false); return")})
    assert [student["score"] for student in results.students.values()] == [1, 1]


@pytest.mark.parametrize("name", ["lock", "regex"])
def test_a_name_that_clashes_with_the_whole_library_is_an_error_as_it_is_without_us(grader, name):
    code = EVERYTHING + f"int {name} = 9;\nint f() {{ return {name}; }}\n"
    results = grader.grade(grader.assignment(">>> f()\n9\n"), {"ada": code})
    assert results.parts("ada") == {"f": (0, "compile_error")}


def test_a_given_function_is_not_overruled_by_a_header_that_the_student_left_out(grader):
    exam = grader.assignment(">>> quarter(5)\n1.25\n")
    write(exam / "given" / "range.hpp", """
        inline double clamp(double x, double low, double high) {
          return x < low ? low : x > high ? high : x;
        }""")
    results = grader.grade(exam, {"ann": """
        #include <iostream>
        #include "range.hpp"
        using namespace std;
        double quarter(int n) { return clamp(n, 0, 10) / 4; }"""})
    assert results.students["ann"]["score"] == 1
