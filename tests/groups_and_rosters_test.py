"""Canvas's groups, and rosters with gaps. Everyone here is invented."""

import pytest
from conftest import write
from downloads import grade, marks, zipped
from lms import rows_of, save

RIGHT = "def twice(n):\n    return 2 * n\n"
WRONG = "def twice(n):\n    return n\n"
DOWNLOAD = {"group1_4711_90210_m.py": RIGHT, "team_7_4713_90211_m.py": WRONG}
PEOPLE = {"4711": "Alba, Ann", "4712": "Bosch, Bob", "4713": "Coll, Cy", "4714": "Duran, Di",
          "4715": "Elias, Eva"}
GROUPS = ["Group 1", "Group 1", "Team_7", "Team_7", "Team_8"]


def marks_by_name(results):
    return {results.students[id].get("name"): mark for id, mark in marks(results).items()}


@pytest.fixture(scope="module")
def exam(shared_grader):
    return shared_grader.assignment(">>> twice(2)\n4\n", name="lab")


@pytest.fixture
def grader(grader, exam):
    (grader.folder / "exam").symlink_to(exam)
    return grader


def gradebook(grader, groups=None):
    rows = [["Student", "ID", "Section", "lab (55)", "group"], ["Points Possible", "", "", 10, ""],
            *([name, id, "A", "", group]
              for (id, name), group in zip(PEOPLE.items(), groups or GROUPS))]
    return save(grader.folder / "book.csv", [row if groups else row[:-1] for row in rows])


def download(grader, files, *options):
    return grade(grader, write(grader.folder / "submissions.zip", zipped(files)), *options)


def uploaded(grader, book):
    grader.run("export", "results", "--to", "canvas", "--sheet", book, "--absent-as-zero",
               "-o", "up.csv")
    header, _, *rows = rows_of(grader.folder / "up.csv")
    assert header == ["Student", "ID", "Section", "lab (55)"]
    return [row[3] for row in rows]


@pytest.mark.parametrize("groups", [GROUPS, "AABBC"], ids=["canvas's names", "other names"])
def test_with_a_group_column_every_member_gets_the_mark(grader, groups):
    book = gradebook(grader, groups)
    results = download(grader, DOWNLOAD, "--roster", book)
    assert marks(results) == {"4711": 1, "4712": 1, "4713": 0, "4714": 0, "4715": "absent"}
    assert uploaded(grader, book) == ["10", "10", "0", "0", "0"]


def test_the_group_column_may_come_only_with_the_export(grader):
    assert marks(download(grader, DOWNLOAD)) == {"4711": 1, "4713": 0}
    assert uploaded(grader, gradebook(grader)) == ["10", "", "0", "", ""]
    assert uploaded(grader, gradebook(grader, GROUPS)) == ["10", "10", "0", "0", ""]


@pytest.mark.parametrize("owner", ["group1", "annandbob"])
def test_without_it_no_member_is_exported_as_zero_until_it_is_added(grader, owner):
    files = {f"{owner}_4711_90210_m.py": RIGHT}
    book = gradebook(grader)
    results = download(grader, files, "--roster", book)
    assert 'Add a column "group"' in results.students["4712"]["reason"]
    assert uploaded(grader, book)[1:] == [""] * 4
    results = download(grader, files, "--roster", gradebook(grader, GROUPS))
    assert marks(results) == {**dict.fromkeys(PEOPLE, "absent"), "4711": 1, "4712": 1}


def test_members_may_each_have_the_groups_file(grader):
    files = {"albaann_4711_90210_m.py": RIGHT, "boschbob_4712_90210_m.py": RIGHT}
    assert marks(download(grader, files)) == {"4711": 1, "4712": 1}


@pytest.mark.parametrize("names, ids", [
    (["team_7_4713_90211_m.py", "team_8_LATE_4715_90212_m.py"], {"4713", "4715"}),
    (["team_7_4713_90211_m.py"], {"4713"}),
    (["lab_2031_4713_90211_m.py", "blau_4711_90210_m.py"], {"4711", "4713"}),
    (["collcy_13_90211_20310105_m.py", "albaann_11_90210_1_m.py", "bo_12_90212_m.py"],
     {"11", "12", "13"})])
def test_a_number_in_a_groups_name_or_a_files_is_no_users(grader, names, ids):
    assert set(marks(download(grader, dict.fromkeys(names, "")))) == ids


@pytest.mark.parametrize("number", ["", "17"])
def test_a_roster_with_empty_id_numbers_is_joined_by_email(grader, number):
    roster = write(grader.folder / "participants.csv", f"""\
        First name,Last name,ID number,Email address,Groups
        Núria,Puig,{number},npuig@example.org,
        Pau,Roca,,proca@example.org,
        """)
    results = download(grader, {"npuig/m.py": RIGHT}, "--roster", roster)
    assert marks(results) == {"npuig": 1, "proca@example.org": "absent"}
    assert results.students["npuig"]["name"] == "Núria Puig"


@pytest.mark.parametrize("on_roster, on_folder", [(".0", ""), ("", ".0"), (".0", ".0")])
def test_an_id_that_a_spreadsheet_wrote_with_decimals_is_the_same_id(grader, on_roster, on_folder):
    rows = [[f"{id}{on_roster}", name] for id, name in {1: "Ann", 2: "Bob", 10: "Cy"}.items()]
    roster = save(grader.folder / "class.csv", [["id", "name"], *rows])
    files = {f"1{on_folder}/m.py": RIGHT, f"10{on_folder}/m.py": WRONG}
    results = download(grader, files, "--roster", roster)
    assert marks_by_name(results) == {"Ann": 1, "Bob": "absent", "Cy": 0}
    book = save(grader.folder / "book.csv", [
        ["Student", "ID", "SIS User ID", "Section", "lab (55)"],
        ["Points Possible", "", "", "", 10],
        *([name, 4700 + at, id, "A", ""] for at, (id, name) in enumerate(rows))])
    grader.run("export", "results", "--to", "canvas", "--sheet", book, "-o", "up.csv")
    assert [row[-1] for row in rows_of(grader.folder / "up.csv")[2:]] == ["10", "", "0"]


@pytest.mark.parametrize("on_roster, folder, mark", [
    ("1.1", "11", "pending"), ("11", "1-1", "pending"), ("1.11", "11.1", "pending"),
    ("1.2", "1-2", 1), ("1.2", "1_2", 1), ("13", "#13", 1), ("14", "14.", 1),
    ("12.345.678", "12345678", 1), ("1234567-8", "12345678", 1)])
def test_a_short_number_that_is_split_elsewhere_may_be_anothers(grader, on_roster, folder, mark):
    roster = save(grader.folder / "class.csv", [["id", "name"], [on_roster, "Ann"], [7, "Bob"]])
    results = download(grader, {f"{folder}/m.py": RIGHT, "7/m.py": RIGHT}, "--roster", roster)
    assert marks_by_name(results)["Ann"] == mark


def test_the_start_of_a_number_is_not_taken_for_the_name_of_the_assignment(grader):
    rows = [["1.1", "Ann", 2], ["1.2", "Bob", 1], ["1.3", "Cy", 1]]
    roster = save(grader.folder / "class.csv", [["id", "name", "group"], *rows])
    files = {"1-1/m.py": RIGHT, "1-2/m.py": WRONG, "1-3/m.py": RIGHT}
    results = download(grader, files, "--roster", roster)
    assert marks_by_name(results) == {"Ann": 1, "Bob": 0, "Cy": 1}
