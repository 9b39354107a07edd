"""An exercise of several files: each is found, rescued or doubted as a single file would be."""

import pytest
from conftest import Results, write

FILES = {
    "main.cpp": """\
        #include <iostream>
        #include "sum.h"
        int main() { int a, b; std::cin >> a >> b; std::cout << sum(a, b) << "\\n"; }
        """,
    "sum.h": "int sum(int a, int b);\n",
    "sum.cpp": '#include "sum.h"\nint sum(int a, int b) { return a + b; }\n',
}
WRONG = FILES["sum.cpp"].replace("+", "-")


def files(*without, **more):
    return {**{name: text for name, text in FILES.items() if name not in without}, **more}


CLASS = {
    "plain": FILES,
    "in_folders": {"src/main.cpp": FILES["main.cpp"], "src/sum.cpp": FILES["sum.cpp"],
                   "include/sum.h": FILES["sum.h"]},
    "renamed": files("sum.cpp", "sum.h", **{"Sum (1).cpp": FILES["sum.cpp"],
                                            "sum.h.txt": FILES["sum.h"]}),
    "one_file": {"adder.cpp": FILES["main.cpp"].replace(
        '#include "sum.h"', "int sum(int a, int b) { return a + b; }")},
    "with_starter": files(**{"old/sum.cpp": "// To do.\n"}),
    "with_draft": files(**{"sum_old.cpp": WRONG}),
    "rivals": files("sum.cpp", **{"a/sum.cpp": WRONG, "b/sum.cpp": FILES["sum.cpp"]}),
    "misnamed": files("main.cpp", **{"main_final.cpp": FILES["main.cpp"]}),
    "lacking": files("main.cpp"),
    "unchanged": files("sum.h"),
}


@pytest.fixture(scope="module")
def graded(shared_grader):
    folder = shared_grader.folder
    for name, text in FILES.items():
        write(folder / "solution" / name, text)
    write(folder / "start" / "sum.cpp", "// To do.\n")
    write(folder / "start" / "sum.h", FILES["sum.h"])
    write(folder / "adder" / "1.in", "2 3\n")
    write(folder / "adder" / "1.out", "5\n")
    printed = shared_grader.run(
        "import", "adder", "--reference", "solution", "--starter", "start", "-o", "exam").stdout
    assert "Students hand in main.cpp, sum.cpp, sum.h.\n" in printed
    return shared_grader.grade("exam", CLASS)


def test_each_file_is_found_or_doubted(graded):
    assert {name: student["score"] for name, student in graded.students.items()} == {
        "plain": 1, "in_folders": 1, "renamed": 1, "one_file": 1, "with_starter": 1,
        "with_draft": 1, "rivals": None, "misnamed": None, "lacking": 0, "unchanged": 1}


def test_the_teacher_is_told_which_file_is_meant(shared_grader, graded):
    def told(student):
        return " ".join(shared_grader.run("explain", "results", student).stdout.split())

    assert "Different files could be the one for sum.cpp: a/sum.cpp, b/sum.cpp." in told("rivals")
    assert "These differ from it, and were not: sum_old.cpp." in told("with_draft")
    assert "main.cpp was not handed in." in told("lacking")


def test_a_choice_settles_one_file_and_keeps_the_others(shared_grader, graded):
    shared_grader.run("grade", "exam", "class", "-o", "chosen",
                      "--choose", "rivals:adder=b/sum.cpp",
                      "--choose", "misnamed:adder=main_final.cpp")
    students = Results(shared_grader.folder / "chosen").students
    assert [students[name]["score"] for name in ("rivals", "misnamed")] == [1, 1]


def test_a_pack_has_the_teachers_starter_and_an_empty_file_for_each_other(shared_grader, graded):
    shared_grader.run("pack", "exam", "-o", "pack")
    assert (shared_grader.folder / "pack" / "sum.cpp").read_text() == "// To do.\n"
    assert "Write your code here" in (shared_grader.folder / "pack" / "main.cpp").read_text()
