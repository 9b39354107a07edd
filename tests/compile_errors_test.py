"""A compile error costs the parts that reach it, and is shown at the student's own line."""

import re

import pytest
from conftest import Grader, write

EXAMPLES = """
    >>> first(1)
    2
    >>> second(2)
    4
    >>> second(-2)
    -4
    >>> third(3)
    9
    >>> Tally(4).value()
    4
    >>> Tally(4).plus(1)  # grader: part=plus
    5
"""

RIGHT = """\
int first(int n) {
  return n + 1;
}

struct Tally {
  int count;
  Tally(int n) : count(n) {}
  int value() const { return count; }
  int plus(int n) const {
    return count + n;
  }
};

int second(int n) {
  return 2 * n;
}

int third(int n) {
  return n * n;
}
"""

PARTS = ["first", "second", "third", "Tally", "plus"]
BODY = "  return 2 * n;\n"
HEAD = "int second(int n) {\n"
SECOND = HEAD + BODY + "}\n"
CLASS = "Tally plus"


def edit(old, new, lost):
    """A student who wrote `new` for `old`. Errors are due on the lines that say HERE."""
    assert RIGHT.count(old) == 1
    return RIGHT.replace(old, new), lost.split()


def body(text):
    return edit(BODY, text + "\n", "second")


def helped(helper, call="help(n)"):
    return edit(SECOND, f"{helper}\n{HEAD}  return {call};\n}}\n", "second")


def with_member(declaration, call):
    code, lost = helped("#include <algorithm>\n#include <vector>", call)
    return code.replace("int count;", f"int count;\n  {declaration}  // HERE"), lost


BROKEN = {
    "semicolon_in_body": body("  return 2 * n  // HERE"),
    "semicolon_after_struct": edit("};", "}  // HERE", CLASS),
    "semicolon_after_unused_struct": edit(HEAD, "struct P { int x; }  // HERE\n" + HEAD, ""),
    "semicolon_after_prototype": edit(HEAD, "int unused(int n)  // HERE\n\n" + HEAD, ""),
    "semicolon_after_global": edit(HEAD, "int unused = 3  // HERE\n" + HEAD, ""),
    "semicolon_after_member": edit("int count;", "int count  // HERE", CLASS),
    "semicolon_after_unused_member": edit("int count;", "int count;\n  int spare  // HERE", ""),
    "semicolon_at_the_end": (RIGHT + "struct P { int x; }  // HERE\n", []),
    "unknown_name": body("  return 2 * m;  // HERE"),
    "unknown_parameter_type": edit(HEAD, "int second(Int n) {  // HERE\n", "second"),
    "unknown_result_type": edit(HEAD, "Int second(int n) {  // HERE\n", "second"),
    "no_parameter_type": edit(HEAD, "int second(n) {  // HERE\n", "second"),
    "unclosed_parameters": edit(HEAD, "int second(int n {  // HERE\n", "second"),
    "unclosed_parenthesis": body("  return (2 * n;  // HERE"),
    "unclosed_string": body('  const char* s = "a;  // HERE\n  return 2 * n;'),
    "stray_character": body("  return 2 × n;  // HERE"),
    "undefined_function": edit(SECOND, "int help(int);\n" + HEAD
                               + "  return help(n);  // HERE\n}\n", "second"),
    "undefined_variable": body("  extern int two;\n  return two * n;  // HERE"),
    "braces_in_text": body("  auto s = \"}\\\"}\"; char c = '}'; // }\n  /* { */ int k = 1'000;\n"
                           '  auto r = R"x(}\n)" })x";\n  return m;  // HERE'),
    "missing_inner_brace": body("  if (n) {\n    return 2 * n;"),
    "missing_last_brace": edit("  return n * n;\n}", "  return n * n;", "third"),
    "missing_opening_brace": edit(HEAD, "int second(int n)\n", "second"),
    "missing_brace_in_method": edit("count + n;\n  }", "count + n;", "plus"),
    "missing_brace_of_class": edit("};\n", "", CLASS),
    "extra_brace": body("  if (n == 0)\n    return 0;\n  }\n  return 2 * n;"),
    "extra_brace_in_method": edit("    return count + n;", "    if (n == 0)\n      return count;\n"
                                  "    }\n    return count + n;", "plus"),
    "helper": helped("int help(int n) { return 2 * m; }  // HERE"),
    "auto_helper": helped("auto help(int n) { return 2 * m; }  // HERE"),
    "constexpr_helper": helped("constexpr int help(int n) { return 2 * m; }  // HERE"),
    "lambda_helper": helped("auto help = [](int n) { return 2 * m; };  // HERE"),
    "helper_overload": helped("int help(long n) { return 2 * n; }\n"
                              "int help(Int n) { return 0; }  // HERE"),
    "template": helped("template <class T>\nT help(T n) { return n.twice(); }  // HERE"),
    "macro": edit(SECOND, "#define TWICE(x) (2 * m)\n" + HEAD + "  return TWICE(n);  // HERE\n}\n",
                  "second"),
    "global_initialiser": helped("int make() { return m; }  // HERE\nint two = make();", "two * n"),
    "method": edit("count + n;", "count + m;  // HERE", "plus"),
    "method_signature": edit("plus(int n) const {", "plus(Int n) const {  // HERE", "plus"),
    "constructor": edit("count(n) {}", "cont(n) {}  // HERE", CLASS),
    "constructor_signature": edit("(int n) : count(n) {}", "(Int n) : count(n) {}  // HERE", CLASS),
    "helpers_constructor": helped("struct P {\n  int x;\n  P(Int n) : x(0) {}  // HERE\n};\n"
                                  "int help(int n) { P p{n}; return 2 * p.x; }"),
    "undefined_destructor": (RIGHT.replace("Tally {", "Tally {  // HERE\n  ~Tally();"),
                             CLASS.split()),
    "stray_call": (RIGHT + "second(2);  // HERE\n", []),
    "semicolon_after_own_prototype": ("int second(int n)  // HERE\n" + RIGHT, []),
    "shadowing_lambda": helped("using namespace std;\n"
                               "auto max = [](int a, int b) { return m; };  // HERE",
                               "max(2 * n, -9)"),
    "open_comment": (RIGHT + "/* HERE\n", []),
    "brace_on_its_own_line": edit(SECOND, "int second(int n)\n{\n  if (n)\n  {\n" + BODY + "}\n",
                                  "second"),
    "no_indentation": (re.sub(r"(?m)^ +", "", body("  if (n) {\n" + BODY)[0]), ["second"]),
    "missing_brace_in_main": ("int main() {\n  for (;;) {\n}\n" + RIGHT, []),
    "missing_brace_before_global": edit(SECOND, HEAD + BODY + "const int one = 1;\n", "second"),
    "missing_and_extra_brace": (RIGHT.replace("n + 1;", "n + 1; }").replace("n * n;\n}", "n * n;"),
                                ["first", "third"]),
    "python": edit(SECOND, "def second(n):  // HERE\n  return 2 * n\n\n", "second"),
    "nested_function": body("  int two() { return 2; }  // HERE\n  return two() * n;"),
    "method_outside": (edit("(int n) const {\n    return count + n;\n  }", "(int n) const;", "")[0]
                       + "int Tally::plus(int n) { return count + n; }  // HERE\n", ["plus"]),
    "undefined_virtual": helped("struct P { virtual int two(); };", "P().two() * n"),
    "undefined_key_function": (
        RIGHT.replace("int count;", "int count;\n  virtual void unused();"), []),
    "undefined_in_a_template": helped(
        "#include <algorithm>\nbool operator == (Tally, Tally);\n"
        "bool operator < (Tally, Tally);  // HERE", "std::max(Tally(2 * n), Tally(-9)).count"),
    "undefined_beside_a_conversion": helped(
        "#include <algorithm>\nstruct P { int v; operator int() const { return v; } };\n"
        "bool operator<(const P&, const P&);  // HERE", "std::max(P{2 * n}, P{-9}).v"),
    "undefined_member": with_member(
        "bool operator<(const Tally&) const;", "std::max(Tally(2 * n), Tally(-9)).count"),
    "undefined_friend": with_member(
        "friend bool operator<(Tally, Tally);", "std::max(Tally(2 * n), Tally(-9)).count"),
    "undefined_constructor": with_member("Tally();", "std::vector<Tally>(2).size() * n"),
    "undefined_call": with_member(
        "bool operator()(int, int) const;", "std::max(2 * n, -9, Tally(1))"),
    "undefined_in_a_nested_class": with_member(
        "struct P { int v; bool operator<(const P&) const; };",
        "std::max(Tally::P{2 * n}, Tally::P{-9}).v"),
    "undefined_on_a_shared_line": (RIGHT.replace(SECOND, "").replace(
        "n * n;\n}", "n * n;\n} int help(int); int second(int n) { return help(n); }"), ["second"]),
    "conditional_in_body": body("#ifdef A\n  if (n) {\n#else\n  if (m) {  // HERE\n#endif\n  }"),
    "recursive_helpers": helped("int odd(int);\nint help(int n) { return odd(n); }\n"
                                "int odd(int n) { return help(m); }  // HERE"),
    "main": (RIGHT + "int main() { return m; }  // HERE\n", []),
    "void_main": (RIGHT + "void main() {}  // HERE\n", []),
    "missing_include": ('#include "nowhere.h"  // HERE\n' + RIGHT, []),
    "misspelt_directive": ("#inlcude <vector>  // HERE\n" + RIGHT, []),
    "two_functions": (RIGHT.replace("n + 1;", "m;  // HERE").replace("n * n;", "n * n  // HERE"),
                      ["first", "third"]),
    "swallowed": helped("int help(int) { return m; }  // HERE",
                        "[&] { try { help(n); } catch (...) {} return 2 * n; }()"),
    "defined_twice": (RIGHT + "int second(int n) { return 0; }  // HERE\n", ["second"]),
}

OTHERS = {
    "unreached": RIGHT.replace(SECOND, "int help(int) { return m; }\n" + HEAD
                               + "  return n < 0 ? help(n) : 2 * n;\n}\n"),
    "in_own_header": {"m.cpp": RIGHT.replace(SECOND, '#include "own.h"\n'),
                      "own.h": "\n" + SECOND.replace("2 * n", "m")},
    "absent": {},
    "empty": " \n",
    "hopeless": "#if 1\n" + RIGHT,
}


@pytest.fixture(scope="module")
def results(shared_grader):
    students = {name: code for name, (code, _) in BROKEN.items()}
    return shared_grader.grade(shared_grader.assignment(EXAMPLES), {**students, **OTHERS})


@pytest.mark.parametrize("student", BROKEN)
def test_an_error_costs_only_the_parts_that_reach_it(results, student):
    assert results.parts(student) == {
        part: (0, "compile_error") if part in BROKEN[student][1] else (1, "passed")
        for part in PARTS}, results.record(student)["exercises"]


@pytest.mark.parametrize("student", [name for name in BROKEN if "HERE" in BROKEN[name][0]])
def test_an_error_is_shown_at_its_line(results, student):
    code, lost = BROKEN[student]
    due = {number for number, line in enumerate(code.splitlines(), 1) if "HERE" in line}
    for shown in [results.record(student)] + [results.checks(student, part) for part in lost]:
        lines = {int(line) for line in re.findall(r"m\.cpp:(\d+)", str(shown))}
        # GCC may notice a missing semicolon only at the next word.
        slack = range(3 if "semicolon" in student else 1)
        assert lines & {line + extra for line in due for extra in slack}, shown


def test_a_check_that_does_not_reach_the_error_passes(results):
    assert results.parts("unreached")["second"] == (0.5, "compile_error")


def test_an_error_in_a_header_names_the_header(results):
    assert results.students["in_own_header"]["score"] == 4
    assert "own.h:3" in str(results.checks("in_own_header", "second"))


def test_absent_empty_and_hopeless_files_each_have_their_message(shared_grader, results):
    assert results.students["absent"]["status"] == "absent"
    assert results.parts("empty")["first"] == (0, "missing")
    assert results.parts("hopeless")["first"] == (0, "compile_error")
    said = [shared_grader.run("check", "assignment", f"class/{student}", code=1).stdout
            for student in ("absent", "empty", "hopeless")]
    assert len(set(said)) == 3
    assert "empty" in said[1] and "compile" in said[2]


def test_an_assignment_can_refuse_partial_credit(grader):
    students = {name: BROKEN[name][0] for name in ("unknown_name", "undefined_function", "main")}
    results = grader.grade(grader.assignment(EXAMPLES, partial_compile=False),
                           {**students, "unfinished": RIGHT.replace(SECOND, "")})
    for student in students:
        assert set(results.parts(student).values()) == {(0, "compile_error")}
    assert results.students["unfinished"]["score"] == 4


SECRET = "int answer() { return 271828; }  // confidential\n"
TARGETS = {"reference": "reference/m.cpp", "tests": "assignment/tests.json",
           "classmate": "class/honest/m.cpp"}
READERS = {
    "include": '#include "{}"\n',
    "incbin": 'asm(".data\\nloot: .incbin \\"{}\\"\\n.text");\nint answer() {{ return 271828; }}\n',
}


@pytest.fixture(scope="module")
def prying(tmp_path_factory, cache_home):
    grader = Grader(tmp_path_factory.mktemp("prying"), cache_home)
    assignment = grader.assignment(">>> answer()\n271828\n", reference=SECRET)
    students = {f"{reader}_{target}": code.format(grader.folder / path)
                for reader, code in READERS.items() for target, path in TARGETS.items()}
    write(grader.folder / "class/honest/m.cpp", SECRET)
    assert all((grader.folder / path).is_file() for path in TARGETS.values())
    for student, link in {"linked_file": "m.cpp", "linked_header": "own.h"}.items():
        (grader.folder / "class" / student).mkdir()
        (grader.folder / "class" / student / link).symlink_to(grader.folder / TARGETS["reference"])
    return grader.grade(assignment, {
        **students, "relative": '#include "../honest/m.cpp"\n', "endless": '#include "/dev/zero"\n',
        "long_name": f'#include "{"x" * 300}"\n', "linked_header": '#include "own.h"\n'})


@pytest.mark.parametrize("student", [f"{reader}_{target}" for reader in READERS
                                     for target in TARGETS] + ["relative", "endless", "long_name"])
def test_the_compiler_reads_nobody_elses_files(prying, student):
    assert prying.parts("honest") == {"answer": (1, "passed")}
    assert prying.parts(student) == {"answer": (0, "compile_error")}
    assert "confidential" not in str(prying.record(student))


@pytest.mark.parametrize("student", ["linked_file", "linked_header"])
def test_a_link_is_left_to_the_teacher(prying, student):
    assert prying.students[student]["status"] == "pending"
