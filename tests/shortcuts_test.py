"""Nothing that is compiled in advance, or kept in the cache, changes a verdict."""

import json
import uuid

import pytest

from conftest import ROOT, Results, write

PLAIN = b"\n#if 1\n#endif\n"  # A file with a conditional is built with nothing precompiled.
HANGING = {"hugo", "ivet"}


def verdicts(results):
    return {(student, part["name"]): (part["score"], [each["verdict"] for each in part["checks"]],
                                      [each["rule"] for each in part.get("rules", [])])
            for student in results.students for part in results.record(student)["parts"]}


@pytest.mark.parametrize("name", ["paraules", "baralla", "examen"])
def test_samples_fare_alike_cold_warm_and_plain(grader, name):
    unseen = f"\n// {uuid.uuid4()}\n".encode()
    for file in (ROOT / "submissions" / name).glob("*/*.cpp"):
        content = file.read_bytes()
        if content.strip() and file.parent.name not in HANGING:
            for folder, ending in [("quick", unseen), ("plain", PLAIN)]:
                write(grader.folder / folder / file.parent.name / file.name, content + ending)

    def grade(folder, output):
        grader.run("grade", ROOT / "testcases" / name, folder, "-o", output)
        return verdicts(Results(grader.folder / output))

    cold = grade("quick", "cold")
    assert len({student for student, _ in cold}) >= 8
    assert grade("quick", "warm") == cold
    assert grade("plain", "bare") == cold


def test_the_shortcuts_are_taken(grader):
    """Each falls back in silence. Taken, it brings functions that the file does not call."""
    sources = {name: (ROOT / "reference/examen" / f"{name}.cpp").read_bytes()
               for name in ["ex1", "ex4"]}
    for folder, ending in [("quick", b""), ("plain", PLAIN)]:
        for name, source in sources.items():
            write(grader.folder / folder / f"{name}.cpp", source + ending)
        grader.run("build", ROOT / "testcases/examen", folder, "-o", folder)
    for name, function in [("ex1", b"equal_range"), ("ex4", b"min_element")]:
        assert function in (grader.folder / "quick" / name).read_bytes()
        assert function not in (grader.folder / "plain" / name).read_bytes()


@pytest.mark.parametrize("expression, code, headers", [
    ("min(sum, INT_MAX)", 0, 0), ("undeclared", 1, 1),
    ("recursive_mutex().try_lock()", 0, 1), ("string(sum).size()", 1, 1)])
def test_the_whole_library_is_precompiled_only_where_it_may_be_needed(
        grader, expression, code, headers):
    work = write(grader.folder / "m.cpp", "#include <bits/stdc++.h>\nusing namespace std;\n"
                 f"int f(int i) {{ int sum = i; sum = {expression}; return sum; }}\n")
    grader.run("check", grader.assignment(">>> f(1)\n1\n"), work, "--cache", "cache", code=code)
    of_the_self_test = 1
    assert len(list(grader.folder.glob("cache/header-*/*.gch"))) == headers + of_the_self_test


USES_OF_THE_LIBRARY = {
    "declared_early": "int f(int n) { stringstream s; s << n; return s.str().size(); }",
    "enumerator": "int f(int n) { return round_to_nearest; }",
    "suffix": "int f(int n) { return (1s).count(); }",
    "nested": "using namespace ranges;\nint f(int n) { return *iota_view(n, 5).begin(); }",
    "misspelt": "int f(int n) { return sqrtt(n); }",
    "macro": "#define ONE M_PI / 3\nint f(int n) { return ONE; }",
    "pasted": "#define CALL(a, b) a##b(1.0)\nint f(int n) { return CALL(sq, rt); }",
    "overloaded": "int f(int n) { return 2 * abs(-0.5); }",
    "own_function": "int pow(int a, long b) { return a; }\nint f(int n) { return pow(1, 5L); }",
    "template": "template <class T> int g(T) { return deque<T>(1).size(); }\n"
                "int f(int n) { return g(n); }",
    "clash": "int queue = 1;\nint f(int n) { return queue; }",
    "slip": "int g() { return 1 }\nint f(int n) { return n; }",
    "crash": "int f(int n) { return vector<int>(1)[n]; }",
}


def test_leaving_out_an_unused_include_changes_no_verdict_or_line(grader):
    exam = grader.assignment(">>> f(1)\n1\n")
    files = {name: f"#include <bits/stdc++.h>\nusing namespace std;\n{code}\n"
             for name, code in USES_OF_THE_LIBRARY.items()}
    results = grader.grade(exam, files)
    assert {name: results.parts(name)["f"][1] for name in files} == {
        **dict.fromkeys(files, "passed"), "clash": "compile_error", "misspelt": "compile_error",
        "crash": "runtime_error"}
    assert "Did you mean" in results.checks("misspelt", "f")[0]["message"]
    assert "m.cpp:3" in results.checks("crash", "f")[0]["feedback"]


def test_a_build_has_forty_tries(grader):
    work = ("#include <cmath>\nint f(int x) { return std::vector<int>{x}[0]; }\n"
            'int mistyped() { return "a"; }\n'
            + "".join(f"int slip{n}() {{ return undeclared; }}\n" for n in range(38)))
    results = grader.grade(grader.assignment(">>> f(1)\n1\n"), {"a": work})
    assert results.parts("a") == {"f": (1, "passed")}


COUNTER = """
    #pragma once
    %s
    struct Counter {
      int read() const { return %s; }
    };
"""
USER = '%s\n#include "counter.hpp"\nCounter charge(Counter counter) { %s; return counter; }\n'
GIVEN = {
    "inline": ("inline int total = 0;", "total", USER % ("", "total = 9")),
    "static": ("static int total = 0;", "total", USER % ("", "total = 9")),
    "global": ("int total = 0;", "total", USER % ("", "total = 9")),
    "declared": ("int own();", "own()", USER % ("int own() { return 9; }", "")),
    "macro": ("#ifndef TOTAL\n#define TOTAL 0\n#endif", "TOTAL", USER % ("#define TOTAL 9", "")),
    "overload": ("inline int scaled(long) { return 0; }", "scaled(1)",
                 USER % ("int scaled(int) { return 9; }", "")),
}


@pytest.mark.parametrize("kind", GIVEN)
def test_a_given_class_sees_what_the_students_file_does(grader, kind):
    state, read, student = GIVEN[kind]
    exam = grader.assignment(">>> full = charge(Counter())\n>>> full.read()\n9\n")
    write(exam / "given/counter.hpp", COUNTER % (state, read))
    content = json.loads((exam / "assignment.json").read_text())
    content["exercises"][0].update(interface=["charge(c: Counter) -> Counter"], given=[
        {"header": "counter.hpp", "interface": ["Counter.__init__()", "Counter.read() -> int"]}])
    write(exam / "assignment.json", json.dumps(content))
    assert grader.grade(exam, {"a": student}).parts("a") == {"Counter": (1, "passed")}


STATEFUL = {
    "global": "int calls; int count() { return ++calls; }",
    "file": '#include <fstream>\n'
            'int count() { int seen = !!std::ifstream("f"); std::ofstream("f"); return 1 + seen; }',
}


def test_each_case_starts_afresh(grader):
    exam = grader.assignment(">>> count()\n1\n")
    content = json.loads((exam / "assignment.json").read_text())
    for name in ["second.json", "third.json"]:
        write(exam / name, (exam / content["cases"][0]["file"]).read_text().replace("tests", name))
        content["cases"].append({"file": name, "hidden": True})
    write(exam / "assignment.json", json.dumps(content))
    results = grader.grade(exam, STATEFUL)
    for student in STATEFUL:
        assert [check["verdict"] for check in results.checks(student, "count")] == 3 * ["passed"]


def test_a_crash_is_explained_in_a_file_that_goes_without_the_header(grader):
    exam = grader.assignment(">>> f(1)\n0\n")
    work = write(grader.folder / "m.cpp", """\
        #include <vector>
        using namespace std;
        int set = 3;
        int f(int n) { return vector<int>(set)[n + 5]; }
    """)
    assert "m.cpp:4: this line uses the index 6" in grader.run("check", exam, work, code=1).stdout
