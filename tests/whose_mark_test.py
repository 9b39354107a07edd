"""A mark stays with its owner when names, numbers, choices and parts change or disagree."""

import json
import re

import pytest
from conftest import write
from downloads import GREET_PY, grade, make_exam, marks, rescues, told, under, unpacked

HALF = {"ex1.py": GREET_PY}
BOTH = {**HALF, "ex2.py": "def twice(n):\n    return 2 * n\n"}
WRONG = GREET_PY.replace("Adéu", "Hola")


@pytest.fixture(autouse=True)
def exam(grader):
    return make_exam(grader)


def hand_in(grader, work, ending="/"):
    for owner, files in work.items():
        unpacked(grader.folder / "in", under(owner + ending, files))


def moodle(grader, *owners):
    hand_in(grader, dict.fromkeys(owners, HALF), "_assignsubmission_file/")


def roster(grader, header, *rows):
    return "--roster", write(grader.folder / "roster.csv", "\n".join([header, *rows]))


def worksheet(grader, *rows):
    return roster(grader, "Identifier,Full name", *(f"Participant {row}" for row in rows))


def set_overrides(grader, *rows):
    write(grader.folder / "results" / "overrides.csv",
          "\n".join(["student;name;part;points;reason", *rows]))


def test_a_number_that_moodle_gives_to_another_is_pending(grader):
    moodle(grader, "Núria Puig_1", "Núria Puig_2", "Ona dOrs_3", "Pau Vila_4", "Pol Roig_5")
    results = grade(grader, "in", *worksheet(
        grader, "1,Laia Soler", "2,Laia Puig", "3,\"d'Ors Mas, Ona\"", "4,Pau Vila Mas", "5,",
        "6,Pau Vila"))
    assert marks(results) == {"1": "pending", "2": "pending", "3": 1, "4": "pending", "5": 1,
                              "6": "absent", "1-unlisted": 1, "2-unlisted": 1, "4-unlisted": 1}
    assert "Núria Puig, whose work was graded as 1-unlisted" in results.students["1"]["reason"]
    assert "Adéu" not in told(results, "1")


@pytest.mark.parametrize("owners", [["Participant_1"], ["Teilnehmer_1", "Teilnehmer_2"]])
def test_blind_work_fits_any_name(grader, owners):
    moodle(grader, *owners)
    assert marks(grade(grader, "in", *worksheet(grader, "1,Laia Soler", "2,Pau Vila")))["1"] == 1


def test_canvas_runs_names_together(grader):
    hand_in(grader, dict.fromkeys(["puignuria_1_91", "garcanria_2_92", "vilapau_3_93"], HALF), "_")
    results = grade(grader, "in", *roster(grader, "Student,ID,Section", '"Puig, Núria",1,A',
                                          '"García, Núria",2,A', '"Soler, Laia",3,A'))
    assert marks(results) == {"1": 1, "2": 1, "3": "pending", "3-unlisted": 1}


def test_a_folder_that_fits_two_people_is_neithers(grader):
    hand_in(grader, {"1002": HALF, "7": HALF})
    results = grade(grader, "in", *roster(grader, "Student,ID,SIS User ID,Section", "Ada,5,1002,A",
                                          "Bru,1002,2002,A", "Cai,7,2003,A"))
    assert marks(results) == {"5": "pending", "1002": "pending", "1002-unlisted": 1, "7": 1}
    assert "1002-unlisted" in results.students["5"]["reason"]


def test_a_choice_of_no_file_does_not_outlast_the_files_arrival(grader):
    hand_in(grader, {"ada": {**HALF, "main.py": "twice = None"}})
    results = grade(grader, "in", "--choose", "ada:ex2=")
    assert marks(results) == {"ada": 1}
    assert rescues(results, "ada") == ["The teacher chose no file for ex2."]
    hand_in(grader, {"ada": BOTH})
    assert "--choose ada:ex2=ex2.py" in grade(grader, "in").students["ada"]["reason"]
    assert marks(grade(grader, "in", "--choose", "ada:ex2=ex2.py")) == {"ada": 2}


def test_other_versions_are_pointed_out(grader):
    graded = "import ex1_util\n" + WRONG
    hand_in(grader, {"ada": {"ex1.py": graded, "ex1_final.py": GREET_PY, "ex1b.py": WRONG,
                             "ex1_same.py": graded, "ex1_util.py": "x = 1", "ex1_empty.py": ""}})
    results = grade(grader, "in")
    assert results.parts("ada")["greet"] == (0, "wrong_answer")
    assert rescues(results, "ada") == [
        "ex1.py was graded. These differ from it, and were not: ex1_final.py, ex1b.py."]
    assert "ex1_final.py, ex1b.py" in (results.folder / "report.html").read_text()


def test_an_overrides_name_has_to_fit_its_id(grader):
    hand_in(grader, dict.fromkeys(["1", "2", "3"], HALF))
    grade(grader, "in", *worksheet(grader, "1,Núria Puig Mas", "2,Marc Vidal", "3,"))
    for who, code in [("1;Marc Vidl", 2), ("1;Vidal, Marc", 2), ("3;Vidal, Marc", 2),
                      ("1;Laia Puig", 2), ("1;puig, nuria", 0), ("2;vidalmarc", 0),
                      ("2;Participant", 0), ("3;Ona Serra", 0)]:
        set_overrides(grader, f"{who};twice;1;Agreed")
        done = grader.run("explain", "results", "1", code=code)
        assert ("but the name is" in done.stderr) == bool(code)


@pytest.mark.parametrize("folder", ["Marc Vidal", "mvidal"])
def test_a_roster_that_comes_later_keeps_students_and_overrides(grader, folder):
    hand_in(grader, {folder: HALF})
    grade(grader, "in")
    grader.run("override", "results", folder, "twice", "0.5", "--reason", "Agreed")
    sheet = roster(grader, "Identifier,Full name,Email address",
                   "Participant 4712,Marc Vidal,mvidal@example.org")
    for options, id in [(sheet, "4712"), (("--roster", "none"), folder)]:
        shown = grader.run("grade", "exam", "in", "-o", "results", *options).stdout
        assert "Marks that moved: 0" in shown and "the class:" not in shown
        assert marks(grade(grader, "in")) == {id: 1.5}


def test_a_group_does_not_stay_on_as_a_student(grader):
    moodle(grader, "Equip Blau_2")
    grade(grader, "in")
    sheet = roster(grader, "Identifier,Full name,Group", "Participant 1,Ada,Equip Blau",
                   "Participant 2,Bru,Verd")
    refused = grader.run("grade", "exam", "in", "-o", "results", *sheet, code=2)
    assert "the roster makes it a group; add --drop-missing" in refused.stderr
    assert marks(grade(grader, "in", *sheet, "--drop-missing")) == {"1": 1, "2": "absent"}


def test_renaming_a_part_moves_nobody(grader, exam):
    hand_in(grader, {"ada": HALF, "bo": BOTH})
    grade(grader, "in")
    grader.run("override", "results", "ada", "twice", "0.5", "--reason", "Agreed")
    content = json.loads((exam / "assignment.json").read_text())
    content["parts"][1]["name"] = "double"
    write(exam / "assignment.json", json.dumps(content))
    tests = (exam / "tests.json").read_text()
    write(exam / "tests.json", re.sub(r'("(part|name)": *)"twice"', r'\1"double"', tests))
    set_overrides(grader, "ada;;double;0.5;Agreed")
    assert "Marks that moved: 0" in grader.run("grade", "exam", "in", "-o", "results").stdout
    assert marks(grade(grader, "in")) == {"ada": 1.5, "bo": 2}
