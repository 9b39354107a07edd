"""The late policy, on worksheets worded as Moodle's language packs word them. All are invented."""

import json

import pytest
from lms import rows_of, save, zipped
from regrading import HALF, TWICE
from reviewing import RIGHT, SUBTRACTS, PythonCourse

HEADINGS = {
    "en": ["Identifier", "Full name", "Status", "Last modified (submission)", "Grade",
           "Maximum grade", "Last modified (grade)", "Group"],
    "ca": ["Identificador", "Nom complet", "Estat", "Darrera modificació (tramesa)",
           "Qualificació", "Qualificació màxima", "Darrera modificació (qualificació)", "Grup"],
    "es": ["Identificador", "Nombre completo", "Estado", "Última modificación (entrega)",
           "Calificación", "Calificación máxima", "Última modificación (calificación)", "Grupo"]}
SENT = "Submitted for grading"
POLICY = {"deadline": "2026-06-03 23:59", "per_day": 0.1, "cap": 0.5}
CLASS = {
    "Ada": (SENT, "Wednesday, 3 June 2026, 11:59 PM"),
    "Bo": (f"{SENT} - 1 min 5 secs late", "Thursday, 4 June 2026, 12:00 AM"),
    "Cy": (f"{SENT} - 1 day late - Graded", "Thursday, 4 June 2026, 11:59 PM"),
    "Di": (f"{SENT} - 1 day 12 hours late", "Friday, 5 June 2026, 12:30 PM"),
    "Eva": (f"{SENT} - 27 days 9 hours late", "Wednesday, 1 July 2026, 9:00 AM"),
    "Flo": (f"{SENT} - Extension granted until: Monday, 8 June 2026, 9:00 AM",
            "Friday, 5 June 2026, 9:00 AM"),
    "Gus": (f"{SENT} - 2 days late", "05/06/2026 23:59"),
    "Hal": (f"{SENT} - 1 hour late", "Wednesday, 3 June 2026, 10:59 PM")}


class LateCourse(PythonCourse):
    def download(self, rows, language="en", sources=None, groups=None):
        """`rows` has each student's status and time."""
        save(self.folder / "sheet.csv", [HEADINGS[language]] + [
            [f"Participant {id}", name, *row, "", "10.00", "-", (groups or {}).get(name, "")]
            for id, (name, row) in enumerate(rows.items(), 1)])
        owners = {(groups or {}).get(name, name): id for id, name in enumerate(rows, 1)}
        zipped(self.folder / "class.zip", {
            f"{name}_{id}_assignsubmission_file/m.py": (sources or {}).get(name, RIGHT)
            for name, id in owners.items()})

    def grade(self, *options, **how):
        return self.run("grade", "exam", "class.zip", "--roster", "sheet.csv", "-o", "results",
                        *options, **how)

    def set_policy(self, **keys):
        self.edit(lambda it: it.update(late={**POLICY, **keys}))

    def scores(self):
        return {each["name"]: each["score"] for each in self.results.students.values()}

    def doubts(self):
        records = map(self.results.record, self.results.students)
        return {each["name"]: each["doubts"][0] for each in records if each["doubts"]}


@pytest.fixture(scope="module")
def graded(tmp_path_factory, cache_home):
    course = LateCourse(tmp_path_factory.mktemp("late"), cache_home)
    course.set_tests(twice=TWICE, half=HALF)
    course.download(CLASS, sources={"Di": SUBTRACTS})
    course.grade()
    return course


@pytest.fixture
def course(graded, tmp_path, cache_home):
    return graded.copy(tmp_path, cache_home)


def export(course):
    return course.run("export", "results", "--to", "moodle", "--sheet", "sheet.csv", "-o", "up.csv")


def test_with_no_policy_late_work_is_listed_and_costs_nothing(course):
    assert course.scores() == {**dict.fromkeys(CLASS, 2), "Di": 1.5}
    assert list(course.doubts()) == ["Bo", "Cy", "Di", "Eva", "Gus", "Hal"]
    assert "(Di): Moodle calls this work late (days begun: 2)" in export(course).stderr
    with course.review() as review:
        review.tab().decide("days_late", "4", number=2)
    assert "Di" not in course.doubts() and course.scores()["Di"] == 1.5


def test_each_day_begun_costs_its_share_and_nobody_pays_for_a_guess(course):
    version = course.results.json["tests_version"]
    course.set_policy()
    printed = course.grade().stdout
    assert "Code was run for 0 of 8" in printed and "penalty was 0 and is 0.3" in printed
    assert course.results.json["tests_version"] == version
    assert course.scores() == {"Ada": 2, "Bo": 1.8, "Cy": 1.8, "Di": 1.2, "Eva": 1, "Flo": 2,
                               "Gus": 2, "Hal": 2}
    doubts = course.doubts()
    assert list(doubts) == ["Flo", "Gus", "Hal"]
    assert "Moodle counts fewer" in doubts["Flo"] and "no time" in doubts["Gus"]
    assert "within the deadline" in doubts["Hal"]
    assert course.results.students["4"]["late"] == {"days": 2, "points": -0.3}
    assert "may need a decision of yours (3)" in export(course).stderr
    assert rows_of(course.folder / "up.csv")[4][4] == "6"

    with course.review() as review:
        whole = review.tab()
        whole.decide("days_late", "7", number=2)
        whole.decide("days_late", "2", number=0)
        whole.decide("adjustment", "5", "x", points="+0.5", text="Not reduced for lateness")
    course.set_policy(of="maximum", extensions=[{"student": "cy", "deadline": "2026-06-05T00:00"}])
    course.set_tests(half=HALF)
    course.grade()
    assert course.scores() == {"Ada": 2, "Bo": 2, "Cy": 2, "Di": 1.1, "Eva": 1.5, "Flo": 2,
                               "Gus": 1.6, "Hal": 2}
    assert list(course.doubts()) == ["Flo", "Hal"]


def test_a_time_counts_only_for_the_code_that_came_with_it(course):
    course.set_policy()
    course.download({**CLASS, "Ada": CLASS["Eva"]}, sources={"Bo": SUBTRACTS})
    course.grade()
    assert course.scores()["Ada"] == 2, "the code that is graded was here in time"
    assert "the same code was here at 2026-06-03 23:59" in course.doubts()["Ada"]
    assert "the roster still says 2026-06-04 00:00" in course.doubts()["Bo"]
    course.download({**CLASS, "Bo": CLASS["Di"]}, sources={"Bo": SUBTRACTS})
    course.grade()
    assert course.scores()["Bo"] == 1.2 and "Bo" not in course.doubts()
    course.download(CLASS, sources={"Di": SUBTRACTS})
    course.grade()
    assert course.scores()["Bo"] == 1.2, "the first download again brings back neither"


def test_choosing_a_file_settles_nobody_elses_time(course):
    course.set_policy()
    course.download(CLASS, sources={"Bo": SUBTRACTS})
    course.grade("--choose", "Ada:m=m.py")
    assert "the roster still says" in course.doubts()["Bo"]


def test_gradescope_gets_the_penalty_while_a_manual_part_is_open(course):
    course.set_policy()
    course.grade()
    with course.review() as review:
        review.tab().decide("adjustment", "2", "x", points="-0.5", text="No name")
        tab = review.tab("twice")
        tab.save({**tab.change("part", points="1", place="m", number=2), "part": "style"})
    said = course.run("export", "results", "--to", "gradescope", "-o", "scores").stderr
    assert json.loads((course.folder / "scores/2.json").read_text())["score"] == 1.3
    assert "may need a decision of yours (3)" in said


@pytest.mark.parametrize("language, row", [
    ("ca", ("S'ha tramès per qualificar - 1 dia 12 hores tard",
            "divendres, 5 de juny 2026, 12:30")),
    ("es", ("Enviado para calificar - 1 día 12 horas después",
            "viernes, 5 de junio de 2026, 12:30"))])
def test_a_group_is_late_and_has_an_extension_together(course, language, row):
    course.set_policy(extensions=[{"student": "Blue", "deadline": "2026-06-04 23:59"}])
    course.download(dict.fromkeys(["Ada", "Bo", "Cy"], row), language,
                    groups={"Ada": "Blue", "Bo": "Blue", "Cy": "Red"})
    course.run("grade", "exam", "class.zip", "--roster", "sheet.csv", "-o", "teams")
    assert [row[2] for row in rows_of(course.folder / "teams/grades.csv")[1:]] == [
        "1.8", "1.8", "1.6"]
    with course.review("teams") as review:
        rows = review.tab("twice").rows
        assert [rows[id].get("group") for id in "123"] == ["team 0", "team 0", None]


def test_canvas_says_who_is_late_and_the_teacher_how_much(course):
    course.set_policy()
    zipped(course.folder / "canvas.zip",
           {"ada_11_9001_m.py": RIGHT, "bo_LATE_12_9002_m.py": RIGHT})
    printed = course.run("grade", "exam", "canvas.zip", "-o", "canvas").stdout
    assert printed.count("Nothing was taken off") == 1 and "(bo): Canvas calls" in printed
    with course.review("canvas") as review:
        whole = review.tab()
        assert [row["standing"] for row in whole.rows.values()] == ["fine", "to_do"]
        whole.decide("days_late", "12", number=3)
        assert (whole.score("12"), whole.rows["12"]["standing"]) == ("1.4", "done")


@pytest.mark.parametrize("keys, cause", [
    ({"deadline": "2026-06-03T23:59+02:00"}, "with no time zone"),
    ({"deadline": "2026-02-30 10:00"}, "write a deadline as"),
    ({"deadline": "2026-06-03"}, "write a deadline as"),
    ({"per_day": 10}, "per_day"),
    ({"of": "total"}, '"mark" or "maximum"'),
    ({"caps": 1}, 'did you mean "cap"'),
    ({"extensions": [{"student": "Adda", "deadline": "2026-06-09 10:00"}]}, 'no student "Adda"'),
    ({"extensions": [{"student": "Ada", "deadline": "2025-06-09 10:00"}]}, "before the deadline")])
def test_a_mistake_in_the_policy_stops_the_grading(course, keys, cause):
    course.set_policy(**keys)
    said = course.grade(code=2).stderr
    assert "assignment.json:1: " in said and cause in said


def test_the_names_in_the_policy_do_not_reach_students(course):
    course.set_policy(extensions=[{"student": "Eva", "deadline": "2026-07-09 10:00"}])
    course.run("pack", "exam", "-o", "pack")
    assert "late" not in json.loads(next(course.folder.glob("pack/**/assignment.json")).read_text())
