"""Follows docs/exam-night.md, command by command, on a messy download. Everyone is invented."""

import io
import json
import re
import shlex
import shutil

from conftest import BINARY, ROOT, Grader, Results, write
from lms import Moodle, save, zipped
from reviewing import Review

PEOPLE = {
    4711: "Núria Puig", 4712: "Gal·la d'Ors", 4713: "Carla Font", 4714: "Dídac Mas",
    4715: "Marc Vidal", 4716: "Irene Coll", 4717: "Roger Soler", 4718: "Oriol Pons",
    4719: "Gemma Riu", 4720: "Abel Sala", 4721: "Ferran Bosch"}

# Out of 10. Of 3, Marc earns 1.6 and Oriol 2.5542: submissions/paraules/expected.json has the sums.
ON_THE_NIGHT = {4711: 10, 4712: 10, 4713: 10, 4714: 6.67, 4715: 5.33, 4716: 5, 4717: 5, 4718: 8.51,
                4719: 0, 4721: 6}
AFTER_APPEALS = {4715: 8.33, 4716: 10, 4717: 10}


def sample(student):
    return next((ROOT / "submissions" / "paraules" / student).iterdir()).read_text("utf-8")


def inner_zip(files):
    return zipped(io.BytesIO(), files).getvalue()


def download(path):
    work = {
        4711: {"paraules.py": sample("nuria")},
        4712: {"Paraules (1).cpp": '#include "a+b & c.h"\n' + sample("anna"),
               "a+b & c.h": "// Gal·la\n".encode("cp1252")},
        4713: {"final/paraules.cpp": sample("carla"), "vell/paraules.cpp": sample("elena")},
        4714: {"examen.zip": inner_zip({"paraules.cpp": sample("anna")})[:90]},
        4715: {"examen.zip": inner_zip({"x/paraules.cpp": sample("marc"),
                                        "__MACOSX/x/._paraules.cpp": b"\0\5\x16\7"})},
        4716: {"paraules.cpp.txt": sample("irene").replace("\n", "\r\n").encode("utf-16")},
        4717: {"paraules-2.py": sample("roger"), "notes.pdf": b"%PDF-1.4"},
        4718: {"Examen/PARAULES.py": sample("oriol").encode("utf-8-sig")},
        4719: {"paraules.cpp": ""},
        4721: {"paraules.cc": sample("ferran")}}
    in_the_zip = {**PEOPLE, 4711: "Nu\u0301ria Puig", 4712: "Gal·la dOrs"}
    zipped(path, {f"{in_the_zip[id]}_{id}_assignsubmission_file/{name}": content
                  for id, files in work.items() for name, content in files.items()})


class Guide:
    """The page's blocks of commands, to be run in order."""

    def __init__(self, grader):
        self.grader = grader
        page = (ROOT / "docs" / "exam-night.md").read_text("utf-8")
        self.blocks = re.findall(r"```sh\n(.*?)```", page, re.S)

    def commands(self):
        """Takes the next block, and gives the arguments of each of its commands."""
        commands = [shlex.split(line) for line in self.blocks.pop(0).splitlines()]
        assert all(command[0] == "grader" for command in commands)
        return [command[1:] for command in commands]

    def follow(self, grader=None):
        """Runs the next block, and gives what each of its commands printed."""
        runs = [(grader or self.grader).run(*command) for command in self.commands()]
        return [done.stdout + done.stderr for done in runs]


def class_of_one(folder, cache_home):
    """A search for the whole class's repairs would take long."""
    grader = Grader(folder, cache_home)
    grader.grade(grader.assignment(">>> adult(18)\nTrue\n>>> adult(17)\nFalse\n"),
                 {"ada": "def adult(age):\n    return age > 18\n"}, file="m.py")
    return grader


def test_from_zip_to_upload_to_appeal(grader, cache_home):
    folder, guide = grader.folder, Guide(grader)
    exam = shutil.copytree(ROOT / "testcases" / "paraules", folder / "exam")
    settings = json.loads((exam / "assignment.json").read_text("utf-8"))
    settings["reference"] = str(ROOT / "reference" / "paraules")
    write(exam / "assignment.json", json.dumps(settings))
    moodle = Moodle(PEOPLE, "ca")
    moodle.comments[4720] = "Justificant mèdic"

    def without_a_mark():
        return {int(id): student["status"] for id, student in
                Results(folder / "results").students.items() if student["score"] is None}

    def upload():
        uploaded = moodle.upload(folder / "marks.csv")
        moodle.upload_feedback(folder / "feedback.zip")
        return uploaded

    # The teacher has opened the worksheet in Excel, and saved it.
    download(folder / "submissions.zip")
    save(folder / "worksheet.csv", moodle.rows(), "cp1252", delimiter=";")
    _, graded = guide.follow()
    assert without_a_mark() == {4713: "pending", 4714: "pending", 4720: "absent"}
    assert "--choose" in graded and "final/paraules.cpp" in graded
    assert "Carla Font" in (folder / "results" / "report.html").read_text("utf-8")

    repaired, compared = guide.follow(class_of_one(folder / "small", cache_home))
    assert "age >= 18" in repaired and "results/similar.html" in compared

    with Review([BINARY, *guide.commands()[0]], folder, grader.env) as review:
        review.tab("reordena").give_item("a", "+0.3", "4721", text="Only a semicolon")
    guide.follow()
    assert without_a_mark() == {4720: "absent"}

    assert not any("warning" in said for said in guide.follow())
    upload()
    assert moodle.grades == ON_THE_NIGHT
    assert set(moodle.files) == set(ON_THE_NIGHT)
    assert "a+b &amp; c.h" in moodle.files[4712]["feedback.html"]
    assert "reordena 0.3/1.5 (compile error) (+0.3: Only a semicolon)" in moodle.comments[4721]

    explained, _ = guide.follow()
    assert "reordena(" in explained and "expected" in explained

    # The teacher agrees that reordena need not call pos_millor.
    reordena = next(part for part in settings["parts"] if part["name"] == "reordena")
    reordena["rules"] = [rule for rule in reordena["rules"] if rule["rule"] != "calls"]
    write(exam / "assignment.json", json.dumps(settings))
    for said in guide.follow():
        assert "Irene Coll" in said and "Roger Soler" in said

    moodle.download(folder / "worksheet.csv")
    guide.follow()
    assert upload() == list(AFTER_APPEALS)
    assert moodle.grades == {**ON_THE_NIGHT, **AFTER_APPEALS}
    assert moodle.comments[4720] == "Justificant mèdic"
    assert "reordena 1/1.5 (set by the teacher)" in moodle.comments[4715]
    assert "One slip" in moodle.files[4715]["feedback.html"]
    assert all(len(files) == 1 for files in moodle.files.values())
    assert guide.blocks == []
