"""grader audit: what it finds in weak checks, and what it refuses to call equivalent."""

import json
import textwrap

import pytest

from conftest import Results, write
from programs import edit, trials

FEE = """\
    int fee(int age) {
      if (age < 18) {
        return 5;
      }
      return 9;
    }
    """
FEE_CHECKS = ">>> fee(3)\n5\n>>> fee(40)\n9\n>>> fee(50)\n9\n>>> fee(17)  # grader: hidden\n5\n"
AT_THE_BOUND = {"if (age <= 18) {", "if (age < 19) {"}


def audit(grader, assignment, *options):
    return json.loads(grader.run("audit", assignment, "--json", "--runs", 1, *options).stdout)


def changes(mutants):
    return {mutant["to"] for mutant in mutants}


def trivial(found):
    return {each["part"]: (each["do_nothing_percent"], each["best_percent"], each["best"])
            for each in found["trivial_solutions"]}


def excuse(assignment, *entries):
    write(assignment / "audit.json", json.dumps({"format": 1, "equivalent": entries}, indent=2))


def entry(function, before, after, reason="It is so."):
    return {"file": "m.cpp", "in": function, "from": before, "to": after, "reason": reason}


def test_survivors_are_those_that_grade_gives_full_marks(grader):
    assignment = grader.assignment(FEE_CHECKS, reference=FEE)
    found = audit(grader, assignment, "--keep-mutants", "class")
    assert found["mutants"] == {"total": 12, "caught": 10}
    assert changes(found["survivors"]) == AT_THE_BOUND
    assert {(each["file"], each["line"]) for each in found["survivors"]} == {("m.cpp", 2)}
    assert trivial(found) == {"fee": (0, 50, "fee returns 5")}

    grader.run("grade", assignment, "class", "-o", "results")
    students = Results(grader.folder / "results").students
    assert len(students) == 12
    assert ({id for id, student in students.items() if student["score"] == 1}
            == {each["id"] for each in found["survivors"]})
    assert "empty folder" in grader.run("audit", assignment, "--keep-mutants", "class",
                                        code=2).stderr


def test_public_checks_alone_catch_fewer_whatever_the_jobs(grader):
    assignment = grader.assignment(FEE_CHECKS, reference=FEE)
    found = audit(grader, assignment, "--public", "-j", 1)
    assert changes(found["survivors"]) == AT_THE_BOUND | {"if (age < 17) {"}
    assert trivial(found) == {"fee": (0, 66.67, "fee returns 9")}
    assert audit(grader, assignment, "--public", "-j", 4) == found


def test_the_text_shows_a_diff_in_each_language(grader):
    assignment = grader.assignment(FEE_CHECKS, reference=FEE)
    for language, heading in [("en", "caught: 10 of 12 (83%)"), ("ca", "detectats: 10 de 12"),
                              ("es", "detectados: 10 de 12")]:
        text = grader.run("audit", assignment, "--lang", language, "--runs", 1).stdout
        assert heading in text
        assert "m.cpp:2  fee\n  - if (age < 18) {\n  + if (age <= 18) {\n" in text
        assert "audit." not in text.replace("audit.json", "")


def test_a_survivors_input_catches_it_once_pasted(grader):
    checks = ">>> larger(1, 2)\n2\n"
    reference = "int larger(int a, int b) {\n  return a > b ? a : b;\n}\n"
    assignment = grader.assignment(checks, reference=reference)
    wrong = entry("larger", "return a > b ? a : b;", "return false ? a : b;")
    excuse(assignment, wrong)
    found = audit(grader, assignment)
    (survivor,) = found["survivors"]
    assert survivor["to"] == wrong["to"]
    assert [each["problem"] for each in found["bad_entries"]] == ["distinguished"]
    assert [(each["to"], each["by"]) for each in found["equivalent"]] == [
        ("return a >= b ? a : b;", "compiler")]

    grader.assignment(checks + survivor["input"]["doctest"], reference=reference)
    found = audit(grader, assignment)
    assert found["mutants"] == {"total": 4, "caught": 4}
    assert [each["problem"] for each in found["bad_entries"]] == ["caught"]


def test_the_teachers_entries_hold_when_lines_move(grader):
    assignment = grader.assignment(FEE_CHECKS, reference="// Fees.\n\n" + textwrap.dedent(FEE),
                                   parts={"fee": {"generate": False}})
    excuse(assignment, entry("fee", "if(age<18){", "if(age<=18){", "Nobody is 18."),
           entry("fee", "if (age < 21) {", "if (age <= 21) {"))
    found = audit(grader, assignment)
    assert found["mutants"] == {"total": 11, "caught": 10}
    assert [(each["line"], each["by"], each["reason"]) for each in found["equivalent"]] == [
        (4, "teacher", "Nobody is 18.")]
    assert [(each["to"], each["input"]) for each in found["survivors"]] == [
        ("if (age < 19) {", None)]
    assert [(each["from"], each["problem"]) for each in found["bad_entries"]] == [
        ("if (age < 21) {", "stale")]


@pytest.mark.parametrize("content, cause", [
    ({"format": 2}, "needs a newer grader"),
    ({"format": 1, "equivalents": []}, 'did you mean "equivalent"'),
    ({"format": 1, "equivalent": [entry("fee", "a", "b", " ")]}, "say why"),
    ({"format": 1, "equivalent": [entry("fee", "a", "b")] * 2}, "listed twice")])
def test_a_bad_audit_file_is_named_with_its_line(grader, content, cause):
    assignment = grader.assignment(FEE_CHECKS)
    write(assignment / "audit.json", json.dumps(content, indent=2))
    error = grader.run("audit", assignment, code=2).stderr
    assert "audit.json:" in error and cause in error


def test_pack_never_hands_out_the_audit_file(grader):
    assignment = grader.assignment(FEE_CHECKS, reference=FEE)
    excuse(assignment, entry("fee", "if (age < 18) {", "if (age <= 18) {"))
    grader.run("pack", assignment, "-o", "pack")
    packed = [file for file in (grader.folder / "pack").rglob("*") if file.is_file()]
    assert packed and not [file for file in packed if b"age < 18" in file.read_bytes()]
    grader.run("pack", assignment, "-o", "pack", "--with", assignment / "audit.json", code=2)


def test_a_method_that_nothing_calls_is_not_taken_for_equivalent(grader):
    """Its code is in no object file unless the tests' calls are compiled with it."""
    assignment = grader.assignment(
        ">>> c = Counter()\n>>> c.add(3)\n>>> c.total()\n3\n>>> c.total() == 0\nFalse\n",
        parts={"Counter": {"generate": False}}, reference="""\
        #include <cstdlib>
        class Counter {
          int sum{};
         public:
          void add(int n) { sum += n; }
          int total() const { return std::abs(-sum); }
        };
        """)
    found = audit(grader, assignment)
    assert changes(found["survivors"]) == {"void add(int n) { sum = n; }",
                                           "void add(int n) { sum -= n; }"}
    assert changes(found["equivalent"]) == {"int total() const { return std::abs(sum); }"}
    assert trivial(found) == {"Counter": (0, 100, "Counter.total returns 3")}


def test_loops_are_caught_and_what_does_not_compile_or_run_is_not_counted(grader):
    assignment = grader.assignment(
        ">>> twice('ab')\n'abab'\n>>> odd(4)\n1\n>>> odd(6)\n3\n", limits={"cpu_seconds": 0.2},
        reference="""\
        #include <string>
        std::string twice(std::string s) { return s + s; }
        int odd(int n) {
          while (!(n & 1)) n /= 2;
          return n;
        }
        int main() { return odd(2) - 1; }
        """)
    found = audit(grader, assignment)
    assert (found["uncompilable"], found["survivors"]) == (1, [])
    assert found["mutants"]["caught"] >= 8
    assert found["notes"][0].endswith(": main.")


def test_rules_hide_no_shortcut_and_a_fixed_answer_is_rightly_constant(grader):
    assignment = grader.assignment(
        ">>> tidy([1, 2])\n[1, 2]\n>>> tidy([3])\n[3]\n>>> tidy([])\n[]\n>>> tidy([2, 1])\n[1, 2]\n"
        ">>> name()\n'Ada'\n>>> greet('Ada')\nHello\n",
        parts={"tidy": {"rules": [{"rule": "calls", "functions": ["std::ranges::sort"]}]}},
        reference="""\
        #include <algorithm>
        #include <iostream>
        #include <vector>
        auto tidy(std::vector<int> v) { std::ranges::sort(v); return v; }
        std::string name() { return "Ada"; }
        void greet(std::string) { std::cout << "Hello\\n"; }
        """)
    found = audit(grader, assignment)
    best = trivial(found)
    assert best["tidy"][:2] == (25, 75) and "its argument" in best["tidy"][2]
    assert best["greet"] == (0, 100, "greet prints 'Hello\\n'")
    assert [(each["part"], each["best_percent"]) for each in found["trivial_solutions"]
            if each["rightly_constant"]] == [("name", 0)]


def test_a_flaky_check_is_reported_and_catches_nothing(grader):
    assignment = grader.assignment(
        ">>> coin(2)\n0\n>>> coin(1)\n0\n", parts={"coin": {"generate": False}}, reference="""\
        #include <unistd.h>
        int coin(unsigned sides) {
          unsigned bits;
          return getentropy(&bits, sizeof bits), int(bits % sides);
        }
        """)
    found = json.loads(grader.run("audit", assignment, "--json", "--runs", 40).stdout)
    (flaky,) = found["flaky"]
    assert (flaky["source"].strip(), flaky["line"], flaky["runs"]) == ("coin(2)", 1, 40)
    assert 0 < flaky["failures"] < 40


def test_a_check_that_the_reference_fails_catches_nothing(grader):
    assignment = grader.assignment(">>> fee(1)\n7\n" + FEE_CHECKS, reference=FEE)
    found = audit(grader, assignment)
    assert [(each["line"], each["got"]) for each in found["reference_failures"]] == [(1, "5\n")]
    assert changes(found["survivors"]) == AT_THE_BOUND


def test_references_disagree_on_a_check_or_on_another_input(grader):
    write(grader.folder / "reference" / "m.py", "half = lambda n: n // 2\nsame = lambda n: n + 1\n")
    assignment = grader.assignment(
        ">>> half(5)\n2\n>>> same(1)\n1\n",
        parts={"half": {"generate": {"inputs": {"a": {"range": [-2, 9]}}}}},
        reference="int half(int n) { return n / 2; }\nint same(int n) { return n; }\n")
    on_a_check, elsewhere = audit(grader, assignment)["disagreements"]
    assert [on_a_check[key] for key in ("part", "language", "got")] == ["same", "python", "2\n"]
    assert elsewhere["part"] == "half" and ">>> half(-1)\n0\n" in elsewhere["doctest"]


def test_without_cpp_the_rest_still_applies(grader):
    assignment = grader.assignment(FEE_CHECKS)
    assert "has no reference" in grader.run("audit", assignment).stdout
    reference = write(grader.folder / "python" / "m.py", "fee = lambda age: 5 if age < 18 else 9")
    found = audit(grader, grader.assignment(FEE_CHECKS, "--reference", reference.parent))
    assert found["mutants"] == {"total": 0, "caught": 0}
    assert "Add m.cpp" in found["notes"][0]
    assert trivial(found) == {"fee": (0, 50, "fee returns 5")}


def test_a_reference_that_does_not_compile_is_bad_input(grader):
    assignment = grader.assignment(FEE_CHECKS, reference=FEE)
    write(grader.folder / "reference" / "m.cpp", "int fee(int age) { return years; }")
    error = grader.run("audit", assignment, code=2).stderr
    assert "m.cpp" in error and "years" in error


def test_a_whole_program(grader):
    trials(grader.folder / "size", {"1": ("4\n", "4\n"), "2": ("7\n", "7\n"), "3": ("9\n", "9\n")})
    reference = write(grader.folder / "reference" / "size.cpp", """\
        #include <cstdio>
        int main() {
          int n;
          std::scanf("%d", &n);
          std::printf("%d\\n", n < 0 ? -n : n);
        }
        """)
    grader.run("import", "size", "-o", "a", "--reference", reference.parent)
    edit(grader.folder / "a", limits={"cpu_seconds": 0.5})
    found = audit(grader, "a")
    assert 'std::printf("%d\\n", false ? -n : n);' in changes(found["survivors"])
    assert 'std::printf("%d\\n", n <= 0 ? -n : n);' in changes(found["equivalent"])
    assert found["mutants"]["caught"] >= 6
    assert trivial(found) == {"size": (0, 100, "copies its input to its output")}
