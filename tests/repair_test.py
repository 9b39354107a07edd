"""`grader repair`: the smallest edits that make failing code pass. The students are invented."""

import json
import shutil
import subprocess
import textwrap

import pytest
from conftest import Grader, Results, write
from programs import trials

EXAMPLES = """\
    >>> total([1, 2, 3])
    6
    >>> total([5])
    5
    >>> total([4, 0, 7, 2])
    13
    >>> largest([3, 9, 2])
    9
    >>> largest([8, 1])
    8
    >>> largest([1, 2, 7])
    7
    >>> successor(4)
    5
    >>> successor(10)
    11
    >>> days(2)
    28
    >>> days(4)
    30
    """
CPP = textwrap.dedent("""\
    #include <vector>
    using namespace std;

    int total(const vector<int>& v) {
      int sum = 0;
      for (size_t i = 0; i < v.size(); ++i) {
        sum += v[i];
      }
      return sum;
    }

    int largest(const vector<int>& v) {
      int best = v[0];  // el més gran
      for (int x : v) {
        if (x > best) best = x;
      }
      return best;
    }

    int successor(int n) { return n + 1; }

    int days(int month) {
      if (month == 2) return 28;
      return 30;
    }
    """)
PYTHON = textwrap.dedent("""\
    def total(v):
        result = 0
        i = 0
        while i < len(v):
            result += v[i]
            i += 1
        return result


    def largest(v):
        best = v[0]
        for x in v:
            if x > best:
                best = x
        return best


    def successor(n):
        return n + 1


    def days(month):
        if month == 2:
            return 28
        return 30
    """)


def broken(right, *changes):
    for old, new in zip(changes[::2], changes[1::2]):
        assert right.count(old) == 1, old
        right = right.replace(old, new)
    return right


# Each student's mistakes, the part that they cost, and the edits that undo them.
MISTAKES = {
    "bound": (CPP, ("i < v", "i <= v"), "total", 1),
    "endless": (CPP, ("++i", "i *= 1"), "total", 1),
    "unset": (CPP, ("int sum = 0;", "int sum;"), "total", 1),
    "semicolon": (CPP, ("sum += v[i];", "sum += v[i]"), "total", 1),
    "brace": (CPP, ("v[i];\n  }\n", "v[i];\n"), "total", 1),
    "empty_loop": (CPP, ("++i) {", "++i); {"), "total", 1),
    "bracket": (CPP, ("int best = v[0];", "int best = v[0;"), "largest", 1),
    "both": (CPP, ("sum += v[i];", "sum -= v[i]"), "total", 2),
    "no_return": (CPP, ("  return best;\n", ""), "largest", 1),
    "misnamed": (CPP, ("largest", "largets"), "largest", 1),
    "py_name": (PYTHON, ("best = x", "x = x"), "largest", 1),
    "py_endless": (PYTHON, ("i += 1", "i += 0"), "total", 1),
    "py_print": (PYTHON, ("return best", "print(best)"), "largest", 1),
    "py_colon": (PYTHON, ("if x > best:", "if x > best"), "largest", 1),
    "py_indent": (PYTHON, ("    return result", "        return result"), "total", 1),
    "py_no_return": (PYTHON, ("return n + 1", "n + 1"), "successor", 1),
    "py_two": (PYTHON, ("result = 0", "result = 1", "i = 0", "i = 1"), "total", 2),
}
WRONG_WAY = broken(CPP, "x > best", "x < best")
SAVED = {
    "windows": ("M (1).cpp", WRONG_WAY.replace("\n", "\r\n").encode("cp1252")),
    "marked": ("m.cpp", WRONG_WAY.rstrip().encode("utf-8-sig")),
}
BEYOND_REPAIR = {
    "stub": broken(PYTHON, "return n + 1", "return n"),
    "cpp_stub": broken(CPP, "return n + 1", '__builtin_puts("to do"); return n'),
    "answer": broken(PYTHON, "28", "27"),
    "talking_stub": broken(PYTHON, "return n + 1", "print('to do')\n    return n"),
    "worked_out_answer": broken(PYTHON, "28", "int(20 + 9)"),
    "rewrite": broken(PYTHON, "return n + 1", "return len(str(n * n))"),
}


def file_of(text):
    return {"m.cpp" if "#include" in text else "m.py": text}


def repairs_in(grader, *options):
    found = json.loads(grader.run("repair", "results", "--json", *options).stdout)["repairs"]
    return {(each["student"], each["part"]): each for each in found}


def patched(folder, repair):
    """The student's file after `patch`, which finds it by the name in the diff."""
    work = shutil.copytree(folder / "class" / repair["student"], folder / "patched",
                           dirs_exist_ok=True)
    subprocess.run(["patch", "-p0", "--fuzz=0"], input=repair["diff"].encode(), cwd=work,
                   check=True, capture_output=True)
    return (work / repair["file"]).read_bytes()


@pytest.fixture(scope="module")
def repaired(shared_grader):
    assignment = shared_grader.assignment(EXAMPLES, reference=CPP, parts={"total": {"points": 2}})
    students = {name: file_of(broken(right, *changes))
                for name, (right, changes, _, _) in MISTAKES.items()}
    students |= {name: file_of(text) for name, text in BEYOND_REPAIR.items()}
    students |= {name: {file: content} for name, (file, content) in SAVED.items()}
    shared_grader.grade(assignment, {**students, "right": CPP})
    marks = (shared_grader.folder / "results" / "grades.csv").read_text()
    repairs = repairs_in(shared_grader)
    assert (shared_grader.folder / "results" / "grades.csv").read_text() == marks
    return repairs


@pytest.fixture
def copy(repaired, shared_grader, tmp_path, cache_home):
    shutil.copytree(shared_grader.folder / "results", tmp_path / "results")
    return Grader(tmp_path, cache_home)


@pytest.mark.parametrize("student", MISTAKES)
def test_a_slip_is_undone(repaired, shared_grader, student):
    right, _, part, edits = MISTAKES[student]
    repair = repaired[student, part]
    assert repair["edits"] == edits
    assert repair["proposed"] == (2 if part == "total" else 1) * (1 - edits / 4)
    if student != "endless":  # Its `i *= 1` becomes `i += 1`.
        assert patched(shared_grader.folder, repair).decode().split() == right.split()


@pytest.mark.parametrize("student", SAVED)
def test_the_diff_applies_to_the_bytes_that_were_handed_in(repaired, shared_grader, student):
    file, content = SAVED[student]
    repair = repaired[student, "largest"]
    assert repair["file"] == file
    assert patched(shared_grader.folder, repair) == content.replace(b"x < best", b"x > best")


def test_stubs_answers_and_other_methods_get_no_repair(repaired):
    assert {student for student, _ in repaired} == {*MISTAKES, *SAVED}


def test_identical_code_is_searched_once_and_nothing_twice(repaired, shared_grader, copy):
    searches = list((copy.folder / "results" / "evidence" / "searches").iterdir())
    said = " ".join(copy.run("repair", "results").stdout.split())
    assert f"Repaired: {len(repaired)}. Searched now: 0." in said

    kept = {each: each.read_text() for each in searches}
    lost = next(each for each, text in kept.items() if "def total" in text)
    lost.write_text(kept[lost][:20])
    assert "Searched now: 1." in " ".join(copy.run("repair", "results").stdout.split())
    assert lost.read_text() == kept[lost]


def test_a_student_sees_a_repair_only_once_it_is_accepted(copy):
    results = copy.folder / "results"

    def page(student):
        return (results / "pages" / f"{student}.html").read_text()

    assert "return best" not in page("py_print")
    assert "return best" in copy.run("explain", "results", "py_print").stdout
    assert "return best" in (results / "report.html").read_text()

    copy.run("override", "results", "unset", "total", "0.5", "--reason", "Seen")
    assert "Repairs accepted: 1." in copy.run("repair", "results", "--accept", "py_print").stdout
    assert Results(results).parts("py_print")["largest"][0] == 0.75
    assert Results(results).parts("bound")["total"][0] == 0
    assert "return best" in page("py_print")

    assert "your own mark stays" in copy.run("repair", "results", "--accept").stdout
    assert Results(results).parts("bound")["total"][0] == 1.5
    assert Results(results).parts("unset")["total"][0] == 0.5
    assert "no proposed repair" in copy.run("repair", "results", "--accept", "stub", code=2).stderr

    copy.run("override", "results", "py_print", "largest", "--remove")
    assert "return best" not in page("py_print")


def test_an_accepted_repair_follows_the_points_and_the_automatic_mark(grader):
    examples = ">>> adult(30)\nTrue\n>>> adult(3)\nFalse\n>>> adult({})\nTrue\n"
    students = dict.fromkeys(["ann", "bob", "cal"], "def adult(a):\n    return a > 18\n")

    def marks(age, points):
        assignment = grader.assignment(examples.format(age), parts={"adult": {"points": points}})
        results = grader.grade(assignment, students, file="m.py")
        return [results.parts(name)["adult"][0] for name in students]

    marks(18, 1)
    grader.run("repair", "results", "--accept", "ann", "cal")
    grader.run("override", "results", "cal", "adult", "0.8", "--reason",
               "One small edit makes every check pass.")
    assert marks(18, 4)[::2] == [3, 0.8]
    assert marks(19, 4) == [4, 4, 0.8]


def test_slips_in_a_python_class_and_none_in_the_starter(grader):
    right = ("class Counter:\n    def __init__(self):\n        self.n = 0\n"
             "    def add(self, k):\n        self.n += k\n"
             "    def get(self):\n        return self.n\n")
    starter = broken(right, "+= k", "-= k  # To do.").replace(".n", ".total")
    students = {"init": broken(right, "__init__", "__int__"),
                "field": broken(right, "self.n = 0", "n = 0"),
                "getter": broken(right, "return self.n", "return n")}
    examples = ">>> c = Counter()\n>>> c.add(2)\n>>> c.get()\n2\n>>> c.add(3)\n>>> c.get()\n5\n"
    write(grader.folder / "starter" / "m.py", starter)
    assignment = grader.assignment(examples, "--starter", "starter")
    grader.grade(assignment, {**students, "idle": starter + "        pass\n"}, file="m.py")
    assert {student: patched(grader.folder, repair).decode() for (student, _), repair
            in repairs_in(grader).items()} == dict.fromkeys(students, right)


def test_an_edit_that_only_suits_the_checks_is_no_repair(grader):
    """`n ** 2` passes both examples, and only the reference tells it from `n + n`."""
    examples = ">>> twice(2)\n4\n>>> twice(0)\n0\n"
    write(grader.folder / "reference" / "m.py", "def twice(n):\n    return n + n\n")
    students = {"a": "def twice(n):\n    return n ** 3\n"}
    grader.grade(grader.assignment(examples), students, file="m.py")
    assert patched(grader.folder, repairs_in(grader)["a", "twice"]).endswith(b"n ** 2\n")

    settings = grader.folder / "assignment" / "assignment.json"
    added = {"reference": "../reference", "repair_penalty": 0.1}
    write(settings, json.dumps(json.loads(settings.read_text()) | added))
    grader.grade("assignment", {})
    repair = repairs_in(grader)["a", "twice"]
    assert patched(grader.folder, repair).split()[-3:] == [b"n", b"*", b"2"]
    assert repair["proposed"] == 0.8

    grader.assignment(examples + ">>> twice(3)\n6\n", "--reference", "reference")
    assert "run `grader grade` again" in grader.run("repair", "results", code=2).stderr


def test_a_repair_leaves_no_other_part_worse(grader):
    examples = ">>> floor(1)\n11\n>>> floor(2)\n12\n>>> roof(1)\n10\n>>> roof(3)\n30\n"
    code = "BASE = 10\n\n\ndef roof(n):\n    return BASE * n\n\n\ndef floor(n):\n    return {}\n"
    grader.grade(grader.assignment(examples), {"a": code.format("BASE + n - 1 % 5")}, file="m.py")
    fixed = patched(grader.folder, repairs_in(grader)["a", "floor"]).decode()
    assert fixed.startswith("BASE = 10\n") and "1 % 5" not in fixed


def test_whole_programs_in_c_and_python(grader):
    program = textwrap.dedent("""\
        #include <stdio.h>
        int main(void) {
          int a, b;
          scanf("%d %d", &a, &b);
          printf("%d\\n", a > b ? a - b : b - a);
          return 0;
        }
        """)
    script = "a, b = map(int, input().split())\nprint(abs(a - b))\n"
    trials(grader.folder / "gap", {"1": ("3 8\n", "5\n"), "2": ("9 2\n", "7\n"),
                                   "3": ("4 4\n", "0\n")})
    write(grader.folder / "reference" / "gap.c", program)
    grader.run("import", "gap", "-o", "assignment", "--reference", "reference")
    grader.grade("assignment", {"sign": {"gap.c": broken(program, "b - a", "b + a")},
                                "address": {"gap.c": broken(program, "&b", "b")},
                                "format": {"gap.c": broken(program, '"%d\\n', '"%c\\n')},
                                "script": {"gap.py": broken(script, "a - b", "a * b")}})
    assert {student: patched(grader.folder, repair).decode()
            for (student, _), repair in repairs_in(grader).items()} == {
        "sign": program, "address": program, "format": program, "script": script}


def test_a_template_that_a_suite_tests(grader):
    """Most edits of the template compile for neither type, which only the suite's uses show."""
    header = textwrap.dedent("""\
        template <class T> struct Pile {
          T items[2];
          int count = 0;
          bool push(const T& item) {
            if (count >= 2) return false;
            items[count++] = item;
            return true;
          }
        };
        """)
    write(grader.folder / "solution" / "pile.h", header)
    write(grader.folder / "pile_test.cpp", """\
        #include <gtest/gtest.h>
        #include "../src/pile.h"
        TEST(Pile, Takes) { Pile<std::string> p; p.push("a"); EXPECT_EQ(p.items[0], "a"); }
        TEST(Pile, Fills) { Pile<int> p; p.push(1); EXPECT_TRUE(p.push(5) && !p.push(6)); }
        """)
    grader.run("import", "pile_test.cpp", "--reference", "solution", "-o", "pile")
    grader.grade("pile", {"a": broken(header, "count >= 2", "count + 1 >= 2")}, file="pile.h")
    assert patched(grader.folder, repairs_in(grader)["a", "Pile"]).decode() in (
        header, broken(header, "count >= 2", "count + 1 > 2"))
