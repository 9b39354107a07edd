"""A small class that is graded once, and that each test of appeals and regrades gets a copy of."""

import csv
import json
import shutil

from conftest import Grader, Results, write

TWICE = """
    >>> twice(1)
    2
    >>> twice(2)
    4
    >>> twice(3)  # grader: hidden
    6
"""
HALF = """
    >>> half(4)
    2
    >>> half(10)
    5
"""

RIGHT = "int twice(int n) { return 2 * n; }\nint half(int n) { return n / 2; }\n"
SQUARES = RIGHT.replace("2 * n", "n * n")  # One check of three.
SUBTRACTS = RIGHT.replace("n / 2", "n - 2")  # One check of two.
STUDENTS = {"ada": RIGHT, "bo": SQUARES, "cy": SUBTRACTS}
MARKS = {"ada": 2, "bo": 1.33, "cy": 1.5, "di": None}


class Course:
    """An assignment in exam/, a class in class/ and its marks in results/."""

    def __init__(self, folder, cache_home):
        self.folder = folder
        self.grader = Grader(folder, cache_home)
        self.run = self.grader.run
        self.overrides = folder / "results" / "overrides.csv"

    @classmethod
    def graded(cls, folder, cache_home):
        course = cls(folder, cache_home)
        course.set_tests(twice=TWICE, half=HALF)
        for student, source in STUDENTS.items():
            course.hand_in(student, source)
        (folder / "class" / "di").mkdir()
        course.grade()
        return course

    def copy(self, folder, cache_home):
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)
        return Course(folder, cache_home)

    def set_tests(self, **texts):
        for name, text in texts.items():
            write(self.folder / f"{name}.txt", text)
        files = sorted((file.name for file in self.folder.glob("*.txt")), reverse=True)
        self.run("import", *files, "-o", "exam", "--module", "m")

    def edit(self, change):
        """Calls `change` with the content of assignment.json, and saves it."""
        file = self.folder / "exam" / "assignment.json"
        content = json.loads(file.read_text())
        change(content)
        write(file, json.dumps(content))

    def edit_part(self, name, **keys):
        self.edit(lambda it: next(p for p in it["parts"] if p["name"] == name).update(keys))

    def hand_in(self, student, source):
        write(self.folder / "class" / student / "m.cpp", source)

    def grade(self, *options, to="results", **how):
        return self.run("grade", "exam", "class", "-o", to, *options, **how)

    def override(self, student, part, points, reason="Agreed at the review", **how):
        return self.run("override", "results", student, part, points, "--reason", reason, **how)

    def explain(self, student, *options, **how):
        return self.run("explain", "results", student, *options, **how)

    @property
    def results(self):
        return Results(self.folder / "results")

    def marks(self):
        """Each student's mark, which has to be the same in every file."""
        results = self.results
        marks = {name: student["score"] for name, student in results.students.items()}
        with (results.folder / "grades.csv").open() as file:
            assert marks == {row["id"]: float(row["score"]) if row["score"] else None
                             for row in csv.DictReader(file)}
        assert marks == {name: results.record(name)["score"] for name in marks}
        return marks

    def contents(self, folder="results", skip=None):
        root = self.folder / folder
        return {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*")
                if path.is_file() and skip not in path.parts}
