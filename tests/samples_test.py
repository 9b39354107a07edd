"""The three assignments that ship with the grader, their references and their sample classes."""

import csv
import doctest
import json
import os
import re
import shutil
import subprocess
import sys
import textwrap

import pytest
from conftest import BINARY, ROOT, Results, write

FULL_MARKS = {"paraules": 3, "examen": 10, "baralla": 7}
STATEMENT_EXAMPLES = {"paraules": 4, "examen": 33, "baralla": 37}

each_assignment = pytest.mark.parametrize("name", FULL_MARKS)


def python_with_reference(name, *args, **env):
    """What CPython prints, with no display and with the reference and given files in reach."""
    path = f"{ROOT / 'reference' / name}:{ROOT / 'testcases' / name / 'given'}"
    done = subprocess.run(
        [sys.executable, "-B", "-X", "utf8", *args], capture_output=True, encoding="utf-8",
        env={"PATH": os.defpath, "PYTHONPATH": path, **env}, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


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


@each_assignment
@pytest.mark.parametrize("hash_seed", ["0", "1", "2"])
def test_the_python_reference_passes_every_text_under_doctest_itself(tmp_path, name, hash_seed):
    folder = ROOT / "testcases" / name
    # The examples of paraules never import their module.
    opening = ">>> from paraules import *\n\n" if name == "paraules" else ""
    statement = write(tmp_path / "statement.md", opening + (folder / "statement.md").read_text())
    texts = [statement, *sorted(folder.glob("*.txt"))]

    printed = python_with_reference(name, "-m", "doctest", "-v", *texts, PYTHONHASHSEED=hash_seed)

    passed = [int(count) for count in re.findall(r"^(\d+) passed", printed, re.MULTILINE)]
    assert passed == [len(re.findall(r"^>>> ", text.read_text(), re.MULTILINE)) for text in texts]


def test_the_checks_are_what_the_doctests_and_recipes_convert_to(grader):
    for folder in ("testcases", "reference"):
        shutil.copytree(ROOT / folder, grader.folder / folder)
    for made in grader.folder.glob("testcases/*/generated.txt"):
        made.unlink()
    subprocess.run([ROOT / "scripts" / "convert", grader.folder / "testcases"], check=True,
                   env={**grader.env, "GRADER": str(BINARY)})

    def files(root):
        return {path.relative_to(root): path.read_text()
                for path in [*root.glob("*/*.json"), *root.glob("*/generated.txt")]}

    assert files(grader.folder / "testcases") == files(ROOT / "testcases"), "run scripts/convert"


def test_the_given_copies_of_the_stock_headers_are_current():
    for stock in (ROOT / "grader" / "harness" / "given").glob("*.hpp"):
        assert stock.read_text() == (ROOT / "testcases/examen/given" / stock.name).read_text()


def test_the_cpp_demonstration_builds_with_the_reference(tmp_path):
    given = ROOT / "testcases" / "examen" / "given"
    subprocess.run(["g++", "-std=c++20", "-I", given, "-I", ROOT / "reference" / "examen",
                    given / "prova.cpp", "-o", tmp_path / "prova"], check=True)
    assert (tmp_path / "prova").exists()


@pytest.mark.parametrize("frames, at_rest", [(80, 2), (81, 1)])
def test_the_python_demonstration_destroys_the_block_that_it_lands_on(tmp_path, frames, at_rest):
    picture = tmp_path / "board.png"
    printed = python_with_reference(
        "examen", "-m", "prova", "--frames", str(frames), "--picture", picture,
        SDL_VIDEODRIVER="dummy")
    assert printed.endswith(f"y = {frames}, blocks at rest: {at_rest}\n")
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_the_given_block_needs_no_display_and_is_imported_in_silence():
    script = textwrap.dedent("""
        from noubloc import NouBloc
        block = NouBloc(3, 4, 'red', 'blue')
        print(*block.rect, *block.image.get_at((0, 19))[:3], *block.image.get_at((0, 20))[:3])
    """)
    assert python_with_reference("examen", "-c", script) == "3 4 20 40 255 0 0 0 0 255\n"
