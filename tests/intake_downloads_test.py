"""Telling students apart in a folder or a download, and joining them with a roster."""

import os
import signal
import tarfile
import unicodedata
import zipfile

import pytest

from conftest import write
from downloads import (BOTH, GREET, TWICE, WRONG, grade, make_exam, marks, rescues, tarred, told,
                       under, unpacked, with_password, zipped)
from processes import eventually, start

HALF = {"ex1.cpp": WRONG, "ex2.cpp": TWICE}
PAGE = ("<!DOCTYPE html><html><head><title>Exam</title></head><body><p>#include &lt;string&gt;"
        "<br>std::string greet(std::string who) {</p><p>&nbsp; return &quot;Ad&#233;u, &quot; + "
        "who;</p><p>}</p></body></html>")


@pytest.fixture
def grader(grader, shared_exam):
    (grader.folder / "exam").symlink_to(shared_exam)
    return grader


@pytest.fixture(scope="module")
def shared_exam(shared_grader):
    return make_exam(shared_grader)


def download(grader, tree, *options, **keywords):
    write(grader.folder / "download.zip", tree if isinstance(tree, bytes) else zipped(tree, True))
    return grade(grader, "download.zip", *options, **keywords)


def moodle(work, ending="/"):
    return {f"{owner}_assignsubmission_file{ending}{name}": content
            for owner, files in work.items() for name, content in files.items()}


def worksheet(grader, *rows):
    lines = ["\ufeffIdentifier,Full name,Group,Grade,Maximum grade,Last modified (grade)",
             *(f"Participant {row},,10.00,-" for row in rows)]
    return "--roster", write(grader.folder / "worksheet.csv", "\r\n".join(lines).encode())


CLASS = {"Núria Puig_4711": BOTH, "Gal·la d'Ors_58": HALF}
SHAPES = {
    "zip": lambda tree: {"in": zipped(tree, True)},
    "unpacked": lambda tree: under("in/", tree),
    "zipped again": lambda tree: {"in": zipped({**under("Exam/", tree), "__MACOSX/Exam/._x": ""})},
    "unpacked in a wrapper": lambda tree: {**under("in/Exam/", tree), "in/Exam.zip": zipped(tree)},
    "in a folder": lambda tree: {"in/Exam.zip": zipped(tree), "in/grades.csv": "id\n"},
    "tar": lambda tree: {"in": tarred(under("./", tree))},
}


@pytest.mark.parametrize("shape, ending", [
    *((shape, "/") for shape in SHAPES), ("zip", "_/"), ("zip", "_"), ("unpacked", "_")])
def test_moodle_in_every_layout(grader, shape, ending):
    unpacked(grader.folder, SHAPES[shape](moodle(CLASS, ending)))
    results = grade(grader, "in")
    assert marks(results) == {"4711": 2, "58": 1}
    assert rescues(results, "4711") == []
    assert results.students["58"]["name"] == "Gal·la d'Ors"


@pytest.mark.parametrize("spell", [
    lambda name: name.encode("cp437"), lambda name: unicodedata.normalize("NFD", name).encode(),
    str.encode, None], ids=["cp437", "decomposed", "utf-8", "flagged"])
def test_names_are_read_in_any_encoding_and_locale(grader, spell):
    name = "Gal·la Núñez"
    stand_in = "x" * len(spell(name)) if spell else name
    archive = zipped({f"{stand_in}_7_assignsubmission_file\\{file}": BOTH[file] for file in BOTH})
    if spell:
        archive = archive.replace(stand_in.encode(), spell(name))
    results = download(grader, archive, env={"LC_ALL": "C"})
    assert marks(results) == {"7": 2}
    assert results.students["7"]["name"] == name


def test_with_a_worksheet_everyone_is_accounted_for(grader):
    results = download(grader, {
        **moodle({"Núria Puig_1": BOTH, "Núria Puig_2": HALF, "Buit_4": {"ex1.cpp": ""},
                  "Trencat_5": {"work.zip": zipped(BOTH)[:60]}, "Zero_6": {"ex1.cpp": WRONG},
                  "Sol_7": {"work.zip": zipped({"work/": ""})}, "Nou_9": BOTH,
                  "Altre Nom_10": BOTH}),
        "Núria Puig_1_assignsubmission_onlinetext/onlinetext.html": "<p>Sorry!</p>",
        "notes.txt": "",
    }, *worksheet(grader, "1,Núria Puig,", "2,Núria Puig,", "3,Fora,", "4,Buit,", "5,Trencat,",
                  "6,Zero,", "7,Sol,", "10,Pau Vila,"))
    assert marks(results) == {"1": 2, "2": 1, "3": "absent", "4": 0, "5": "pending", "6": 0, "7": 0,
                              "9": 2, "10": "pending", "10-unlisted": 2}
    assert results.parts("4")["greet"] == (0, "missing")
    assert results.parts("6")["greet"] == (0, "wrong_answer")
    assert "download.zip/Trencat_5_assignsubmission_file/work.zip" in told(results, "5")
    assert "Not on the roster" in told(results, "9")
    assert "gives this number to Altre Nom" in told(results, "10")
    assert "download.zip/notes.txt: not in a student's folder" in results.warnings


def test_blind_marking(grader):
    results = download(grader, moodle({"Participant_1": BOTH, "Participant_2": HALF}),
                       *worksheet(grader, "1,,", "2,,", "3,,"))
    assert marks(results) == {"1": 2, "2": 1, "3": "absent"}


def test_a_groups_number_is_never_taken_for_a_participants(grader):
    results = download(
        grader, moodle({"Equip Blau_3": BOTH, "RD team_1": HALF, "Default group": BOTH,
                        "Dissolt_5": BOTH}),
        *worksheet(grader, "1,Ada,Equip_Blau", "2,Bru,Equip_Blau", "3,Cai,R&D team",
                   "4,Dol,Default group", "5,Eloi,Verd"))
    assert marks(results) == {"1": 2, "2": 2, "3": 1, "4": 2, "5": "absent", "5-unlisted": 2}
    assert results.students["2"]["name"] == "Bru"
    assert "the group Equip_Blau" in told(results, "2")


def test_old_moodle_gives_each_member_a_folder(grader):
    results = download(grader, moodle({"Blau-Ada_1": BOTH, "Blau-Bru_2": BOTH}, "_/"),
                       *worksheet(grader, "1,Ada,Blau", "2,Bru,Blau"))
    assert marks(results) == {"1": 2, "2": 2}


@pytest.mark.parametrize("name", ["Ada_1_assignsubmission_onlinetext/onlinetext.html",
                                  "Ada_1_assignsubmission_onlinetext_onlinetext.html",
                                  "ada_1_text.html"])
def test_typed_code_is_graded_once_the_teacher_says_so(grader, name):
    results = download(grader, {name: PAGE})
    assert marks(results) == {"1": "pending"}
    file = "text.html" if name.startswith("ada") else "onlinetext.html"
    assert f"--choose 1:ex1={file}" in results.students["1"]["reason"]
    assert marks(download(grader, {name: PAGE}, "--choose", f"*:ex1={file}")) == {"1": 1}


CANVAS = {"puignuria_11_901_ex1-1.cpp": GREET, "puignuria_11_902_ex2.cpp": TWICE,
          "vilapau_LATE_12_903_my_work_2_3.zip": zipped(HALF),
          "serraona_13_904_ex1.cpp": GREET, "serraona_13_905_ex1.cpp": WRONG}


@pytest.mark.parametrize("shape", ["zip", "unpacked", "zipped again", "in a folder"])
def test_canvas(grader, shape):
    unpacked(grader.folder, SHAPES[shape](CANVAS))
    gradebook = write(grader.folder / "gradebook.csv", """\
        Student,ID,Section,Exam (1)
            Points Possible,,,2
        "Puig, Núria",11,A,
        "Vila, Pau",12,A,
        "Serra, Ona",13,A,
        "Roig, Pol",14,A,
        """)
    results = grade(grader, "in", "--roster", gradebook)
    assert marks(results) == {"11": 2, "12": 1, "13": "pending", "14": "absent"}
    assert results.students["11"]["name"] == "Puig, Núria"
    assert "handed in late" in told(results, "12") and "handed in late" not in told(results, "11")
    assert "ex1.cpp, ex1 (2).cpp" in results.students["13"]["reason"]


def test_canvas_without_names(grader):
    results = download(grader, {**under("anon_Ab3dE_1", under("1_", {"ex1.cpp": GREET})),
                                "LATE_anon_Zz9yX_12_ex2.cpp": TWICE})
    assert marks(results) == {"anon_Ab3dE": 1, "anon_Zz9yX": 1}


PLAIN = {**under("ada/", BOTH), **under("build/src/", HALF), "cai/.DS_Store": ""}


@pytest.mark.parametrize("shape", ["zip", "unpacked", "zipped again", "tar"])
def test_a_folder_for_each_student(grader, shape):
    unpacked(grader.folder, SHAPES[shape](PLAIN))
    assert marks(grade(grader, "in")) == {"ada": 2, "build": 1, "cai": "absent"}


@pytest.mark.parametrize("folder", ["ada/", "ada/src/"])
def test_a_class_of_one_is_no_wrapper(grader, folder):
    assert marks(download(grader, under(folder, BOTH))) == {"ada": 2}


def test_an_archive_for_each_student(grader):
    unpacked(grader.folder / "in", {
        "exam_2031_12_ada.zip": zipped(BOTH), "exam_2031_12_bru.tar.gz": tarred(HALF),
        "cai.zip": zipped(BOTH), "cai/ex1.cpp": GREET, "dol.zip": b"<html>Log in</html>"})
    results = grade(grader, "in")
    assert marks(results) == {"exam_2031_12_ada": 2, "exam_2031_12_bru": 1, "cai": 2,
                              "dol": "pending"}
    assert rescues(results, "exam_2031_12_ada") == []


def test_github_classroom(grader):
    unpacked(grader.folder / "clone" / "exam-1-submissions", {
        **under("exam-1-ada-p/", {**BOTH, ".git/HEAD": "", ".github/ex1.cpp": WRONG}),
        **under("exam-1-Bru/", HALF), "exam-1-cai/README.md": "Write greet."})
    roster = write(grader.folder / "roster.csv", """\
        "identifier","github_username","github_id","name"
        "u1","ada-p","1","Ada Prat"
        "u2","bru","2",""
        "u3","cai","3",""
        "u4","","",""
        """)
    results = grade(grader, "clone", "--roster", roster)
    assert marks(results) == {"exam-1-ada-p": 2, "exam-1-Bru": 1, "exam-1-cai": 0, "u4": "absent"}
    assert results.students["exam-1-ada-p"]["name"] == "Ada Prat"


def test_folders_are_joined_by_name_only_if_it_is_one_persons(grader):
    unpacked(grader.folder / "in", {**under("nuria_puig/", BOTH), **under("Pau Vila/", HALF)})
    results = grade(grader, "in", *worksheet(grader, "1,Núria Puig,", "2,Pau Vila,", "3,Pau Vila,"))
    assert marks(results) == {"1": 2, "2": "pending", "3": "pending", "Pau Vila": 1}
    assert "nuria_puig was taken as theirs" in told(results, "1")


def test_the_wrong_roster_is_pointed_out(grader):
    results = download(grader, moodle(CLASS), *worksheet(grader, "1,Ada,"))
    assert "worksheet.csv: nobody on it" in results.warnings


def claiming(size, name="ex1.cpp"):
    """A tar that says that it holds a file of that size, and stops there."""
    entry = tarfile.TarInfo(name)
    entry.size = size
    return entry.tobuf() + bytes(1024)


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth > 1 else BOTH)


REFUSED = {
    "cut short": (zipped(BOTH)[:-30], "cut short"),
    "no bytes": (b"", "cut short"),
    "no entries": (zipped({}), "cut short"),
    "changed": (zipped(BOTH, method=zipfile.ZIP_STORED).replace(b"2 * n", b"3 * n"), "damaged"),
    "half a tar": (tarred(BOTH, "")[:1600], "damaged"),
    "password": (with_password(BOTH), "password"),
    "above": (zipped({**BOTH, "../planted": ""}), "a path leaves the archive: ../planted"),
    "backslashes": (zipped({"a\\..\\..\\planted": ""}), "a path leaves the archive"),
    "drive": (zipped({"C:\\planted": ""}), "a path leaves the archive"),
    "deep": (zipped({"d/" * 70 + "ex1.cpp": GREET}), "limit of 64 folders"),
    "huge": (claiming(5 << 30), "unpacks past the limit"),
}
STUDENT_ONLY = {
    "link": (tarred(BOTH, links={"x": "../../exam"}), "a link that leaves the archive"),
    "hard link": (tarred(BOTH, links={"x": "../m"}, kind=tarfile.LNKTYPE), "a link that leaves"),
    "nested": (nested(4), "limit of 3 archives"),
    "many": (zipped({str(i): "" for i in range(5001)}), "limit of 5000 files"),
}


def test_a_refused_archive_leaves_one_student_pending(grader):
    refused = {**REFUSED, **STUDENT_ONLY}
    tree = {f"{name}/work.zip": content for name, (content, _) in refused.items()}
    tree |= {"changed/ex1.cpp": GREET, **under("fine/", BOTH),
             "venv/work.tgz": tarred(BOTH, links={"venv/bin/python": "/nowhere", "l": "ex1.cpp"}),
             "twin/work.tgz": tarred({"build/a": GREET, "ex2.cpp": TWICE}, kind=tarfile.LNKTYPE,
                                     links={"ex1.cpp": "build/a"})}
    temporary = grader.folder / "private"
    temporary.mkdir()
    results = download(grader, tree, env={"TMPDIR": str(temporary)})
    assert marks(results) == {**dict.fromkeys(refused, "pending"), "fine": 2, "venv": 2, "twin": 2}
    for name, (_, cause) in refused.items():
        reason = results.students[name]["reason"]
        assert f"download.zip/{name}/work.zip" in reason and cause in reason
        assert "private" not in reason
    assert not list(temporary.iterdir()) and not list(grader.folder.rglob("planted"))
    assert grade(grader, "download.zip", output="again").json == results.json
    settled = grade(grader, "download.zip", "--choose", "changed:ex1=ex1.cpp",
                    "--choose", "changed:ex2=")
    assert marks(settled)["changed"] == 1


@pytest.mark.parametrize("name", [name for name in REFUSED if name not in ("backslashes", "deep")])
def test_a_refused_download_is_one_clear_error(grader, name):
    content, cause = REFUSED[name]
    write(grader.folder / "download.zip", content)
    error = grader.run("grade", "exam", "download.zip", "-o", "results", code=2).stderr
    assert "download.zip: " in error and cause in error
    assert not (grader.folder / "results").exists()


@pytest.mark.skipif(os.geteuid() == 0, reason="root reads everything")
def test_an_unreadable_folder_is_not_an_absence(grader):
    folder = unpacked(grader.folder / "in", PLAIN) / "ada"
    folder.chmod(0)
    try:
        assert marks(grade(grader, "in"))["ada"] == "pending"
    finally:
        folder.chmod(0o700)


def test_unpacked_files_are_private_and_go_with_a_killed_grader(grader):
    waits = '#include <unistd.h>\nint twice(int) { sleep(60); return 0; }\n'
    write(grader.folder / "download.zip", zipped({"ada/ex2.cpp": waits, **under("bru/", BOTH)}))
    running = start(grader, "grade", "exam", "download.zip", "-o", "results")
    temporary = grader.folder / "tmp"
    try:
        assert eventually(lambda: any((each / "2").is_file() for each in temporary.iterdir()))
        assert {each.stat().st_mode & 0o077 for each in temporary.iterdir()} == {0}
        (store,) = [each for each in temporary.iterdir() if (each / "2").is_file()]
    finally:
        running.send_signal(signal.SIGKILL)
        running.wait()
    assert eventually(lambda: not store.exists())


def test_a_student_cannot_read_what_was_unpacked(grader):
    temporary = grader.folder / "tmp"
    temporary.mkdir()
    prying = f"""#include <glob.h>
        #include <cstdio>
        int twice(int n) {{
          glob_t found{{}};
          return glob("{temporary}/*/0", 0, nullptr, &found) == 0 ? 0 : 2 * n;
        }}"""
    results = download(grader, {"ada/ex2.cpp": prying}, env={"TMPDIR": str(temporary)})
    assert marks(results) == {"ada": 1}
