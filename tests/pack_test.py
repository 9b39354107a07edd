"""The folder that students get: it works anywhere, and its starters build and fail."""

import json
import shutil
import subprocess

import pytest
from conftest import ROOT, write

SAMPLES = ["paraules", "baralla", "examen"]
WARNINGS = ["-Wall", "-Wextra", "-Wno-unused-parameter", "-Werror", "-fsyntax-only"]


def checks_in(done):
    report = json.loads(done.stdout)
    return {part["name"]: [each["verdict"] for each in part["checks"]] for part in report["parts"]}


def assert_builds_and_fails(grader, pack):
    for source in pack.glob("*.cpp"):
        if (pack / ".grader/starters" / source.name).exists():
            subprocess.run(["g++", "-std=c++20", *WARNINGS, source.name], cwd=pack, check=True)
    verdicts = checks_in(grader.run("check", "--json", cwd=pack, code=1))
    assert {name: set(each) for name, each in verdicts.items()} == dict.fromkeys(
        verdicts, {"runtime_error"})


@pytest.fixture(scope="module")
def packs(shared_grader):
    """Each sample's pack, made from a copy of the sample that is then removed, and moved."""
    home = shared_grader.folder
    shutil.copytree(ROOT / "testcases", home / "teacher/testcases")
    shutil.copytree(ROOT / "reference", home / "teacher/reference")
    for name in SAMPLES:
        shared_grader.run("pack", f"teacher/testcases/{name}", "-o", f"made/{name}")
    shutil.rmtree(home / "teacher")
    return (home / "made").rename(home / "els meus exàmens")


@pytest.fixture
def exam(packs, tmp_path):
    return shutil.copytree(packs / "examen", tmp_path / "examen")


def solve(pack, *files):
    for file in files:
        shutil.copy(ROOT / "reference/examen" / file, pack)


@pytest.mark.parametrize("name", SAMPLES)
def test_starters_build_and_fail_every_check(shared_grader, packs, name):
    assert_builds_and_fails(shared_grader, packs / name)


@pytest.mark.parametrize("name", SAMPLES)
def test_python_starters_fail_and_the_reference_passes(grader, name):
    grader.run("pack", ROOT / "testcases" / name, "-o", "pack", "--language", "python")
    pack = grader.folder / "pack"
    assert not list(pack.glob(f"{name}.cpp")) + list(pack.glob("ex?.cpp"))
    assert_builds_and_fails(grader, pack)
    for file in (ROOT / "reference" / name).glob("*.py"):
        shutil.copy(file, pack)
    in_pack = grader.run("check", "--json", cwd=pack)
    original = grader.run("check", ROOT / "testcases" / name, pack, "--json")
    assert checks_in(in_pack) == checks_in(original)


def test_a_pack_holds_what_a_student_needs_and_no_more(packs):
    pack = packs / "examen"
    given = {file.name for file in (ROOT / "testcases/examen/given").glob("*.*")}
    assert {file.name for file in pack.iterdir()} == given | {
        "README.md", "statement.md", "example-NouBloc2.txt", "assignment.json", "checks", "given",
        ".grader", "ex1.cpp", "ex2.cpp", "ex3.cpp", "ex4.cpp", "ex5.cpp"}
    assert {file.name for file in (pack / "checks").iterdir()} == {
        "statement.json", "example-NouBloc2.json"}
    assert (pack / "statement.md").read_text() == (
        ROOT / "testcases/examen/statement.md").read_text()
    assert "reference" not in (pack / "assignment.json").read_text()
    assert "does not promise any mark" in " ".join((pack / "README.md").read_text().split())
    assert (pack / "ex2.cpp").read_text().count("maxims(") == 1
    assert "color_inferior;" not in (pack / "ex5.cpp").read_text()  # It would hide the base's.


CLASSES = [
    "Square.__init__(side: int)", "Square.area() -> int", "Square.name: str",
    "Shape.__init__(name: str, side: int)", "Shape.name: str", "Shape.corner: Point",
    "Point.__init__(x: float, new: float)", "Point.__add__(other: Point) -> Point",
    "Point.__eq__(other: Point) -> bool", "Point.__neg__() -> Point", "Point.__str__() -> str",
    "Point.__repr__() -> str", "Point.__len__() -> int", "Point.__iter__() -> iter[float]",
    "Point.__contains__(x: float) -> bool", "Point.__call__(n: int) -> optional[int]",
    "first(xs: list[int]) -> int", "first(xs: list[str]) -> str", "first(xs: str, n: int) -> Any",
    "odd(x: int) -> str", "odd(x: str) -> tuple[int, bool, float]",
    "fill(d: inout dict[str, set[int]]) -> None",
]


@pytest.mark.parametrize("language", ["cpp", "python"])
def test_starters_of_every_kind_of_declaration(grader, language):
    folder = grader.assignment("""
        >>> Square(2).area()
        4
        >>> print(-Point(1.0, 2.0))
        (-1, -2)
        >>> first(['a'])
        'a'
        """, parts={"Square": {"rules": [{"rule": "inherits", "base": "Shape"}]}},
        exercises=[{"name": "m", "interface": CLASSES}])
    grader.run("pack", folder, "-o", "pack", "--language", language)
    assert_builds_and_fails(grader, grader.folder / "pack")


def test_the_starter_is_in_a_language_that_the_checks_and_the_reference_have(grader):
    text = write(grader.folder / "t.txt", ">>> half(3)\n1.5\n")
    write(grader.folder / "solution/m.py", "def half(x): return x / 2")
    grader.run("import", text, "--module", "m", "--reference", "solution", "-o", "a")
    assert "starters  m.py" in grader.run("pack", "a", "-o", "one").stdout
    write(text, ">>> f'{half(3):.2f}'\n'1.50'\n")
    grader.run("import", text, "--module", "m", "-o", "b")
    said = grader.run("pack", "b", "-o", "two", "--language=cpp").stderr
    assert "m.cpp cannot be checked" in said


def test_a_pack_that_is_handed_in_whole_is_graded(grader, packs):
    for student in "idle", "mixed":
        shutil.copytree(packs / "examen", grader.folder / "class" / student / "examen")
    mixed = grader.folder / "class/mixed/examen"
    solve(mixed, "ex1.py", "ex2.py", "ex3.py", "ex4.cpp", "ex5.py")
    starter = mixed / "ex1.cpp"
    starter.write_bytes(b"\xef\xbb\xbf" + starter.read_bytes().replace(b"\n", b"\r\n"))
    shutil.copy(mixed / ".grader/starters/ex4.py", mixed)
    write(mixed / "noubloc.py", "raise SystemExit")
    grader.run("check", cwd=mixed)
    students = grader.grade(ROOT / "testcases/examen", {}).students
    assert {name: (each["status"], each["score"]) for name, each in students.items()} == {
        "idle": ("graded", 0), "mixed": ("graded", 10)}


def test_check_finds_the_pack_and_the_work(grader, exam):
    solve(exam, "ex4.py")
    (exam / "notes").mkdir()
    for arguments, folder in [(["ex4.py"], exam), (["../ex4.py"], exam / "notes"),
                              ([exam / "ex4.py"], "/"), ([exam, exam / "ex4.py"], "/"),
                              (["--part", "indexos"], exam / "notes"),
                              (["examen", "--part", "indexos"], exam.parent)]:
        done = grader.run("check", *arguments, "--json", cwd=folder)
        assert checks_in(done) == {"indexos": ["passed"] * 4}


def test_check_says_that_only_public_checks_ran_and_gives_no_mark(grader, exam):
    solve(exam, "ex4.py")
    assert "Only the public checks ran" in grader.run("check", "ex4.py", cwd=exam).stdout
    done = grader.run("check", "ex4.py", "--json", "--hidden", cwd=exam)
    assert json.loads(done.stdout)["public_only"] and '"score"' not in done.stdout
    assert "--hidden changes nothing" in done.stderr


def test_one_part_builds_only_its_own_exercise(grader, exam):
    solve(exam, "ex4.py")
    report = json.loads(grader.run("check", "--part", "indexos", "--json", cwd=exam).stdout)
    assert report["compiler"] == "" and [each["name"] for each in report["exercises"]] == ["ex4"]


@pytest.mark.parametrize("arguments, complaint", [
    (["--part", "indexs"], "Did you mean indexos?"),
    (["--part", "zzz"], "The parts are: Premis_Loteria, maxims"),
    (["ex1.cpp", "--part", "indexos"], "belongs to ex4"),
    (["ex1"], "Did you mean ex1.cpp?"),
    (["ex1.cpp", "ex2.cpp"], "one file at a time"),
])
def test_check_explains_a_wrong_command(grader, exam, arguments, complaint):
    assert complaint in grader.run("check", *arguments, cwd=exam, code=2).stderr


def test_check_outside_any_pack_says_where_to_go(grader):
    assert "folder that your teacher gave you" in grader.run("check", code=2).stderr


def snapshot(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_packing_again_keeps_edits_and_drops_what_has_become_hidden(grader):
    folder = grader.assignment(">>> f(1)\n2\n", write(grader.folder / "more.txt", ">>> f(7)\n8\n"))
    pack = grader.folder / "pack"
    grader.run("pack", folder, "-o", pack)
    first = snapshot(pack)
    assert grader.run("pack", folder, "-o", pack).stderr == "" and snapshot(pack) == first

    edits = {write(pack / name, "mine") for name in ("m.cpp", "tests.txt", "notes.txt")}
    grader.run("import", "--hidden", "more.txt", "-o", folder, "--module", "m",
               "--declare", "f(x: float) -> int")
    said = grader.run("pack", folder, "-o", pack).stderr
    assert "m.cpp: kept" in said and "tests.txt: kept" in said
    assert {file.read_text() for file in edits} == {"mine"}
    assert not list(pack.rglob("more.*"))

    before = snapshot(pack)
    grader.run("import", write(grader.folder / "tests.txt", ">>> f(2)\n3\n"), "-o", folder,
               "--module", "m")
    assert "tests.txt" in grader.run("pack", folder, "-o", pack, code=2).stderr
    assert snapshot(pack) == before


@pytest.mark.parametrize("target", [".", "assignment", "assignment/given/x", "tests.txt", "work"])
def test_a_pack_does_not_go_over_other_files(grader, target):
    folder = grader.assignment(">>> f(1)\n2\n")
    write(grader.folder / "work/m.cpp", "mine")
    before = snapshot(grader.folder)
    grader.run("pack", folder, "-o", target, code=2)
    assert snapshot(grader.folder) == before


def test_a_constant_that_only_hidden_examples_use_stays_out(grader):
    file = write(grader.folder / "course" / "m.py", '''
        SHOWN = [1, 2]
        KEPT_BACK = [7319, 5]
        def biggest(xs):
            """
            >>> biggest(SHOWN)
            2
            >>> biggest(KEPT_BACK) > 9  # grader: hidden
            True
            """
            return max(xs)
        ''')
    grader.run("import", file, "-o", "assignment")
    grader.run("pack", "assignment", "-o", "pack")
    packed = [path.read_text() for path in (grader.folder / "pack").rglob("*") if path.is_file()]
    assert "7319" not in "".join(packed)
    grader.run("check", "pack", write(grader.folder / "s" / "m.py", "biggest = max"))
