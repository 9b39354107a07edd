"""The three assignments that ship with the grader, their references and their sample classes."""

import csv
import doctest
import json
import shutil
import subprocess

import pytest
from conftest import BINARY, ROOT, Results

FULL_MARKS = {"paraules": 3, "examen": 10, "baralla": 7}
STATEMENT_EXAMPLES = {"paraules": 4, "examen": 33, "baralla": 37}

each_assignment = pytest.mark.parametrize("name", FULL_MARKS)


@each_assignment
def test_the_sample_class_gets_the_marks_that_the_rules_give(grader, name):
    printed = grader.run(
        "grade", ROOT / "testcases" / name, ROOT / "submissions" / name, "-o", "results").stdout
    results = Results(grader.folder / "results")
    expected = json.loads((ROOT / "submissions" / name / "expected.json").read_text())

    assert list(results.students) == sorted(expected)
    assert results.json["max"] == FULL_MARKS[name]
    rows = {row["id"]: row for row in csv.DictReader((results.folder / "grades.csv").open())}
    table = {line.split()[0]: line.split()[1] for line in printed.splitlines() if line}
    for student, mark in expected.items():
        parts = {part: (got["score"], got["verdict"]) for part, got in mark["parts"].items()}
        assert results.parts(student) == parts, mark["why"]
        everywhere = [results.students[student]["score"], results.record(student)["score"],
                      float(rows[student]["score"]), float(table[student])]
        assert everywhere == [mark["score"]] * 4


@each_assignment
def test_the_reference_scores_full_and_empty_files_zero(grader, name):
    printed = grader.run("verify", ROOT / "testcases" / name).stdout
    assert f"the reference scores {FULL_MARKS[name]} of {FULL_MARKS[name]}\n" in printed
    assert f"empty files score 0 of {FULL_MARKS[name]}\n" in printed


@each_assignment
def test_every_example_of_the_statement_is_a_public_step_that_works_in_cpp(name):
    folder = ROOT / "testcases" / name
    examples = doctest.DocTestParser().get_examples((folder / "statement.md").read_text())
    (case,) = json.loads((folder / "statement.json").read_text())["cases"]
    assert len(examples) == len(case["steps"]) == STATEMENT_EXAMPLES[name]
    assert all("code" in step and not step.get("hidden") for step in case["steps"])


def test_the_json_is_what_the_doctests_convert_to(grader):
    for folder in ("testcases", "reference"):
        shutil.copytree(ROOT / folder, grader.folder / folder)
    subprocess.run([ROOT / "scripts" / "convert", grader.folder / "testcases"], check=True,
                   env={**grader.env, "GRADER": str(BINARY)})

    def files(root):
        return {path.relative_to(root): path.read_text() for path in root.glob("*/*.json")}

    assert files(grader.folder / "testcases") == files(ROOT / "testcases"), "run scripts/convert"


def test_the_given_copies_of_the_stock_headers_are_current():
    for stock in (ROOT / "grader" / "harness" / "given").glob("*.hpp"):
        assert stock.read_text() == (ROOT / "testcases/examen/given" / stock.name).read_text()


def test_the_demonstration_program_builds_with_the_reference(tmp_path):
    given = ROOT / "testcases" / "examen" / "given"
    subprocess.run(["g++", "-std=c++20", "-I", given, "-I", ROOT / "reference" / "examen",
                    given / "prova.cpp", "-o", tmp_path / "prova"], check=True)
    assert (tmp_path / "prova").exists()
