"""The build cache, through the program. grader/cache/cache_test.cpp has the finer cases."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from conftest import Results, write

EXAMPLES = ">>> total([1, 2])\n3\n>>> total([])\n0\n"
SOURCE = "#include <vector>\nint total(std::vector<int> v) { return v.empty() ? 0 : %s; }\n"
STUDENTS = {"right": SOURCE % "v[0] + v[1]", "half": SOURCE % "v[0]"}
MARKS = {"right": 1, "half": 0.5}


def marks(results):
    return {name: student["score"] for name, student in results.students.items()}


def truncated(content):
    return content[:len(content) // 2]


def altered(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1:]


@pytest.fixture(scope="module")
def filled(shared_grader):
    """An assignment, and a cache of its own that has graded it."""
    exam = shared_grader.assignment(EXAMPLES)
    nothing = write(shared_grader.folder / "m.cpp", "// Only for the self-test.")
    shared_grader.run("check", exam, nothing, "--cache", "cache", code=1)
    for pattern in ("build-*",):
        for entry in shared_grader.folder.glob(f"cache/{pattern}"):
            shutil.rmtree(entry)
    assert marks(shared_grader.grade(exam, STUDENTS, "--cache", "cache")) == MARKS
    return exam, shared_grader.folder / "cache"


@pytest.fixture
def exam(filled, grader):
    shutil.copytree(filled[1], grader.folder / "cache")
    return filled[0]


@pytest.mark.parametrize("damage", [truncated, altered])
@pytest.mark.parametrize("patterns", [["*/program"], ["*/build.json"], ["*/*.gch", "*/*.o"]])
def test_what_is_damaged_is_made_again(grader, exam, patterns, damage):
    damaged = {file: damage(file.read_bytes())
               for pattern in patterns for file in (grader.folder / "cache").glob(pattern)}
    assert len(damaged) == 2
    for file, content in damaged.items():
        file.write_bytes(content)
    results = grader.grade(exam, {**STUDENTS, "new": SOURCE % "3"}, "--cache", "cache")
    assert marks(results) == {**MARKS, "new": 1}
    assert not [file for file, content in damaged.items() if file.read_bytes() == content]


def test_a_changed_test_compiles_nothing(grader, exam):
    def programs():
        return {(file, file.stat().st_ino) for file in grader.folder.glob("cache/*/program")}

    before = programs()
    changed = grader.assignment(EXAMPLES + ">>> total([5, 0])\n5\n")
    assert marks(grader.grade(changed, STUDENTS, "--cache", "cache")) == {"right": 1, "half": 0.67}
    assert programs() == before


def test_a_changed_given_header_or_rule_is_built_anew(grader):
    source = '#include "step.hpp"\nint next(int n) { return n > 5 ? next(n - 1) + 1 : n + step; }\n'
    found = []
    for step, rules in [(1, []), (2, []), (1, [{"rule": "recursive"}])]:
        shutil.rmtree(grader.folder / "assignment", ignore_errors=True)
        exam = grader.assignment(">>> next(7)\n8\n", parts={"next": {"rules": rules}})
        write(exam / "given/step.hpp", f"const int step = {step};\n")
        found.append(grader.grade(exam, {"a": source}).parts("a")["next"])
    assert found == [(1, "passed"), (0, "wrong_answer"), (1, "passed")]


def test_graders_share_a_cache_that_is_too_small_for_them(grader, exam):
    for number in range(6):
        write(grader.folder / f"class/s{number}/m.cpp", SOURCE % f"v[1] + {number}")

    def grade(output):
        grader.run("grade", exam, "class", "-o", output, "--cache", "cache", "--jobs", 2,
                   env={"GRADER_CACHE_SIZE": "2M"})
        return marks(Results(grader.folder / output))

    with ThreadPoolExecutor() as pool:
        both = list(pool.map(grade, ["one", "two"]))
    assert both == 2 * [{f"s{number}": 1 if number == 1 else 0.5 for number in range(6)}]
    kept = [file for file in (grader.folder / "cache").rglob("*") if file.is_file()]
    assert 0 < sum(file.stat().st_size for file in kept) <= 2 << 20


def test_a_size_that_is_not_one_is_refused(grader, filled):
    write(grader.folder / "m.cpp", STUDENTS["right"])
    done = grader.run("check", filled[0], "m.cpp", env={"GRADER_CACHE_SIZE": "lots"}, code=2)
    assert 'GRADER_CACHE_SIZE: "lots" is not a size' in done.stderr
