import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from .conftest import Teacher, lines

EDITED = """{
  "name": "Week 3",
  "format": 1,
  "limits": {"cpu_seconds": 2.50},
  "exercises": [{"name": "m", "interface": ["f(xs: list[float]) -> Any"]}],
  "parts": [
    {"points": 1.5, "name": "f", "exercise": "m", "tolerance": {"absolute": 1e-9}},
    {"name": "old", "exercise": "m", "points": 2, "rules": [{"rule": "recursive"}]}
  ],
  "cases": [{"file": "t.json", "hidden": true}]
}
"""


def run_importer(text: str, folder: str) -> subprocess.CompletedProcess[str]:
    arguments = [text, "--output", folder, "--staging", folder]
    command = [sys.executable, "-I", "-B", str(Path(__file__).parent), *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_nothing_new_leaves_the_teachers_file_as_it_is(teacher: Teacher) -> None:
    teacher.write("out/assignment.json", EDITED)
    teacher.imports(lines("f([1]) => 1; f([]) => 0"), module=None)
    assert Path("out/assignment.json").read_text() == EDITED
    assert 'assignment.json:8: warning: part "old" has no check' in teacher.errors


def test_what_is_new_is_added_around_the_teachers_edits(teacher: Teacher) -> None:
    teacher.write("out/assignment.json", EDITED)
    teacher.imports(lines("f('a') => 1; g(1) => 1"), "--points", "g=0.5")
    assert teacher.interface == [
        "f(xs: list[float]) -> Any",
        "f(xs: str) -> int",
        "g(a: int) -> int",
    ]
    kept = [line.rstrip(",") for line in Path("out/assignment.json").read_text().splitlines()]
    assert kept[:4] == [line.rstrip(",") for line in EDITED.splitlines()[:4]]
    assert all(line.rstrip(",") in kept for line in EDITED.splitlines()[5:])
    assert teacher.assignment["parts"][2] == {"name": "g", "exercise": "m", "points": 0.5}


def test_declare_replaces_a_declaration(teacher: Teacher) -> None:
    teacher.write("out/assignment.json", EDITED)
    teacher.imports(lines("f([1]) => 1"), "--declare", "f(ns:list[int])->int")
    assert teacher.interface == ["f(ns: list[int]) -> int"]


def test_texts_are_inferred_together_and_may_be_imported_apart(teacher: Teacher) -> None:
    teacher.imports(lines("f([]) => 0"), "--hidden", teacher.write("u.txt", lines("f([1]) => 1")))
    assert teacher.assignment["cases"] == [{"file": "t.json"}, {"file": "u.json", "hidden": True}]
    before = teacher.files()
    assert teacher.run("u.txt") == 0
    assert teacher.files() == before


def test_staging_leaves_the_assignment_untouched(teacher: Teacher) -> None:
    text = teacher.write("t.txt", lines("f(1) => 1"))
    assert teacher.run(text, "--module", "m", "--staging", "a/draft") == 0
    assert not Path("out").exists()
    assert teacher.run(text, "--module", "m") == 0
    assert teacher.files() == {path.name: path.read_bytes() for path in Path("a/draft").iterdir()}


@pytest.mark.parametrize(
    "right, wrong, message",
    [
        ('"format": 1,', '"format": 1', "4: not valid JSON"),
        ('"format": 1', '"format": 2', "3: this version reads only format 1"),
        ('"points": 2,', '"points": 2, "points": 3,', '8: the key "points" appears twice'),
        ('"name": "old", "exercise": "m"', '"name": "old"', '8: the key "exercise" is missing'),
        ('"hidden": true', '"hidden": "yes"', '10: expected a boolean in "hidden"'),
        (") -> Any", ")", '5: declaration "f(xs: list[float])": expected "->"'),
        ("-> Any", "-> flot", '5: unknown type "flot"; did you mean "float"?'),
        ("t.json", "gone.json", '10: the case file "gone.json" is missing'),
    ],
)
def test_bad_json_is_located(teacher: Teacher, right: str, wrong: str, message: str) -> None:
    teacher.write("out/assignment.json", EDITED.replace(right, wrong))
    assert teacher.fails(lines("f([1]) => 1")).startswith(f"out/assignment.json:{message}")


@pytest.mark.parametrize(
    "options, message",
    [
        (["absent.txt"], "absent.txt: cannot read it"),
        (["other/t.md"], "other/t.md: its case file, t.json, would overwrite that of t.txt"),
        (["assignment.txt"], "assignment.txt: its case file, assignment.json, would overwrite"),
        (["--reference", "absent"], "absent: no such folder"),
        (["--points", "mena=2"], '--points: there is no part "mena"; did you mean "mean"?'),
        (["--declare", "mena() -> int"], '--declare: no example uses "mena"; did you mean "mean"?'),
        (["--declare", "mean(x: itn) -> int"], '--declare: unknown type "itn"'),
        (["--declare", "mean(x) -> int"], '--declare: declaration "mean(x) -> int": expected ":"'),
    ],
)
def test_bad_options_are_named(teacher: Teacher, options: list[str], message: str) -> None:
    text = lines("from m import mean; mean(1) => 1")
    teacher.write("other/t.md", text)
    teacher.write("assignment.txt", text)
    assert teacher.fails(text, *options).startswith(message)


def test_output_depends_on_neither_hash_seed_nor_working_folder(teacher: Teacher) -> None:
    text = teacher.write("t.txt", lines("from m import f; f(f'{set(\"abcdefgh\")}') => 1"))
    assert run_importer(text, "out").returncode == 0
    first = teacher.files()
    os.chdir("out")
    assert run_importer(f"../{text}", ".").returncode == 0
    os.chdir("..")
    assert teacher.files() == first


def test_a_missing_library_has_its_own_exit_code(
    teacher: Teacher, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(sys, "path", [])
    monkeypatch.delitem(sys.modules, "networkx", raising=False)
    assert teacher.run(teacher.write("t.txt", ">>> import networkx")) == 4
    assert teacher.errors.startswith("t.txt:1: ") and "networkx" in teacher.errors


def test_the_summary_counts_the_case_files_left_alone(teacher: Teacher) -> None:
    teacher.imports(lines("f(1) => 1; g(1) => 1; g(lambda: 1) => 1"))
    assert teacher.run("--hidden", teacher.write("h.txt", lines("f(2) => 2"))) == 0
    assert "Imported 1 example from 1 file." in teacher.summary
    worth = "is worth 1 point and has 2 checks"
    assert f"Part f {worth}.\n  Part g {worth}, 1 of them Python-only." in teacher.summary
    assert "3 of 4 checks work" in teacher.summary and "  t.txt:5: this check" in teacher.summary


def test_doctests_leave_whole_programs_and_manual_parts_alone(teacher: Teacher) -> None:
    teacher.write("sum/1.in", "1 2\n")
    teacher.write("sum/1.out", "3\n")
    assert teacher.run("sum") == 0, teacher.errors
    before = teacher.assignment
    before["parts"].append({"name": "style", "exercise": "sum", "points": 1, "manual": True})
    Path("out/assignment.json").write_text(json.dumps(before))
    teacher.imports(lines("f(1) => 1"))
    assert teacher.assignment["exercises"][0] == before["exercises"][0] and teacher.errors == ""
    assert "is a whole program" in teacher.fails(lines("f(1) => 1"), "--module", "sum")
    assert "one kind at a time" in teacher.fails(lines("f(1) => 1"), "sum")


def test_a_package_may_use_any_language_that_the_grader_names(teacher: Teacher) -> None:
    teacher.write("sum/problem.yaml", "languages: rust python3 java\nlimits: {time_limit: 1}")
    for name in "data/secret/1.in", "data/secret/1.ans", "include/rust/io.rs":
        teacher.write(f"sum/{name}", "1\n")
    teacher.write("sum/submissions/accepted/a.py", "#!/usr/bin/python2\n")
    teacher.write("sum/submissions/accepted/b.rust", "fn main() {}")
    python, c = "--language=python,Python,.py", "--language=c,C,.c"
    assert teacher.run("sum", python, "--language=rust,Rust,.rs,.rust") == 0, teacher.errors
    program = teacher.assignment["exercises"][0]["program"]
    assert program["languages"] == ["rust", "python"] and list(program["included"]) == ["rust"]
    assert os.listdir("out/reference") == ["sum.rs"]

    teacher.write("sum/problem.yaml", "languages: rust")
    assert teacher.run("sum", python, c) == 2
    assert teacher.errors.endswith('"languages": only c and python3 can be graded\n')
