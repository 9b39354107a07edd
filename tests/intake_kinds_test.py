"""Notebooks, documents, programs of several files, and hand-ins that must trouble nobody else."""

import json

import pytest
from conftest import write
from downloads import GREET_PY, grade, make_exam, marks, rescues, told, unpacked, zipped

TWICE = "def twice(n):\n    return 2 * n\n"


def notebook(*cells, picture=""):
    return json.dumps({"nbformat": 4, "cells": [
        {"cell_type": "markdown", "source": ["# My answer, with twice(n)"]},
        *({"cell_type": "code", "source": cell, "outputs": [picture]} for cell in cells)]})


NOTEBOOKS = {
    "named": {"ex2.ipynb": notebook(["def twice(n):\n", "    return 2 * n"])},
    "renamed": {"ex2.py": notebook(TWICE)},
    "large": {"work.zip": zipped({"Ex2 (1).ipynb": notebook(TWICE, picture="A" * (2 << 20))})},
    "commands": {"ex2.ipynb": notebook(
        "!pip install it's(\n%matplotlib inline", "%%bash\nexit 1",
        "%%time\ndef twice(n):\n    %time\n    return (2 * n\n%1000)")},
    "exported": {"ex2.ipynb": notebook("def twice(n): return n"), "ex2.py": TWICE},
    "chosen": {"Untitled.ipynb": notebook(TWICE)},
}
DOUBTS = {
    "rtf": ({"ex2.rtf": "{\\rtf1 " + TWICE}, "in a document or a picture: ex2.rtf"),
    "docx": ({"EX2 (1).docx": zipped({"a": ""}), "ex2.py": ""}, "picture: EX2 (1).docx"),
    "printed": ({"ex2.py.pdf": "%PDF-1.4"}, "picture: ex2.py.pdf"),
    "damaged": ({"ex2.ipynb": notebook(TWICE)[:-9]}, "a notebook that is damaged"),
    "two bodies": ({"ex2.cpp": "int two();\nint twice(int n) { return two() * n; }\n",
                    "a.cpp": "int two() { return 2; }", "b.cpp": "int two() { return 3; }"},
                   "needs two, which could be a.cpp or b.cpp"),
}
OTHERS = {
    "report": {"ex2.py": TWICE, "ex2.pdf": "%PDF-1.4"},
    "error text": {"ex2.cpp": "#error Killed signal terminated program\n"
                              "int twice(int n) { return 2 * n; }\n"},
    "three files": {
        "ex2.cpp": '#include "pair.h"\nint twice(int n) { return Pair{n}.sum(); }\n',
        "pair.h": "struct Pair {\n  int n;\n  int sum() const;\n};\n",
        "src/Pair-1.cpp": '#include "pair.h"\nint add(int, int);\n'
                          "int Pair::sum() const { return add(n, n); }\n",
        "sums.cpp": "int add(int a, int b) { return a + b; }\n",
        "old.cpp": "int add(int, int) { return 0; }\nint twice(int) { return 0; }\n",
        "test.cpp": "int add(int, int) { return 0; }\nint main() {}\n"},
    "given header": {
        "ex2.cpp": '#include "sums.h"\nint twice(int n) { return add(n, n); }\n',
        "sums.cpp": '#include "sums.h"\nint add(int a, int b) { return a + b; }\n'},
    "folder or file": {"ex2.cpp": '#include "a.h"\n#include "a.h/b.h"\n', "a.h": "// Nothing.\n",
                       "b.h": "int twice(int n) { return 2 * n; }\n"},
}


@pytest.fixture(scope="module")
def results(shared_grader):
    make_exam(shared_grader, {"sums.h": "int add(int a, int b);\n"})
    everyone = {**NOTEBOOKS, **OTHERS, **{name: files for name, (files, _) in DOUBTS.items()}}
    for student, files in everyone.items():
        unpacked(shared_grader.folder / "class" / student, {"ex1.py": GREET_PY, **files})
    unpacked(shared_grader.folder / "class", {"photo/IMG_1.jpg": b"\xff\xd8\xff"})
    return grade(shared_grader, "class", "--choose", "chosen:ex2=Untitled.ipynb")


@pytest.mark.parametrize("student", [*NOTEBOOKS, *OTHERS])
def test_the_code_is_found_and_gets_full_marks(results, student):
    assert marks(results)[student] == 2, told(results, student)


def test_a_notebook_is_noted_whether_it_is_graded_or_not(results):
    assert rescues(results, "renamed") == ["ex2.py is a notebook, and its code cells were graded."]
    assert "were not: ex2.ipynb" in rescues(results, "exported")[0]


@pytest.mark.parametrize("student", DOUBTS)
def test_what_may_hold_the_work_is_pending(results, student):
    assert results.parts(student) == {"greet": (1, "passed"), "twice": (None, "pending")}
    assert DOUBTS[student][1] in results.students[student]["reason"]


def test_a_picture_of_any_name_is_pending_where_there_is_no_code(results):
    assert marks(results)["photo"] == "pending"


def test_a_whole_programs_files_are_compiled_apart(grader):
    unpacked(grader.folder / "sum", {"1.in": "4\n", "1.out": "8\n"})
    grader.run("import", "sum", "-o", "exam")
    main = ('#include <stdio.h>\n#include "add.h"\nstatic int zero = 0;\n'
            'int main() { int n; scanf("%d", &n); printf("%d\\n", add(n, n) + zero); }\n')
    body = '#include "add.h"\nstatic int zero = 0;\nint add(int a, int b) { return a + b + zero; }'
    header = {"add.h": "int add(int a, int b);\n"}
    results = grader.grade("exam", {
        "cpp": {"sum.cpp": main, "add.cpp": body, "old.cpp": main, **header},
        "c": {"sum.c": main, "adding.c": body, **header},
        "included": {"sum.cpp": main, "add.cpp": "int add(int a, int b) { return a + b; }",
                     "add.h": '#include "add.cpp"\n'}})
    assert marks(results) == {"cpp": 1, "c": 1, "included": 1}


def test_an_output_that_breaks_the_validator_is_pending(grader):
    unpacked(grader.folder / "sum", {
        "problem.yaml": "validation: custom\n", "data/secret/1.in": "4\n",
        "data/secret/1.ans": "8\n",
        "output_validators/v.py": "import sys\nsys.exit(42 if int(input()) == 8 else 43)\n"})
    grader.run("import", "sum", "-o", "exam")
    results = grader.grade("exam", {"ada": "print(8)", "bo": "print('eight')"}, file="sum.py")
    assert marks(results) == {"ada": results.json["max"], "bo": "pending"}


@pytest.mark.parametrize("path, cause", [
    ("d/" * 70 + "x.txt", "past the limit of 64 folders"), ("x" * 5000, "or 4096 bytes"),
    ("../../x.txt", "a path leaves the archive"), ("a\\..\\..\\x", "a path leaves the archive")],
    ids=["deep", "long", "above", "backslashes"])
def test_one_path_in_the_class_archive_troubles_only_its_owner(grader, path, cause):
    make_exam(grader)
    write(grader.folder / "class.zip", zipped({
        "Ada Puig_1_assignsubmission_file/ex2.py": TWICE,
        "Ada Puig_1_assignsubmission_file/node_modules/" + "d/" * 70 + "x.js": "",
        "Bo Pi_2_assignsubmission_file/" + path: "x"}))
    results = grade(grader, "class.zip")
    assert marks(results) == {"1": 1, "2": "pending"} and cause in results.students["2"]["reason"]
