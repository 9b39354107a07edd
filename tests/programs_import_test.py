"""Importing plain folders and Kattis problem packages, and grading what comes of them."""

import json

import pytest

from conftest import Results, write
from programs import edit, read, trials, verdicts

NEW = "problem_format_version: 2025-09\n"
TIMED = NEW + "limits: {time_limit: 2}\n"
DOUBLE = "print(2 * int(input()))\n"


def doubles(*names):
    return {name: (f"{n}\n", f"{2 * n}\n") for n, name in enumerate(names, 1)}


def package(grader, about, files=None, cases=None, name="double"):
    folder = grader.folder / name
    write(folder / "problem.yaml", about)
    trials(folder / "data", cases or doubles("sample/1", "secret/2", "secret/3"), ".ans")
    for path, content in (files or {}).items():
        write(folder / path, content)
    return folder


def imported(grader, *arguments, **options):
    grader.run("import", package(grader, *arguments, **options), "-o", "a")
    return grader.folder / "a"


def steps(assignment, file="double-trials.json"):
    return read(assignment, file)["cases"][0]["steps"]


def wrong_on(*numbers):
    return f"n = int(input())\nprint(0 if n in {numbers} else 2 * n)\n"


def scores(grader, **students):
    results = grader.grade("a", students, file="double.py")
    return {name: student["score"] for name, student in results.students.items()}


def test_a_folder_is_read_in_natural_order_with_its_secrets_hidden(grader):
    folder = trials(grader.folder / "double", doubles("10", "9", "hidden/1", "extra/1"))
    write(folder / "._9.in", b"\0\5")
    grader.run("import", folder, "--hidden", folder / "extra", "-o", folder)
    grader.run("import", folder, "-o", folder)
    assert [(step["source"], step.get("hidden")) for step in steps(folder)] == [
        ("9.in", None), ("10.in", None), ("hidden/1.in", True)]
    assert read(folder)["cases"][1] == {"file": "double-hidden.json", "hidden": True}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_saved_on_windows_give_the_same_trials(grader, encoding):
    text = "núvol\n\n1 2\n"
    saved = text.replace("\n", "\r\n").encode(encoding)
    write(grader.folder / "t" / "A.IN", saved)
    write(grader.folder / "t" / "A.OUT", saved)
    grader.run("import", "t", "-o", "a")
    trial = steps(grader.folder / "a", "t-trials.json")[0]["trial"]
    assert {(grader.folder / "a" / path).read_bytes() for path in trial.values()} == {text.encode()}


def test_input_that_is_no_text_is_kept_as_it_is(grader):
    data = bytes(range(256)) + b"\r\n"
    trials(grader.folder / "t", {"1": (data, "")})
    grader.run("import", "t", "-o", "a")
    assert (grader.folder / "a/trials/t-trials/1.in").read_bytes() == data


def test_an_input_with_no_answer_writes_nothing(grader):
    write(grader.folder / "t" / "1.in", "1\n")
    assert "1.in: it has no answer" in grader.run("import", "t", "-o", "a", code=2).stderr
    assert not (grader.folder / "a").exists()


def test_importing_again_keeps_the_teachers_edits(grader):
    assignment = imported(grader, TIMED)
    edit(assignment, program={"options": ["case_sensitive"]}, limits={"cpu_seconds": 7},
         parts=[{"name": "all", "exercise": "double", "points": 10}])
    cases = read(assignment, "double-trials.json")
    for step in cases["cases"][0]["steps"]:
        del step["group"]
        step.update(part="all", weight=step["line"])
    write(assignment / "double-trials.json", json.dumps(cases))
    before = (assignment / "assignment.json").read_text()

    imported(grader, TIMED, cases=doubles("sample/1", "secret/2", "secret/3", "secret/4"))
    assert (assignment / "assignment.json").read_text() == before
    assert scores(grader, misses_the_new_one=wrong_on(4)) == {"misses_the_new_one": 8.57}


def test_a_pass_fail_problem_is_all_or_nothing_and_by_tokens(grader):
    assignment = imported(grader, "", {"submissions/accepted/a.py": DOUBLE, ".timelimit": "3"})
    assert [step.get("hidden", False) for step in steps(assignment)] == [False, True, True]
    assert read(assignment)["limits"] == {"cpu_seconds": 3, "memory_mb": 2048, "output_kb": 8192}
    assert scores(grader, loose="print('\\n ', 2 * int(input()))", nearly=wrong_on(3)) == {
        "loose": 1, "nearly": 0}
    assert "scores 1 of 1" in grader.run("verify", "a").stdout


@pytest.mark.parametrize("about, seconds", [
    ("limits: {time_multiplier: 12}", 2),
    (NEW + "limits: {time_resolution: 0.5, time_multipliers: {ac_to_time_limit: 10}}", 1.5),
])
def test_the_time_limit_follows_from_the_slowest_solution(grader, about, seconds):
    source = """
        #include <stdio.h>
        #include <time.h>
        int main(void) { while (clock() < CLOCKS_PER_SEC * SECONDS) {} puts("2"); }"""
    assignment = imported(grader, about, {
        "submissions/accepted/quick.c": source.replace("SECONDS", "0.01"),
        "submissions/accepted/slow.c": source.replace("SECONDS", "0.11"),
        "submissions/accepted/old.py": "#!/usr/bin/env python2\nprint 2 * input()\n",
        "submissions/accepted/Main.java": "",
    }, doubles("secret/1"))
    assert read(assignment)["limits"]["cpu_seconds"] == seconds
    assert not list(assignment.glob(".*"))


def test_only_the_formats_own_folders_bound_the_time_limit(grader):
    endless = {f"submissions/{folder}/a.py": "while True: pass"
               for folder in ("slow_accepted", "time_limit_exceeded")}
    folder = package(grader, "", {**endless, "submissions/accepted/a.py": DOUBLE})
    said = grader.run("import", folder, "-o", "a").stdout
    assert "of accepted/a.py" in said and "not timed" not in said


def test_each_package_of_a_contest_keeps_its_limits(grader):
    package(grader, TIMED, name="contest/a")
    package(grader, "limits: {memory: 64}", {".timelimit": "3\n"}, name="contest/b")
    grader.run("import", "contest", "-o", "a")
    hungry = "room = bytearray(b'x') * (100 << 20)\n" + DOUBLE
    results = grader.grade("a", {"hungry": {"a.py": hungry, "b.py": hungry}})
    assert results.parts("hungry") == {"a": (1, "passed"), "b": (0, "memory_limit")}
    assert read(grader.folder / "a")["exercises"][1]["program"]["limits"]["cpu_seconds"] == 3


@pytest.mark.parametrize("about, files", [
    ("validator_flags: case_sensitive", {
        "data/secret/testdata.yaml": "output_validator_flags: float_tolerance 1e-2"}),
    (TIMED + "constants: {eps: 1e-2}", {
        "data/secret/test_group.yaml":
            'output_validator_args: [case_sensitive, float_tolerance, "{{eps}}"]'}),
])
def test_the_default_validators_flags_reach_their_groups(grader, about, files):
    imported(grader, about, files, {"secret/deep/1": ("", "Yes 1\n")})
    assert scores(grader, near="print('Yes', 1.005)", far="print('Yes', 1.02)",
                  lower="print('yes', 1)") == {"near": 1, "far": 0, "lower": 0}


def test_a_trial_may_have_arguments_and_files(grader):
    imported(grader, TIMED, {"data/secret/1.yaml": "args: [n.txt]",
                             "data/secret/1.files/n.txt": "21"}, {"secret/1": ("", "42\n")})
    assert scores(grader, reads="import sys\nprint(2 * int(open(sys.argv[1]).read()))") == {
        "reads": 1}


def test_included_drivers_call_the_students_code(grader):
    imported(grader, TIMED, {
        "include/python3/main.py": "from double import twice\nprint(twice(int(input())))",
        "include/default/driver.c": '#include <stdio.h>\nint twice(int);\nint main(void) '
                                    '{ int n; scanf("%d", &n); printf("%d", twice(n)); }',
    })
    assert scores(grader, python="def twice(n): return 2 * n",
                  c={"double.c": "int twice(int n) { return 2 * n; }"}) == {"python": 1, "c": 1}


GROUPS = doubles("sample/1", "secret/a/2", "secret/a/3", "secret/b/4", "secret/b/5")


@pytest.mark.parametrize("about, files, expected", [
    pytest.param(TIMED, {
        "secret/a/test_group.yaml": "max_score: 30",
        "secret/b/test_group.yaml": "max_score: 70\nscore_aggregation: sum",
    }, [100, 70, 65], id="2025-09"),
    pytest.param(TIMED, {
        "secret/a/test_group.yaml": "max_score: 30\nrequire_pass: sample",
        "secret/b/test_group.yaml": "max_score: 70\nrequire_pass: [secret/a]",
    }, [0, 0, 30], id="requirements"),
    pytest.param(TIMED, {}, [100, 75, 75], id="no-groups"),
    pytest.param("", {
        "secret/testdata.yaml": "on_reject: continue\ngrader_flags: always_accept\naccept_score: 5",
        "secret/a/testdata.yaml": "grader_flags: min\naccept_score: 30",
    }, [40, 10, 35], id="legacy"),
    pytest.param("problem_format_version: 2023-07-draft\n", {
        "secret/testdata.yaml": "on_reject: continue\ngrader_flags: accept_if_any_accepted",
        "secret/a/testdata.yaml": "grader_flags: min\naccept_score: 30",
        "secret/b/testdata.yaml": "grader_flags: min\naccept_score: 70",
    }, [100, 70, 30], id="draft-with-legacy-groups"),
])
def test_scoring_groups_become_parts(grader, about, files, expected):
    imported(grader, about + "type: scoring", {f"data/{k}": v for k, v in files.items()}, GROUPS)
    marks = scores(grader, **{f"s{n}": wrong_on(n) for n in (1, 2, 4)})
    assert list(marks.values()) == expected


@pytest.mark.parametrize("about, files, complaint", [
    ("validation: custom interactive", {}, "interactive problems are not supported"),
    (NEW + "type: [scoring, interactive]", {}, "interactive problems are not supported"),
    (NEW + "type: multi-pass", {}, "multi-pass problems are not supported"),
    (NEW + "type: submit-answer", {}, "submit-answer problems are not supported"),
    ("type: scoring\nvalidation: custom score", {}, "scores given by a validator"),
    ("type: scoring\ngrading: {objective: min}", {}, "the higher it is"),
    ("type: scoring", {"data/testdata.yaml": "grading: custom"}, "data/testdata.yaml: \"grading\""),
    (NEW + "type: scoring", {"data/secret/test_group.yaml": "max_score: unbounded"}, "unbounded"),
    ("problem_format_version: 2031-01", {}, "only legacy and 2025-09"),
    ("name: x\nlimits: [", {}, "problem.yaml:2: not valid YAML"),
    ("limits: {memory: lots}", {}, '"memory": expected a number'),
    ("validator_flags: float_tolerance", {}, "followed by a number"),
    ("validation: custom", {}, "nothing in output_validators"),
    (NEW, {"output_validator/V.java": ""}, "has to be in C, C++ or Python 3"),
    (NEW, {"output_validator/v.c": "", "output_validator/build": ""}, "scripts are not supported"),
    (NEW, {"output_validator/v.py": "\nif"}, "v.py:2: the validator does not compile"),
])
def test_what_cannot_be_graded_is_refused(grader, about, files, complaint):
    folder = package(grader, about, files)
    assert complaint in grader.run("import", folder, "-o", "a", code=2).stderr
    assert not (grader.folder / "a").exists()


def test_links_may_not_leave_the_package(grader):
    folder = package(grader, TIMED)
    (folder / "data/secret/4.in").symlink_to("../sample/1.in")
    (folder / "data/secret/4.ans").symlink_to("../sample/1.ans")
    grader.run("import", folder, "-o", "a")
    assert len(steps(grader.folder / "a")) == 4
    (folder / "data/secret/5.in").symlink_to(write(grader.folder / "diary", "private"))
    assert "leads out of the package" in grader.run("import", folder, "-o", "a", code=2).stderr


EVEN_IN_C = {
    "output_validators/even/rule.h": "int is_even(int n);\n",
    "output_validators/even/rule.c": "int is_even(int n) { return n % 2 == 0; }\n",
    "output_validators/even/even.c": """
        #include <stdio.h>
        #include "rule.h"
        int main(int count, char** words) {
          int n = 1;
          char path[4096];
          if (count != 5 || !fopen(words[1], "r") || !fopen(words[2], "r")) return 1;
          if (scanf("%d", &n) == 1 && is_even(n)) return 42;
          snprintf(path, sizeof path, "%sjudgemessage.txt", words[3]);
          fprintf(fopen(path, "w"), "%d is %s\\n", n, words[4]);
          return 43;
        }""",
}


def test_a_custom_validator_decides_and_explains(grader):
    imported(grader, "validation: custom\nvalidator_flags: odd", EVEN_IN_C)
    assert scores(grader, even="print(100)", odd="print(7)") == {"even": 1, "odd": 0}
    assert "7 is odd" in grader.run("check", "a", "class/odd", code=1).stdout


def test_a_stray_file_beside_a_validator_is_not_compiled(grader):
    imported(grader, "validation: custom\nvalidator_flags: odd",
             {**EVEN_IN_C, "output_validators/even/OLD.CPP": "not a program"})
    assert scores(grader, even="print(100)", odd="print(7)") == {"even": 1, "odd": 0}


OBEDIENT = """
import os, sys
order = input()
if order == "loop":
    while True: pass
if order == "abort":
    os.abort()
if order == "half":
    open(sys.argv[3] + "score_multiplier.txt", "w").write("0.5")
    order = 42
sys.exit(int(order))
"""


def test_a_validators_fault_is_not_the_students(grader):
    imported(grader, NEW + "limits: {time_limit: 2, validation_time: 1}",
             {"output_validator/v.py": OBEDIENT}, doubles("secret/1"))
    orders = ["42", "43", "0", "1", "loop", "abort", "half"]
    for order in orders:
        write(grader.folder / "class" / order / "double.py", f"print('{order}')")
    grader.run("grade", "a", "class", "-o", "results", code=3)
    students = Results(grader.folder / "results").students
    assert [(students[order]["status"], students[order]["score"]) for order in orders] == [
        ("graded", 1), ("graded", 0), *[("not_graded", None)] * 4, ("pending", None)]
    assert "validator ran out of time" in students["loop"]["reason"]


def test_a_parts_tolerance_holds_for_lines(grader):
    trials(grader.folder / "double", {"1": ("", "x 0.3\n")})
    grader.run("import", "double", "-o", "a")
    part = {"name": "double", "exercise": "double", "points": 1, "tolerance": {"absolute": 1e-9}}
    edit(grader.folder / "a", parts=[part])
    students = {"near": "print('x', 0.1 + 0.2)", "nan": "print('x nan')", "gap": "print('x  0.3')"}
    assert verdicts(grader.grade("a", students, file="double.py")) == {
        "near": "passed", "nan": "wrong_answer", "gap": "wrong_answer"}
