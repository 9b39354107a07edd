"""One slow submission does not hold up the rest of the class."""

from conftest import Results, write
from processes import eventually, start

# It shows the test that it has begun, and ends when the test removes that sign.
HELD = """
    import os, time
    def twice(n):
        open("held", "w").close()
        while os.path.exists("held"):
            time.sleep(0.01)
        return 2 * n
"""
QUICK = "def twice(n):\n    return 2 * n\n"


def finished(grader):
    return sum(b'"tallies"' in file.read_bytes()
               for file in grader.folder.glob("results/evidence/runs/*.json"))


def signs(grader):
    """Scratch folders come and go while they are listed."""
    try:
        return list(grader.folder.glob("tmp/**/held"))
    except FileNotFoundError:
        return []


def test_the_class_is_graded_while_the_first_student_is_still_running(grader):
    exam = grader.assignment(">>> twice(2)\n4\n", limits={"cpu_seconds": 60})
    for number in range(8):
        write(grader.folder / "class" / f"s{number}" / "m.py", QUICK if number else HELD)
    with start(grader, "grade", exam, "class", "-o", "results", "--jobs", 2) as grading:
        assert eventually(lambda: finished(grader) == 7 and signs(grader))
        signs(grader)[0].unlink()
    assert grading.returncode == 0
    assert [it["score"] for it in Results(grader.folder / "results").students.values()] == [1] * 8
