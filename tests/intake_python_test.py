"""Python and C files, and the student's own modules."""

import pytest

from conftest import write
from downloads import (GREET, GREET_PY, TWICE, WRONG, grade, make_exam, marks, rescues, told,
                       unpacked, zipped)

WRONG_PY = GREET_PY.replace("Adéu", "Hola")
UNREADABLE = b"%PDF-1.4"  # It leaves the student pending if it is ever picked up.

RIGHT = {
    "txt": {"ex1.py.txt": GREET_PY},
    "nested": {"work.zip": zipped({"w/Ex1 (1).PY": "from util import *", "w/util.py": GREET_PY})},
    "chain": {"ex1.py": "import os, a as b\ngreet = b.greet\n", "a.py": "from c import greet\n",
              "c.py": "import a\n" + GREET_PY},
    "in a function": {"ex1.py": "def greet(who):\n    import u; return u.greet(who)\n",
                      "u.py": GREET_PY},
    "package": {"ex1.py": "from p.q import (  # both\n    s as t,\n    r,\n)\ngreet = r.greet\n",
                "p/__init__.py": "", "p/q/__init__.py": "", "p/q/s.py": "", "p.py": UNREADABLE,
                "p/q/r.py": "from ..base import greet\n", "p/base.py": GREET_PY,
                "p/unused.py": UNREADABLE},
    "namespace": {"ex1.py": "import \\\n  lib.u\ngreet = lib.u.greet\n", "lib/u.py": GREET_PY},
    "star": {"ex1.py": "from p import *\ngreet = u.greet\n", "p/__init__.py": "__all__ = ['u']",
             "p/u.py": GREET_PY, "p/v.py": UNREADABLE},
    "by call": {"ex1.py": "import importlib\ngreet = importlib.import_module('u').greet\n",
                "u.py": GREET_PY},
    "copy": {"ex1-1.py": "from u import greet\n", "u-1.py": GREET_PY},
    "never imported": {"ex1.py": '"""\nimport u\n"""\n# import u\nimport random\n' + GREET_PY,
                       "u.py": UNREADABLE, "doctest.py": UNREADABLE, "Random.py": UNREADABLE},
    "given": {"ex1.py": "from course import greet\n", "course.py": WRONG_PY},
    "empty template": {"ex1.py": GREET_PY, "ex1.cpp": "\n"},
    "windows": {"ex1.py": GREET_PY.encode("cp1252")},
    "utf-16": {"ex1.py": ("# coding: utf-16\n" + GREET_PY).encode("utf-16")},
    "stale cookie": {"ex1.py": "# -*- coding: latin-1 -*-\n" + GREET_PY},
    **{coding: {"ex1.py": f"#!/usr/bin/python3\n# coding={coding}\n{GREET_PY}".encode(coding)}
       for coding in ["latin_1", "iso-8859-15", "cp850", "mac_roman"]},
}
DOUBTFUL = {
    "rivals": {"ex1.py": GREET_PY, "ex1 (1).py": WRONG_PY, "ex1.cpp": GREET},
    "languages": {"ex1.py": GREET_PY, "ex1.cpp": WRONG},
    "two copies": {"ex1.py": "from u import *\n", "u-1.py": GREET_PY, "u-2.py": WRONG_PY},
    "unreadable module": {"ex1.py": "import u\n" + GREET_PY, "u.py": UNREADABLE},
}


@pytest.fixture(scope="module")
def results(shared_grader):
    make_exam(shared_grader, {"course.py": GREET_PY})
    for student, files in {**RIGHT, **DOUBTFUL, "chosen": {"answer.txt": GREET_PY}}.items():
        unpacked(shared_grader.folder / "class" / student, {"ex2.cpp": TWICE, **files})
    return grade(shared_grader, "class", "--choose", "chosen:ex1=answer.txt")


@pytest.mark.parametrize("student", [*RIGHT, "chosen"])
def test_python_is_found_with_what_it_imports(results, student):
    assert marks(results)[student] == 2, told(results, student)


@pytest.mark.parametrize("student", DOUBTFUL)
def test_doubts_go_to_the_teacher(results, student):
    assert marks(results)[student] == "pending"


def test_only_rescues_are_noted(results):
    assert rescues(results, "package") == rescues(results, "stale cookie") == []
    assert rescues(results, "cp850") == ["ex1.py is not saved as UTF-8, and was read as cp850."]
    assert "u-1.py was taken" in rescues(results, "copy")[1]


def test_a_whole_program_in_c(grader):
    unpacked(grader.folder / "data", {"1.in": "4\n", "1.out": "8\n"})
    grader.run("import", "data", "-o", "exam", "--module", "twice")
    code = '#include "io.h"\nint main() { int new; scanf("%d", &new); printf("%d", 2 * new); }'
    for student, name in {"bent": "work/Twice (1).c.txt", "other": "main.c"}.items():
        write(grader.folder / "class" / student / name, code)
        write(grader.folder / "class" / student / "IO.h", "#include <stdio.h>\n")
    results = grade(grader, "class")
    assert marks(results) == {"bent": results.json["max"], "other": "pending"}


def test_a_misnamed_python_file_is_told_the_python_names(grader):
    exam = make_exam(grader)
    said = grader.run("check", exam, write(grader.folder / "exer1.py", GREET_PY), code=2).stderr
    assert "files: ex1.py, ex2.py; rename it, perhaps to ex1.py" in said
