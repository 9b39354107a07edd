"""Finding each exercise's file among what one student handed in."""

import hashlib
import json
import shlex
import unicodedata

import pytest

from conftest import write
from downloads import (BOTH, GREET, GREET_PY, TWICE, WRONG, grade, make_exam, marks, rarred,
                       rescues, seven_zipped, tarred, told, under, unpacked, zipped)

NAMES = ["Ex1.cpp", "EX1.CPP", "ex1 (1).cpp", "Ex1 (1).cpp", "ex1(2).cpp", "ex1-2.cpp", "ex1 2.cpp",
         "ex1 - Copy.cpp", "ex1 - còpia (2).cpp", "ex1.cpp.txt", "ex1.cpp (1).txt", "ex1.cpp.cpp",
         "ex1-0b1f6c1e-52a7-4c5e-9d3b-7a1c2e4f6a8b.cpp", "ex1.cc", "ex1.cxx", "ex1.C",
         "work/ex1.cpp", "a+b & c/d/e/Ex1.cc"]
ARCHIVES = {
    "work.zip": zipped({"x/ex1.cpp": GREET, "__MACOSX/x/._ex1.cpp": b"\0\5\x16\7"}),
    "windows.ZIP": zipped({"x\\": "", "x\\ex1.cpp": GREET}),
    "work.tar": tarred({"./ex1.cpp": GREET}, ""),
    "work.tar (1).gz": tarred({"Núria/ex1.cpp": GREET}),
    "work.tar.bz2": tarred({"ex1.cpp": GREET}, "bz2"),
    "work.tar.xz": tarred({"ex1.cpp": GREET}, "xz"),
    "work.7z": seven_zipped({"x/ex1.cpp": GREET}),
    "work.rar": rarred({"x\\ex1.cpp": GREET}),
    "misnamed.rar": zipped({"ex1.cpp": GREET}),
    "three.zip": zipped({"two.tgz": tarred({"one.zip": zipped({"ex1.cpp": GREET})})}),
}
ENCODINGS = {"utf-8-sig": None, "utf-8": None, "utf-16": "UTF-16", "utf-16-be": "UTF-16",
             "cp1252": "Windows-1252"}

HEADER = "#pragma once\n" + GREET
COURSE = '#define FAREWELL "Adéu, "\n'
USES_COURSE = GREET.replace('"Adéu, "', "FAREWELL")
HEADERS = {
    "case": {"ex1.cpp": '#include "util.h"\n', "Util.H": HEADER},
    "copy": {"ex1.cpp": '#include "util.h"\n', "util-1.h": HEADER},
    "flattened": {"ex1.cpp": '#include "lib/util.h"\n', "util.h": HEADER},
    "elsewhere": {"ex1.cpp": '#include "util.h"\n', "include/util.h": HEADER},
    "above": {"src/ex1.cpp": '#include "../include/util.h"\n', "include/util.h": HEADER},
    "backslash": {"ex1.cpp": '#include "lib\\util.h"\n', "lib/util.h": HEADER},
    "absolute": {"ex1.cpp": '#include "C:\\Users\\ada\\util.h"\n', "util.h": HEADER},
    "two_spellings": {"ex1.cpp": '#include "Util.h"\n#include "lib/a.h"\n', "util.h": HEADER,
                      "lib/a.h": '#include "../util.h"\n'},
    "decomposed": {"ex1.cpp": '#include "útil.h"\n', "u\u0301til.h": HEADER},
    "given_in_case": {"ex1.cpp": '#include "../given/Course.hpp"\n' + USES_COURSE},
    "given_edited": {"ex1.cpp": '#include "course.hpp"\n' + USES_COURSE,
                     "course.hpp": COURSE.replace("Adéu", "Hola")},
}
CLUTTER = dict.fromkeys(
    ["._ex1.cpp", "__MACOSX/ex1.cpp", "ex1.cpp~", "#ex1.cpp#", ".ex1.cpp.swp", "ex1.cpp.bak",
     "build/ex1.cpp", "cmake-build-debug/ex1.cpp", ".git/ex1.cpp", "venv/lib/ex1.py",
     ".ipynb_checkpoints/ex1.py", "build/broken.zip"], WRONG)

RIVALS = {
    "copy": {"ex1.cpp": WRONG, "ex1 (1).cpp": GREET},
    "folder": {"ex1.cpp": WRONG, "it's new/ex1.cpp": GREET},
    "archive": {"ex1.cpp": WRONG, "work.zip": zipped({"ex1.cpp": GREET})},
    "headers": {**under("a/", {"ex1.cpp": '#include "u.h"\n', "u.h": WRONG}),
                **under("b/", {"ex1.cpp": '#include "u.h"\n', "u.h": GREET})},
}
OTHER_NAMES = {"solucio.cpp": GREET, "ex1.txt": GREET, "ex1.c": GREET, "ex1.h": GREET,
               "ex1": GREET, "exercici 1.py": GREET_PY, "Debug/ex1.cpp": GREET}
REMOTE = {"ex1.cpp~": GREET, "ex_1.cpp": "// ?\n"}

STARTER = f"// (starter {hashlib.sha256(b'intgreet();').hexdigest()[:8]})\nint greet();\n"

STUDENTS = {
    **{f"name{i}": {name: GREET} for i, name in enumerate(NAMES)},
    **{f"archive {name}": {name: content} for name, content in ARCHIVES.items()},
    **{name: {"ex1.cpp": GREET.replace("\n", "\r\n").encode(name)} for name in ENCODINGS},
    **{f"header {name}": files for name, files in HEADERS.items()},
    **{f"rivals {name}": files for name, files in RIVALS.items()},
    **{f"other{i}": {name: OTHER_NAMES[name]} for i, name in enumerate(OTHER_NAMES)},
    **{f"remote{i}": {name: REMOTE[name]} for i, name in enumerate(REMOTE)},
    "clean": BOTH,
    "cluttered": {**BOTH, **CLUTTER},
    "identical": {**BOTH, "ex1 (1).cpp": GREET.replace("\n", "\r\n"), "all.zip": zipped(BOTH)},
    "template": {"ex1.cpp": "\n", "mine/ex1.cpp": GREET},
    "template and other": {"ex1.cpp": "", "main.cpp": GREET},
    "starter": {"ex1.cpp": STARTER, "ex1 (1).cpp": GREET},
    "starter and Python": {"ex1.cpp": STARTER, "ex1.py": GREET_PY},
    "starter and other": {"ex1.cpp": STARTER, "mine.cpp": GREET},
    "empty": {"ex1.cpp": " \n"},
    "skipped": {"README.md": "greet", "tests.txt": ">>> greet('')\n", "demo.cpp": "greet(x);"},
    "document": {"ex1.cpp": "{\\rtf1 " + GREET},
    "too large": {"ex1.cpp": GREET + " " * (1 << 20)},
    "two headers": {"ex1.cpp": '#include "u.h"\n', "a/u.h": GREET, "b/u.h": WRONG},
    "separate": {"ex1.cpp": '#include "u.h"\n' + GREET, "u.h": "int u();\n", "u.cpp": "int u();"},
    unicodedata.normalize("NFD", "Gal·la d'Òrs"): RIVALS["copy"],
}


@pytest.fixture(scope="module")
def results(shared_grader):
    make_exam(shared_grader, {"course.hpp": COURSE, "demo.cpp": "greet(x);"})
    for student, files in STUDENTS.items():
        unpacked(shared_grader.folder / "class" / student, {"ex2.cpp": TWICE, **files})
    return grade(shared_grader, "class", env={"LC_ALL": "C"})


@pytest.mark.parametrize("index, name", enumerate(NAMES))
def test_a_bent_name_is_graded_with_one_note(results, index, name):
    assert marks(results)[f"name{index}"] == 2
    assert rescues(results, f"name{index}") == [f"{name} was taken as the file for ex1."]
    assert results.record(f"name{index}")["exercises"][0]["file"] == name


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_archive_is_a_folder(results, name):
    assert marks(results)[f"archive {name}"] == 2
    (note,) = rescues(results, f"archive {name}")
    assert note.startswith(name + "/")


@pytest.mark.parametrize("student", ["clean", "cluttered", "identical"])
def test_clutter_and_identical_copies_need_no_rescue(results, student):
    assert marks(results)[student] == 2
    assert rescues(results, student) == []


@pytest.mark.parametrize("encoding, noted", ENCODINGS.items())
def test_any_encoding_gets_the_same_mark(results, encoding, noted):
    assert marks(results)[encoding] == 2
    assert [noted in note for note in rescues(results, encoding)] == [True] * bool(noted)


@pytest.mark.parametrize("name", HEADERS)
def test_a_header_is_found(results, name):
    assert marks(results)[f"header {name}"] == 2


def test_what_was_done_about_headers_is_noted(results):
    assert rescues(results, "header case") == [
        "ex1.cpp asks for util.h, and Util.H was taken for it."]
    assert "u.cpp was not compiled" in rescues(results, "separate")[0]


@pytest.mark.parametrize("student", ["template", "starter", "starter and Python"])
def test_an_empty_file_or_an_untouched_starter_is_no_rival(results, student):
    assert marks(results)[student] == 2


@pytest.mark.parametrize("name, files", [
    ("copy", "ex1.cpp, ex1 (1).cpp"), ("folder", "ex1.cpp, it's new/ex1.cpp"),
    ("archive", "ex1.cpp, work.zip/ex1.cpp"), ("headers", "a/ex1.cpp, b/ex1.cpp")])
def test_two_different_files_go_to_the_teacher(results, name, files):
    assert marks(results)[f"rivals {name}"] == "pending"
    assert files in results.students[f"rivals {name}"]["reason"]
    assert results.parts(f"rivals {name}")["twice"] == (1, "passed")


@pytest.mark.parametrize("student, cause", [
    *((f"other{i}", f"may be the work: {name}.") for i, name in enumerate(OTHER_NAMES)),
    ("template and other", "main.cpp"), ("starter and other", "mine.cpp"),
    ("document", "not plain text"),
    ("too large", "limit of 1024 KB"), ("two headers", "a/u.h or b/u.h")])
def test_what_may_be_the_work_is_never_a_zero(results, student, cause):
    assert marks(results)[student] == "pending"
    assert cause in results.students[student]["reason"]


@pytest.mark.parametrize("index, name", enumerate(REMOTE))
def test_a_file_that_cannot_earn_marks_is_still_pointed_out(results, index, name):
    assert results.parts(f"remote{index}")["greet"] == (0, "missing")
    assert name in told(results, f"remote{index}")


def test_a_skipped_exercise_and_an_empty_file_are_told_apart(results):
    assert marks(results)["skipped"] == marks(results)["empty"] == 1
    assert "is empty" in told(results, "empty")
    assert "was not found" in told(results, "skipped")
    assert "demo.cpp" not in told(results, "skipped")


def test_the_teacher_settles_doubts(shared_grader, results):
    suggested = shlex.split(results.students["other0"]["reason"].split("--choose")[1])[0]
    quoted = shlex.split(results.students["rivals folder"]["reason"].split("--choose")[1])[0]
    assert quoted == "rivals folder:ex1=ex1.cpp"
    sent = write(shared_grader.folder / "mail" / "again.cpp", GREET)
    choices = [suggested, quoted, "rivals folder:ex1=it's new/ex1.cpp", "other1:ex1=ex1.txt",
               "rivals archive:ex1=work.zip/ex1.cpp", "other2:ex1=", "other3:ex1=typo.h",
               f"document:ex1={sent}", "*:ex1=main.cpp", "*:ex2=ex1.cpp", "nobody:ex1=a.cpp",
               "Gal·la d'Òrs:ex1=ex1 (1).cpp"]
    settled = grade(shared_grader, "class", *(f"--choose={each}" for each in choices),
                    output="settled")
    moved = {id: mark for id, mark in marks(settled).items() if mark != marks(results)[id]}
    assert moved == {"other0": 2, "rivals folder": 2, "other1": 2, "rivals archive": 2, "other2": 1,
                     "document": 2, "template and other": 2, list(STUDENTS)[-1]: 2}
    assert "typo.h was chosen" in settled.students["other3"]["reason"]
    assert "the teacher chose" in rescues(settled, "other0")[0]
    assert "nobody:ex1=a.cpp: there is no such student" in settled.warnings
    assert "STUDENT:EXERCISE=FILE" in shared_grader.run(
        "grade", "exam", "class", "-o", "other", "--choose", "ex1.cpp", code=2).stderr


@pytest.mark.parametrize("path", [
    "name3", "name3/Ex1 (1).cpp", "name9/ex1.cpp.txt", "archive work.zip", "header case/ex1.cpp",
    "rivals copy/ex1 (1).cpp"])
def test_check_makes_the_same_rescues(shared_grader, results, path):
    checked = json.loads(shared_grader.run("check", "exam", f"class/{path}", "--json").stdout)
    assert checked["parts"][0]["verdict"] == "passed"
    assert len(checked["exercises"][0]["rescues"]) == 1


def test_check_takes_an_archive_and_tells_a_student_of_doubts(shared_grader, results):
    write(shared_grader.folder / "mine.zip", zipped(under("mine/", BOTH)))
    shared_grader.run("check", "exam", "mine.zip")
    write(shared_grader.folder / "cut.zip", zipped(BOTH)[:-30])
    assert "cut.zip: not a zip" in shared_grader.run("check", "exam", "cut.zip", code=2).stderr
    shown = shared_grader.run("check", "exam", "class/rivals copy", code=1).stdout
    assert "Hand in only one" in " ".join(shown.split()) and "--choose" not in shown
