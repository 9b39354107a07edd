"""What Moodle and Canvas end up holding. Everyone here is invented."""

import csv
import html
import shutil
import zipfile

import pytest
from conftest import Results, write
from lms import Moodle, rows_of, save, zipped

TESTS = "".join(f">>> twice({n})\n{2 * n}\n" for n in range(1, 7))
RIGHT = "int twice(int n) { return 2 * n; }\n"
FIVE_OF_SIX = "int twice(int n) { return n == 6 ? 0 : 2 * n; }\n"
NOISY = r"""#include <cstdio>
int twice(int n) { std::fwrite("\xff\0\x1b<script>x</script>", 1, 21, stdout); return 0; }
"""

GALLA, NURIA, NOISE, DAMAGED, ABSENT = 11, 12, 13, 14, 15
PEOPLE = {GALLA: "Gal·la d'Ors", NURIA: "Núria Puig", NOISE: "=SUM(1) <b>Roig_x",
          DAMAGED: "Dídac Mas", ABSENT: "Abel Sala"}
MARKS = {GALLA: 10, NURIA: 8.33, NOISE: 0}


def handed(name, number, file="m.cpp"):
    return f"{name}_{number}_assignsubmission_file/{file}"


@pytest.fixture(scope="module")
def exam(shared_grader):
    return shared_grader.assignment(TESTS, name="exam", parts={"twice": {"points": 1}})


@pytest.fixture(scope="module")
def results(shared_grader, exam):
    """Graded from Moodle's zip, whose names are not quite the worksheet's."""
    folder = shared_grader.folder
    zipped(folder / "moodle.zip", {
        handed("Gal·la dOrs", GALLA): RIGHT,
        handed("Nu\u0301ria Puig", NURIA): FIVE_OF_SIX,
        handed("=SUM(1) bRoig x", NOISE): NOISY,
        handed("Dídac Mas", DAMAGED, "m.zip"): b"PK\x03\x04 cut short"})
    roster = Moodle(PEOPLE).download(folder / "roster.csv")
    shared_grader.run("grade", exam, "moodle.zip", "--roster", roster, "-o", "results")
    return folder / "results"


def graded(grader, exam, files):
    grader.run("grade", exam, zipped(grader.folder / "class.zip", files), "-o", "other")
    return grader.folder / "other"


def export(grader, results, sheet, *options, to="moodle", code=0):
    """Writes `upload`, and gives what was printed as one line."""
    if isinstance(sheet, Moodle):
        sheet = sheet.download(grader.folder / "sheet.csv")
    done = grader.run("export", results, "--to", to, "-o", "upload",
                      *(("--sheet", sheet) if sheet else ()), *options, code=code)
    return " ".join((done.stderr + done.stdout).split())


@pytest.fixture
def upload(grader):
    return grader.folder / "upload"


# Moodle's worksheet

@pytest.mark.parametrize("language", ["en", "ca", "es"])
@pytest.mark.parametrize("saved", [
    {"encoding": "utf-8-sig"}, {"encoding": "cp1252", "delimiter": ";"},
    {"encoding": "utf-16", "delimiter": "\t"}], ids=str)
def test_marks_arrive_however_the_sheet_was_saved(grader, results, upload, language, saved):
    moodle = Moodle(PEOPLE, language)
    header, *rows = moodle.rows()
    rows = [["January exam"], [], header, [""] * 8, *rows]
    export(grader, results, save(grader.folder / "sheet.csv", rows, **saved))
    moodle.upload(upload)
    assert moodle.grades == MARKS


def test_a_sheet_that_excel_opened_as_one_column(grader, results, upload):
    moodle = Moodle(PEOPLE, "ca")
    moodle.comments[GALLA] = "Bé; molt bé,\nde debò"
    lines = moodle.download(grader.folder / "sheet.csv").read_text("utf-8-sig").splitlines()
    export(grader, results, save(grader.folder / "excel.csv", [line.split(";") for line in lines],
                                 "cp1252", delimiter=";"))
    moodle.upload(upload)
    assert (moodle.grades, moodle.comments[GALLA]) == (MARKS, "Bé; molt bé,\nde debò")


def test_only_grades_change_and_no_cell_is_a_formula(grader, results, upload):
    moodle = Moodle(PEOPLE, "ca")
    moodle.comments = {GALLA: '<p>"Bé",\nmolt bé</p>', ABSENT: "Malalt"}
    export(grader, results, moodle)
    expected = moodle.rows()
    for row, grade in zip(expected[1:], ["10", "8.33", "0"]):
        row[3] = grade
    expected[3][1] = "'" + PEOPLE[NOISE]
    assert rows_of(upload) == expected


def test_five_of_six_is_one_mark_everywhere(grader, results, upload):
    moodle = Moodle(PEOPLE, maximum=1)
    export(grader, results, moodle, "--comments")
    moodle.upload(upload)
    export(grader, results, None, "--overwrite", to="moodle-feedback")
    moodle.upload_feedback(upload)
    with (results / "grades.csv").open(encoding="utf-8-sig") as file:
        table = {row["id"]: row["score"] for row in csv.DictReader(file)}
    assert moodle.grades[NURIA] == Results(results).students["12"]["score"] == 0.83
    assert table["12"] == "0.83"
    assert moodle.comments[NURIA] == "[exam: 0.83/1; twice 0.83/1 (wrong answer)]"
    assert "0.83" in moodle.files[NURIA]["feedback.html"]


def test_another_scale_converts_the_exact_sum(grader, results, upload):
    moodle = Moodle(PEOPLE, maximum=100)
    assert "scaled from 1 to 100" in export(grader, results, moodle)
    moodle.upload(upload)
    assert moodle.grades == {GALLA: 100, NURIA: 83.33, NOISE: 0}


def test_absent_students_get_zero_only_if_asked_and_pending_ones_never(grader, results, upload):
    moodle = Moodle(PEOPLE)
    said = export(grader, results, moodle)
    assert "--absent-as-zero (1): 15 (Abel Sala)" in said
    assert "export again: 14 (Dídac Mas): " in said
    export(grader, results, moodle, "--absent-as-zero")
    moodle.upload(upload)
    assert moodle.grades == {**MARKS, ABSENT: 0}


def test_grades_that_are_not_ours_survive_the_upload(grader, results, upload):
    moodle = Moodle({**PEOPLE, 16: "Late Comer"})
    rows = moodle.rows()
    rows[4][3], rows[5][3], rows[6][3] = "NP", "7,5", "6"
    said = export(grader, results, save(grader.folder / "s.csv", rows), "--absent-as-zero")
    moodle.upload(upload)
    assert moodle.grades == {**MARKS, ABSENT: 7.5, 16: 6}
    assert "left empty (1): 14 (Dídac Mas): NP" in said


def test_those_whose_zero_moodle_may_skip_are_named(grader, results):
    moodle = Moodle(PEOPLE)
    said = export(grader, results, moodle, "--absent-as-zero")
    assert f"type it in if not (2): 13 ({PEOPLE[NOISE]}) 15 (Abel Sala)" in said
    moodle.grades[NOISE] = 0
    assert "may skip a mark of 0" not in export(grader, results, moodle)


def test_a_locked_grade_is_reported(grader, results):
    moodle = Moodle(PEOPLE, "es")
    moodle.grades[NURIA], moodle.locked = 5, {NURIA}
    said = export(grader, results, moodle)
    assert "NOT exported (1): 12 (Núria Puig): 5,00 → 8.33" in said and "2 of 5 students" in said


def test_who_is_on_one_side_only(grader, results, upload):
    moodle = Moodle({GALLA: PEOPLE[GALLA], NURIA: "Someone Else", 16: "Late Comer"})
    said = export(grader, results, moodle, "--absent-as-zero")
    moodle.upload(upload)
    assert moodle.grades == {GALLA: 10}
    assert "everyone: 12 (Someone Else) 16 (Late Comer) warning" in said
    assert "not found on the sheet, so NOT exported (3)" in said


def test_blind_marking(grader, results, upload):
    moodle = Moodle(PEOPLE)
    export(grader, results, save(grader.folder / "s.csv", [r[:1] + r[3:] for r in moodle.rows()]))
    moodle.upload(upload)
    assert moodle.grades == MARKS


def test_comments_are_added_to_and_stay_text(grader, results, upload):
    moodle = Moodle(PEOPLE)
    before = {GALLA: "[exam: see me] <b>ok</b>", NURIA: "=1+1", ABSENT: '- say \\"hi\\" in C:\\'}
    moodle.comments = dict(before)
    for _ in range(2):
        export(grader, results, moodle, "--comments")
        moodle.upload(upload)
        assert moodle.comments[GALLA] == before[GALLA] + " [exam: 1/1; twice 1/1]"
        assert moodle.comments[NURIA].startswith("&#61;1+1 [exam: 0.83/1;")
        assert html.unescape(moodle.comments[ABSENT]) == before[ABSENT]
        assert moodle.comments[DAMAGED] == ""


def test_a_parts_name_is_not_markup(grader, upload):
    exam = grader.assignment(">>> twice(1)\n2\n", name="a<b>]", parts={"twice": {"points": 1}})
    for file in exam.glob("*.json"):
        write(file, file.read_text().replace('"name": "twice",\n', '"name": "<i>]",\n')
              .replace('"part": "twice"', '"part": "<i>]"'))
    moodle = Moodle({1: "Anna"})
    export(grader, graded(grader, exam, {handed("Anna", 1): RIGHT}), moodle, "--comments")
    moodle.upload(upload)
    assert moodle.comments[1] == "[ab: 1/1; &#60;i&#62;) 1/1]"


def test_appeals_week(grader, results, upload):
    results = shutil.copytree(results, grader.folder / "results")
    moodle = Moodle(PEOPLE, "ca")
    assert "download it again" in export(grader, results, moodle, "--changed-only")
    assert "Tick" not in export(grader, results, moodle, "--comments")
    moodle.upload(upload)
    assert "nothing to upload" in export(grader, results, moodle, "--changed-only")
    assert moodle.upload(upload) == []

    grader.run("override", results, NURIA, "twice", "0.9", "--reason", "Ambiguous statement")
    moodle.comments[NURIA] += " Revisat."
    for _ in range(2):  # An export that is never uploaded hides nothing from the next.
        said = export(grader, results, moodle, "--changed-only")
        assert "12 (Núria Puig): 8,33 → 9 " in said and "Tick" in said
    assert moodle.upload(upload) == [NURIA]
    assert moodle.grades == {**MARKS, NURIA: 9}
    assert moodle.comments[NURIA] == "[exam: 0.9/1; twice 0.9/1 (set by the teacher)] Revisat."


def test_changes_do_not_wipe_a_comment_written_since_the_download(grader, results, upload):
    moodle = Moodle(PEOPLE)
    moodle.grades = {**MARKS, NURIA: 5}
    export(grader, results, moodle, "--changed-only")
    moodle.comments[NURIA] = "Written later"
    moodle.upload(upload)
    assert (moodle.grades, moodle.comments) == (MARKS, {NURIA: "Written later"})


def test_a_rounded_sheet_hides_no_change(grader, results, upload):
    moodle = Moodle(PEOPLE, decimals=0)
    moodle.grades = {**MARKS, GALLA: 9.75}
    assert "fewer than two decimals" in export(grader, results, moodle, "--changed-only")
    moodle.upload(upload)
    assert moodle.grades == MARKS


@pytest.mark.parametrize("with_roster", [False, True])
def test_a_groups_mark_goes_to_its_members_and_not_to_its_number(grader, exam, upload, with_roster):
    moodle = Moodle({1: "Anna", 2: "Biel", 58: "Cesc", 4: "Dana"},
                    groups={1: "L'equip Blau", 2: "L'equip Blau", 58: "Roig", 4: "Verd"})
    zipped(grader.folder / "class.zip",
           {handed("Lequip Blau", 58): RIGHT, handed("Roig", 59): FIVE_OF_SIX})
    sheet = moodle.download(grader.folder / "sheet.csv")
    grader.run("grade", exam, "class.zip", "-o", "results", *["--roster", sheet] * with_roster)
    export(grader, "results", sheet)
    moodle.upload(upload)
    export(grader, "results", sheet, "--overwrite", to="moodle-feedback")
    moodle.upload_feedback(upload)
    assert moodle.grades == {1: 10, 2: 10, 58: 8.33}
    assert set(moodle.files) == {1, 2, 58} and "0.83" in moodle.files[58]["feedback.html"]


def test_a_group_that_was_renamed_gives_nobody_its_mark(grader, exam):
    results = graded(grader, exam, {handed("Equip Roig", 58): RIGHT, handed("Blau", 59): RIGHT})
    moodle = Moodle({58: "Cesc Roig", 2: "Biel"}, groups={58: "Verd", 2: "Blau"})
    said = export(grader, results, moodle)
    assert "1 of 2 students" in said and "NOT exported (1): 58 (Equip Roig)" in said


def test_plain_folders_are_joined_only_where_there_is_no_doubt(grader, exam, upload):
    results = grader.grade(exam, dict.fromkeys(["u1", "biel_mas", "Pau Sol", "5", "u5"], RIGHT))
    moodle = Moodle({1: "Anna", 2: "Biel Màs", 3: "Pau Sol", 4: "Pau Sol", 5: "Eva"})
    said = export(grader, results.folder, moodle)
    moodle.upload(upload)
    assert moodle.grades == {1: 10, 2: 10}
    assert "NOT exported (1): Pau Sol" in said and "5 (Eva): 5, u5" in said
    assert "add --sheet" in export(grader, results.folder, None, to="moodle-feedback", code=2)


def changed(rows, row, column, text):
    rows[row][column] = text
    return rows


@pytest.mark.parametrize("rows, cause", [
    (Moodle({n + 100: name for n, name in PEOPLE.items()}).rows(), "another assignment"),
    (changed(Moodle(PEOPLE).rows(), 0, 4, "Scale"), "grade type to Point"),
    (Moodle(PEOPLE, maximum=0).rows(), "s.csv:2: the maximum grade"),
    (changed(Moodle(PEOPLE).rows(), 3, 4, "100"), "s.csv:4: the maximum grade"),
    (changed(Moodle(PEOPLE).rows(), 2, 0, "12"), "s.csv:3: the identifier has lost"),
    ([row[:6] for row in Moodle(PEOPLE).rows()], 'no column is named "Last modified (grade)"'),
    ([["id", "grade"], ["11", ""]], "not a Moodle grading worksheet"),
    ([["Student", "ID", "Section"], ["Anna", "11", "A"]], "use --to canvas"),
])
def test_a_sheet_that_would_go_wrong_is_refused(grader, results, upload, rows, cause):
    assert cause in export(grader, results, save(grader.folder / "s.csv", rows), code=2)
    assert not upload.exists()


# Moodle's feedback zip

@pytest.mark.parametrize("with_sheet", [False, True])
def test_each_graded_student_gets_their_own_page(grader, results, upload, with_sheet):
    moodle = Moodle(PEOPLE)
    export(grader, results, moodle if with_sheet else None, to="moodle-feedback")
    moodle.upload_feedback(upload)
    assert {id: list(files) for id, files in moodle.files.items()} == dict.fromkeys(
        MARKS, ["feedback.html"])
    assert "Puig" in moodle.files[NURIA]["feedback.html"]
    assert "Puig" not in moodle.files[GALLA]["feedback.html"]
    assert not any(text in moodle.files[NOISE]["feedback.html"]
                   for text in ["\0", "\x1b", "<script>x", "<b>Roig"])


def test_the_zip_is_the_same_in_any_locale(grader, results):
    for locale in ["C", "C.UTF-8"]:
        grader.run("export", results, "--to", "moodle-feedback", "-o", locale + ".zip",
                   env={"LC_ALL": locale, "TZ": "Asia/Tokyo" if locale == "C" else "UTC"})
    assert (grader.folder / "C.zip").read_bytes() == (grader.folder / "C.UTF-8.zip").read_bytes()
    with zipfile.ZipFile(grader.folder / "C.zip") as archive:
        assert "Gal·la d'Ors_11_assignfeedback_file_feedback.html" in archive.namelist()


def test_pages_for_changed_marks_only(grader, results, upload):
    moodle = Moodle(PEOPLE)
    moodle.grades = dict(MARKS)
    assert "pages: 0" in export(grader, results, moodle, "--changed-only", to="moodle-feedback")
    moodle.grades[NURIA] = 5
    export(grader, results, moodle, "--changed-only", to="moodle-feedback")
    moodle.upload_feedback(upload)
    assert list(moodle.files) == [NURIA]


# Canvas

@pytest.fixture(scope="module")
def canvas_results(shared_grader, exam):
    return graded(shared_grader, exam, {
        "orsgalla_31_900_m.cpp": RIGHT, "puignria_LATE_32_901_m-1.cpp": FIVE_OF_SIX,
        "masddac_33_902_m.cpp": RIGHT})


def gradebook(title="Final exam (702)", marks=("", "", "EX", "")):
    people = [["d'Ors, Gal·la", "31"], ["Puig, Núria", "32"], ["Mas, Dídac", "33"],
              ["Student, Test", "39"]]
    return [["Student", "ID", "SIS Login ID", "Section", "Quiz (701)", title, "Final Score (2026)"],
            ["", "", "", "", "", "Manual Posting", ""],
            ["    Points Possible", "", "", "", "5,00", "20,00", "(read only)"],
            *([*who, "007", "A", "4,50", mark, "90,00"] for who, mark in zip(people, marks))]


def to_canvas(grader, results, rows, *options, code=0):
    sheet = save(grader.folder / "gradebook.csv", rows, "cp1252", delimiter=";")
    return export(grader, results, sheet, *options, to="canvas", code=code)


def test_canvas_gets_one_column_and_no_other_assignment(grader, canvas_results, upload):
    said = to_canvas(grader, canvas_results, gradebook())
    whole = gradebook(marks=["20", "16.67", "EX", ""])
    assert rows_of(upload, "utf-8") == [row[:4] + row[5:6] for row in whole]
    assert "33 (Mas, Dídac): EX → 20" in said and '"Final exam (702)"' in said


def test_canvas_changes_leave_other_students_out(grader, canvas_results, upload):
    rows = gradebook(marks=["20,00", "15,00", "EX", ""])
    to_canvas(grader, canvas_results, rows, "--changed-only")
    whole = gradebook(marks=["", "16.67"])
    assert rows_of(upload) == [row[:4] + row[5:6] for row in whole[:3] + whole[4:]]


def test_canvas_column_is_never_guessed(grader, canvas_results, upload):
    rows = gradebook("Example (702)")
    for options in [(), ("--column", "Lab")]:
        said = to_canvas(grader, canvas_results, rows, *options, code=2)
        assert said.endswith("--column 701 Quiz --column 702 Example")
    for name in ["702", "example", "Example (702)"]:
        to_canvas(grader, canvas_results, rows, "--column", name)
        assert [rows_of(upload)[row][4:] for row in (0, 3)] == [["Example (702)"], ["20"]]


@pytest.mark.parametrize("points", ["n/a", "", "0"])
def test_canvas_column_without_points_is_not_passed_over(grader, canvas_results, upload, points):
    said = to_canvas(grader, canvas_results, changed(gradebook("exam (702)"), 2, 5, points), code=2)
    assert f'gradebook.csv:3: the possible points of "exam" are "{points}"' in said
    assert not upload.exists()


def test_canvas_column_without_its_number_is_not_passed_over(grader, canvas_results, upload):
    to_canvas(grader, canvas_results, gradebook("exam"))
    assert [rows_of(upload)[row][4:] for row in (0, 3)] == [["exam"], ["20"]]


@pytest.mark.parametrize("order", [(1, 0, 2, 3, 4, 5, 6), (6, 5, 4, 3, 2, 1, 0)])
@pytest.mark.parametrize("options", [(), ("--changed-only",)])
def test_canvas_columns_are_read_in_any_order_and_written_in_its_own(
        grader, canvas_results, upload, order, options):
    to_canvas(grader, canvas_results, gradebook(), *options)
    expected = rows_of(upload)
    to_canvas(grader, canvas_results, [[row[i] for i in order] for row in gradebook()], *options)
    assert rows_of(upload) == expected and expected[3] == ["d'Ors, Gal·la", "31", "007", "A", "20"]


def test_canvas_column_full_of_other_marks(grader, canvas_results):
    rows = gradebook("Midterm exam (702)", ["12", "13", "14", ""])
    assert "another assignment's" in to_canvas(grader, canvas_results, rows, code=2)
    assert "12 → 20" in to_canvas(grader, canvas_results, rows, "--overwrite")


def test_moodles_numbers_are_not_canvass(grader, results):
    rows = changed(gradebook(), 3, 1, str(GALLA))
    assert "nobody on this sheet" in to_canvas(grader, results, rows, code=2)


# The command

def test_nothing_of_the_teachers_is_overwritten(grader, results):
    sheet = Moodle(PEOPLE).download(grader.folder / "sheet.csv")
    (grader.folder / "link.csv").symlink_to(sheet)
    kept = [sheet, shutil.copy(sheet, grader.folder / "copy.csv"), results / "grades.csv",
            results.parent / "moodle.zip"]
    before = [file.read_bytes() for file in kept]
    for to in ["moodle", "moodle-feedback"]:
        for target in [*([file] for file in kept), ["link.csv", "--overwrite"], ["."], ["new/"]]:
            grader.run("export", results, "--to", to, "--sheet", sheet, "-o", *target, code=2)
    assert [file.read_bytes() for file in kept] == before


def test_bad_usage(grader, results):
    assert "choose moodle, moodle-feedback, canvas" in export(grader, results, None, to="x", code=2)
    assert "needs --sheet" in export(grader, results, None, code=2)
    assert "--column does not apply" in export(grader, results, None, "--column", "1", code=2)
    assert "nowhere" in export(grader, "nowhere", Moodle(PEOPLE), code=2)
    assert "save it as CSV" in export(grader, results, results.parent / "moodle.zip", code=2)
