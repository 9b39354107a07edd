"""What does not compile, or cannot be called, is told in a beginner's words at their own line."""

import re

import pytest

HEADERS = """\
#include <map>
#include <string>
#include <vector>
using namespace std;
"""

# The body of `int f(int n)`, what the caret has to point at, and what has to be said.
ERRORS = {
    "semicolon": ("int a = n\nreturn a;", "int a = n^", "semicolon"),
    "last_semicolon": ("return n * 2", "return n * 2^", "semicolon"),
    "typo": ("int total = n;\nreturn totl;", "return ^totl;", "Did you mean 'total'?"),
    "scope": ("for (int i = 0; i < n; ++i) {}\nreturn i;", "return ^i;", "'i' is not declared"),
    "early": ("return afterwards(n);", "return ^afterwards(n);", "not declared until line"),
    "no_include": ("queue<int> q;\nreturn 0;", "^queue<int> q;", "#include <queue>"),
    "assigns": ("if (n % 2 = 0) return 1;\nreturn 0;", "if (n % 2 ^= 0) return 1;", "write =="),
    "assigns_text": ('string s;\nif (s = "a") return 1;\nreturn 2;', 'if (s ^= "a") return 1;',
                     "write =="),
    "constant": ("const int k = n;\n\tk += 1;\nreturn k;", "k ^+= 1;", "is const"),
    "const_map": ("const map<string, int> m;\nreturn m[\"a\"];", 'return m["a"^];', "at()"),
    "no_match": ("vector<string> v;\nv.push_back(n, n);\nreturn 0;", "v.push_back^(n, n);",
                 "std::vector<std::string>::push_back(int&, int&)"),
    "converts": ("vector<string> v(1);\nreturn v[0];", "return v[0^];",
                 "type std::string, but the type int"),
    "compares": ("map<string, vector<int>> m;\nreturn m < n;", "return m ^< n;",
                 "std::map<std::string, std::vector<int>> and int"),
    "member": ("vector<int> v;\nreturn v.length();", "return v.^length();", "no member called"),
    "accents": ('string s = "núvol"; return z;', 'string s = "núvol"; return ^z;', "'z'"),
    "python": ("vector<int> ln;\nreturn len(ln);", "return ^len(ln);", "C++ has .size()"),
    "other": ("break;", "^break;", "break statement not within loop"),
}

BRACES = {
    "unclosed": ("  for (;;) {\n    if (n) {\n      return 1;\n  }", "if (n) ^{", "never closed"),
    "unopened": ("  if (n)\n    return 1;\n  }\n  return 2;", "^}", "no opening one"),
}

LOOKALIKES = """
int pos_milor(int n) { return n; }
int sumaTotal(int n) { return n; }
int wrong(string text,  // what to count
          int from) { return 0; }
namespace mine { int inside(int n) { return n; } }
int promised(int n);
struct Tools { static int helper(int n) { return n; } };
class Box {
  int hidden() { return 1; }
 public:
  int widht() { return 1; }
};
int loose() { return 1; }
struct shelf {};
int afterwards(int n) { return n; }
"""

CALLS = {
    "pos_millor": ["'pos_millor' is not defined", "has 'pos_milor'"],
    "suma_total": ["has 'sumaTotal'"],
    "wrong": ["Expected: int wrong(int ", "Found: int wrong(string text, int from)"],
    "inside": ["namespace mine"],
    "promised": ["has no body"],
    "helper": ["member of Tools", "Found: static int helper(int n)"],
    "absent": ["does not define this"],
}

METHODS = {"hidden": ["not public"], "width": ["has 'widht'"], "loose": ["outside the class"]}

TESTS = "".join(f">>> {name}(3)\n9\n" for name in [*ERRORS, *BRACES, *CALLS]) + "".join(
    f">>> Box().{name}()  # grader: part={name}\n1\n" for name in METHODS
) + ">>> Shelf().size()\n0\n>>> half(3)\n1.5\n>>> half(4)\n3.0\n"


def functions(bodies):
    return "".join(f"int {name}(int n) {{\n{body}\n}}\n" for name, (body, *_) in bodies.items())


STUDENTS = {
    "ada": HEADERS + functions(ERRORS) + LOOKALIKES,
    **{name: functions({name: mistake}) for name, mistake in BRACES.items()},
    "no_std": "#include <string>\nint typo(int n) {\n  string s;\n  return n;\n}\n",
    "no_std_in_parameter": "void typo(vector<int> v) {}\n",
    "long_line": "int typo(int n) { return " + "n + " * 200 + "oops" + " + n" * 200 + "; }\n",
    "unused": "int spare() { return 1 }\n",
    "using": "#include <vector>\nusing namespace std\n\nint typo(int n) {\n  vector<int> v;\n"
             "  return n;\n}\n",
    "in_main": "int main() {\n  int typo(int n) { return n; }\n"
               "  int scope(int n) { return n; }\n}\n",
    "types": "#include <conio.h>\nint typo(int n) { getch(); return n; }\nvoid scope(int n) {}\n"
             "int half(int n) { return n / 2; }\n",
}


@pytest.fixture(scope="module")
def results(shared_grader):
    return shared_grader.grade(shared_grader.assignment(TESTS), STUDENTS)


def message(results, student, part):
    return results.checks(student, part)[0]["message"]


def pointed(text):
    """The quoted line, with the caret put into it."""
    *_, code, caret = text.splitlines()
    return (code[:caret.index("^")] + "^" + code[caret.index("^"):]).strip()


@pytest.mark.parametrize("part", [*ERRORS, *BRACES])
def test_a_common_error_is_told_plainly_and_pointed_at(results, part):
    student = part if part in BRACES else "ada"
    _, quoted, fact = {**ERRORS, **BRACES}[part]
    text = message(results, student, part)
    assert fact in text and pointed(text) == quoted, text
    line = int(re.match(r"m\.cpp:(\d+)", text)[1])
    assert STUDENTS[student].splitlines()[line - 1].strip() == quoted.replace("^", "")
    assert not re.search("__|binding|basic_string|allocator", text)


def test_a_name_of_the_library_needs_its_std(results):
    assert "write std::string" in message(results, "no_std", "typo")
    assert "write std::vector" in message(results, "no_std_in_parameter", "typo")


def test_an_error_that_follows_from_another_is_told_as_that_one(results):
    assert pointed(message(results, "using", "typo")) == "using namespace std^"


@pytest.mark.parametrize("name", ["typo", "scope"])
def test_a_function_inside_main_is_not_called_missing(results, name):
    assert f"'{name}' is defined inside 'main'" in message(results, "in_main", name)


def test_what_only_windows_has_is_to_be_removed(results):
    assert "'getch' is not standard" in message(results, "types", "typo")
    assert "'conio.h' is not standard" in results.record("types")["exercises"][0]["notes"][0]


def test_a_result_type_is_blamed_only_where_it_is_the_cause(results):
    assert "Write int in place of void" in results.checks("types", "scope")[0]["hints"][0]
    fraction, whole = results.checks("types", "half")
    assert "cannot hold decimals" in fraction["hints"][0] and "hints" not in whole


def test_a_long_line_is_cut_around_the_error(results):
    text = message(results, "long_line", "typo")
    assert "+ ^oops +" in pointed(text) and len(pointed(text)) < 80


@pytest.mark.parametrize("part, facts", {**CALLS, **METHODS, "Shelf": ["has 'shelf'"]}.items())
def test_what_cannot_be_called_is_shown_beside_what_the_file_has(results, part, facts):
    text = " ".join(message(results, "ada", part).split())
    assert [fact for fact in facts if fact not in text] == [], text


def test_an_error_that_no_check_reaches_is_told_in_the_same_way(results, shared_grader):
    said = shared_grader.run("check", "assignment", "class/unused", code=1).stdout
    assert "semicolon" in said and "int spare() { return 1 }" in said and "set aside" in said
