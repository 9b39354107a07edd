"""Reports for CI systems and Gradescope, from `export` and from `check`, and --fail-under."""

import json
import os
import re
import resource
import subprocess
from xml.etree import ElementTree

import pytest
import yaml
from ci_systems import Rendered, junit_cases, obeyed, scores_in
from conftest import BINARY, ROOT, write

EXAMPLES = """
    >>> twice(2)
    4
    >>> name(1)
    'one'
    >>> twice(70707)  # grader: hidden
    141414
"""
SECRETS = re.compile("70707|141414")
NAME = "def name(n):\n    return 'one'\n"
RIGHT = NAME + "def twice(n):\n    return 2 * n\n"
# It passes the public check of twice, and tries to tell what the hidden one was.
SPY = NAME + """
import sys
def twice(n):
    if n != 2:
        print(n, file=sys.stderr)
        raise ValueError(n)
    return 4
"""
NOISE = ("\0\x1b[31m\ufffe ]]> </failure> &amp;\n::error::forged\n  ::stop-commands::x\r"
         "::add-mask::1\n##[warning]forged %0A\n````\n<img src=x> [a](http://x.invalid) @all\n")
NOISY = f"def twice(n):\n    return 2 * n\ndef name(n):\n    print({NOISE!r})\n"
ODD_ID = "<b>a\\|b`[x](y) ##[error]::,%0A"
FORMATS = ["junit", "github", "gradescope"]


@pytest.fixture(scope="module")
def course(shared_grader):
    shared_grader.env = {key: value for key, value in shared_grader.env.items()
                         if not key.startswith("GITHUB_")}
    exam = shared_grader.assignment(EXAMPLES, name="exam")
    students = {"right": RIGHT, "spy": SPY, "noisy": NOISY, ODD_ID: RIGHT, "absent": {},
                "broken": {"m.cpp": "int twice(int n) {\n  return 2 * m;\n}\n"},
                "unsure": {"a/m.py": RIGHT, "b/m.py": SPY}}
    shared_grader.grade(exam, students, "--hidden-in-pages", "show", file="m.py")
    return shared_grader


def written(course, folder, *command, code=0):
    """What the command prints, and the file that it writes."""
    file = folder / "report"
    done = course.run(*command, "-o", file, code=code)
    return done.stdout + done.stderr, file.read_text()


def exported(course, folder, to, *options, code=0):
    return written(course, folder, "export", "results", "--to", to, *options, code=code)


def checked(course, folder, to, student, *options, code=1):
    return written(course, folder, "check", "assignment", f"class/{student}", "--to", to, *options,
                   code=code)


def test_junit_fails_only_what_the_student_got_wrong(course, tmp_path):
    printed, report = exported(course, tmp_path, "junit")
    cases = junit_cases(report)
    assert {student: (cases[f"exam.{student}", "twice"], cases[f"exam.{student}", "name"])
            for student in ("right", "spy", "noisy", "absent", "unsure", ODD_ID)} == {
        "right": ("passed", "passed"), "spy": ("failure", "passed"), "noisy": ("passed", "failure"),
        "absent": ("skipped", "skipped"), "unsure": ("skipped", "skipped"),
        ODD_ID: ("passed", "passed")}
    scores = {suite.get("name"): [it.get("value") for it in suite.iterfind("*/*[@name='score']")]
              for suite in ElementTree.fromstring(report)}
    assert (scores["spy"], scores["unsure"], scores["absent"]) == (["1.5"], [], [])
    assert "unsure: pending" in printed


@pytest.mark.parametrize("to", FORMATS)
def test_check_and_export_tell_the_same_and_no_hidden_check(course, tmp_path, to):
    assert SECRETS.search(course.run("explain", "results", "spy").stdout)
    from_check = checked(course, tmp_path, to, "spy", "--hidden")
    from_export = exported(course, tmp_path, to, "--student", "spy")
    assert from_check[1] == from_export[1] and "0 of 1 hidden check" in from_check[1]
    assert not SECRETS.search("".join(from_check + from_export))


def test_no_report_has_the_counterexample(grader):
    solution = write(grader.folder / "solution" / "m.py", "def total(xs):\n    return sum(xs)\n")
    exam = grader.assignment(">>> total([1, 2])\n3\n", "--reference", solution.parent)
    grader.run("generate", exam)
    grader.grade(exam, {"a": "def total(xs):\n    return 3 if xs == [1, 2] else 70707\n"},
                 "--hidden-in-pages", "show", file="m.py")
    assert re.search("(?is)smallest.*70707", grader.run("explain", "results", "a").stdout)
    for to in FORMATS:
        seen = "".join(exported(grader, grader.folder / to, to))
        assert "hidden checks" in seen and not re.search(r"70707|total\(", seen)


def test_an_answer_that_could_repeat_a_hidden_value_is_withheld(grader):
    exam = grader.assignment(">>> twice(70707)  # grader: hidden\n141414\n>>> twice(2)\n4\n")
    work = write(grader.folder / "m.py", "def twice(n, log=[]):\n    log += [n]\n    return log\n")
    assert SECRETS.search(grader.run("check", exam, work, "--hidden", code=1).stdout)
    report = grader.run("check", exam, work, "--hidden", "--to", "junit", code=1).stdout
    assert "twice(2)" in report and not SECRETS.search(report)


def test_an_import_that_fails_in_a_hidden_check_is_not_quoted(grader):
    exam = grader.assignment(">>> twice(2)\n4\n>>> twice(70707)  # grader: hidden\n141414\n")
    write(grader.folder / "work" / "spy.py", "import m\nraise ValueError(m.seen)\n")
    write(grader.folder / "work" / "m.py", """
        def twice(n):
            global seen
            seen = n
            if n > 2:
                import spy
            return 2 * n
    """)
    assert "ValueError: 70707" in grader.run("check", exam, "work", "--hidden", code=1).stdout
    report = grader.run("check", exam, "work", "--hidden", "--to", "junit", code=1).stdout
    assert "0 of 1 hidden" in report and not SECRETS.search(report)


def test_gradescope_keeps_back_a_rule_that_only_a_hidden_check_breaks(grader):
    exam = grader.assignment(">>> size([1])\n1\n>>> size([2, 1])  # grader: hidden\n2\n",
                             parts={"size": {"rules": [{"rule": "keeps_arguments"}]}})
    work = write(grader.folder / "m.py", "def size(xs):\n    xs.sort()\n    return len(xs)\n")
    early, late = json.loads(
        grader.run("check", exam, work, "--to", "gradescope", code=1).stdout)["tests"]
    assert (early["visibility"], early["status"]) == ("visible", "passed")
    assert late["score"] == 0 and "one of the tests" in " ".join(late["output"].split())


def test_a_pack_gives_gradescope_no_score(grader):
    exam = grader.assignment(">>> twice(2)\n4\n>>> twice(3)  # grader: hidden\n6\n")
    grader.run("pack", exam, "-o", "pack")
    work = write(grader.folder / "m.py", "def twice(n):\n    return 4\n")
    report = grader.run("check", "pack", work, "--to", "gradescope").stdout
    assert "Only the public checks ran" in report and "score" not in report


@pytest.mark.parametrize("to", ["junit", "github"])
def test_public_checks_alone_give_no_points(course, tmp_path, to):
    printed, report = checked(course, tmp_path, to, "spy", code=0)
    assert "Only the public checks ran" in printed and "Only the public checks ran" in report
    assert " / " not in printed + report and "score" not in report


def test_what_a_student_prints_is_text_in_xml(course):
    report = course.run("check", "assignment", "class/noisy", "--to", "junit", code=1).stdout
    (failure,) = ElementTree.fromstring(report).iter("failure")
    assert r"\x00\x1b[31m\ufffe ]]> </failure> &amp;" in failure.text
    assert ">>> name(1)" in failure.text and failure.get("type") == "wrong_answer"


def test_what_a_student_prints_is_text_on_github(course, tmp_path):
    log, _ = checked(course, tmp_path, "github", "noisy")
    ((command, properties, message),) = obeyed(log)
    assert (command, properties) == ("error", {"file": "class/noisy/m.py", "title": "name"})
    summary = Rendered(tmp_path / "report")
    for text in (log, message, summary.text):
        assert "::error::forged\n" in text and "##[warning]forged %0A\n" in text
    assert not summary.tags & {"img", "a"} and "<img src=x>" in summary.text


def test_a_class_on_github_is_a_table_in_which_names_are_text(course, tmp_path):
    log, _ = exported(course, tmp_path, "github")
    assert obeyed(log) == [("warning", {"title": "pending"}, "unsure")]
    summary = Rendered(tmp_path / "report")
    totals = {row[0]: row[1] for row in summary.rows}
    assert totals[ODD_ID.replace("|", r"\x7c")] == "2 / 2" and not summary.tags & {"a", "b"}
    assert (totals["spy"], totals["unsure"], totals["absent"]) == ("1.5 / 2", "pending", "absent")


def test_an_annotation_points_at_the_line_and_the_summary_is_added_to(course, tmp_path):
    summary = write(tmp_path / "summary", "Earlier words")
    log = course.run("check", "../../assignment", "m.cpp", "--to", "github", code=1,
                     cwd=course.folder / "class" / "broken",
                     env={"GITHUB_STEP_SUMMARY": summary, "GITHUB_WORKSPACE": course.folder}).stdout
    assert obeyed(log)[0][1] == {"file": "class/broken/m.cpp", "line": "2", "title": "twice"}
    assert summary.read_text().startswith("Earlier words\n") and len(Rendered(summary).rows) == 3


def test_annotations_past_githubs_limit_are_counted(grader):
    exam = grader.assignment("".join(f">>> f{i}()\n1\n" for i in range(13)))
    log = grader.run("check", exam, write(grader.folder / "m.py", "x = 1\n"), "--to", "github",
                     code=1, env={"GITHUB_STEP_SUMMARY": ""}).stdout
    assert len(obeyed(log)) == 10 and "4 more" in obeyed(log)[-1][2]


def test_gradescope_shows_only_the_public_checks_until_marks_are_published(course, tmp_path):
    results = json.loads(checked(course, tmp_path, "gradescope", "spy")[1])
    assert results["score"] == 1.5
    assert [(test["name"], test.get("score"), test["status"], test["visibility"])
            for test in results["tests"]] == [
        ("twice: public checks", None, "passed", "visible"),
        ("twice", 0.5, "failed", "after_published"), ("name", 1, "passed", "visible")]
    assert {results[key] for key in results if key.endswith("_format")} == {"text"}
    _, report = checked(course, tmp_path, "gradescope", "spy", "--visibility", "visible")
    assert {test["visibility"] for test in json.loads(report)["tests"]} == {"visible"}


def test_gradescope_gets_a_file_for_each_student_and_no_score_for_no_mark(course, tmp_path):
    def scores(*options):
        course.run("export", "results", "--to", "gradescope", "-o", tmp_path, *options)
        return {file.stem: scores_in(json.loads(file.read_text())) for file in tmp_path.iterdir()}

    found = scores()
    assert len(found) == 7
    assert (found["spy"], found["unsure"], found["absent"]) == ([1.5, 0.5, 1], [], [])
    assert scores("--absent-as-zero") == {**found, "absent": [0]}


def test_a_student_whose_files_are_in_doubt_is_told_at_once_and_gets_no_score(course, tmp_path):
    results = json.loads(checked(course, tmp_path, "gradescope", "unsure")[1])
    assert scores_in(results) == [] and not any("status" in test for test in results["tests"])
    first = results["tests"][0]
    assert first["visibility"] == "visible" and "Different files" in first["output"]
    assert "0 of" not in json.dumps(results)


def test_a_part_that_is_marked_by_hand_is_left_to_the_teacher(grader):
    exam = grader.assignment(EXAMPLES, parts={"name": {"manual": True, "points": 2}})
    grader.grade(exam, {"spy": SPY}, file="m.py")
    assert scores_in(json.loads(exported(grader, grader.folder, "gradescope")[1])) == [0.5, 0.5]
    exported(grader, grader.folder, "gradescope", "--fail-under", "2.5")
    exported(grader, grader.folder, "gradescope", "--fail-under", "2.51", code=1)

    grader.run("override", "results", "spy", "name", "1.25", "--reason", "Nearly")
    results = json.loads(exported(grader, grader.folder, "gradescope")[1])
    assert scores_in(results) == [1.75, 0.5, 1.25] and "Nearly" in results["tests"][-1]["output"]


@pytest.mark.parametrize("to", FORMATS)
def test_a_fault_is_no_zero_and_replaces_the_last_report(course, tmp_path, to):
    checked(course, tmp_path, to, "right", code=0)
    done = subprocess.run(
        [BINARY, "check", "assignment", "class/broken", "--to", to, "-o", tmp_path / "report",
         "--fail-under", "1"], cwd=course.folder, env={**course.env, "PATH": os.devnull},
        capture_output=True, encoding="utf-8")
    report = (tmp_path / "report").read_text()
    assert done.returncode == 3 and "the grader had a fault" in report
    if to == "junit":
        assert set(junit_cases(report).values()) == {"error"}
    elif to == "github":
        assert [properties for _, properties, _ in obeyed(done.stdout)] == [{"title": "not graded"}]
    else:
        assert scores_in(json.loads(report)) == []


def test_a_threshold_is_not_met_by_a_student_who_was_not_graded(grader):
    exam = grader.assignment(EXAMPLES)
    grader.run("check", exam, write(grader.folder / "m.cpp", "//\n"), code=1)  # For the self-test.
    write(grader.folder / "class" / "a" / "m.cpp", "int twice(int n) { return n; }  // starved\n")
    subprocess.run(
        [BINARY, "grade", exam, "class", "-o", "results", "-j", "1"], cwd=grader.folder,
        env=grader.env,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200 << 20,) * 2))
    printed, report = exported(grader, grader.folder, "junit", "--fail-under", "50%", code=3)
    assert set(junit_cases(report).values()) == {"error"} and "Under" not in printed


@pytest.mark.parametrize("mark, code", [
    ("1.5", 0), ("1,5", 0), ("1.51", 1), ("75%", 0), ("75 %", 0), ("75.01%", 1), ("0", 0),
    ("80", 2), ("101%", 2), ("-1", 2), ("%", 2), ("most", 2)])
def test_a_threshold_takes_the_place_of_every_check_passing(course, mark, code):
    done = course.run("check", "assignment", "class/spy", "--hidden", f"--fail-under={mark}",
                      code=code)
    assert ["", "Under the threshold", "--fail-under: "][code] in done.stderr
    assert bool(done.stdout) == (code != 2)


def test_a_threshold_names_those_under_it_and_not_the_pending(course, tmp_path):
    printed, _ = exported(course, tmp_path, "junit", "--fail-under", "75%", code=1)
    assert re.findall("Under .*: (.*)", printed) == ["absent", "broken", "noisy"]


@pytest.mark.parametrize("command, complaint", [
    ("check assignment class/spy --to moodle", "choose gradescope, junit, github"),
    ("check assignment class/spy -o x", "need --to"),
    ("check assignment class/spy --to junit --json", "both go to standard output"),
    ("check assignment class/spy --to gradescope --json -o x", "add --hidden"),
    ("check assignment class/spy --to junit --watch", "--watch never ends"),
    ("check assignment class/spy --to junit -o class/spy/m.py", "not an earlier export"),
    ("check assignment class/spy --to gradescope --visibility soon", "is not one of"),
    ("export results --to junit --visibility visible -o x", "does not apply"),
    ("export results --to junit --student nemo -o x", "nemo"),
    ("export results --to gradescope -o x.json", "--student")])
def test_options_that_do_not_fit_are_refused(course, command, complaint):
    assert complaint in course.run(*command.split(), code=2).stderr
    assert not list(course.folder.glob("x*")) and "ValueError" in (
        course.folder / "class/spy/m.py").read_text()


def documented_commands():
    """Those of the examples that run the grader."""
    text = (ROOT / "docs" / "ci.md").read_text()
    github, gitlab = map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", text, re.DOTALL))
    steps = [step.get("run", "") for step in github["jobs"]["check"]["steps"]]
    return [step for step in steps + gitlab["check"]["script"] if step.startswith("grader")]


def test_the_documented_jobs_fail_on_a_starter_and_pass_on_a_solution(course, tmp_path):
    repository = tmp_path / "repository"
    course.run("pack", "assignment", "-o", repository, "--language", "python")
    env = {**course.env, "PATH": f"{BINARY.parent}:{os.environ['PATH']}",
           "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}

    def exit_codes():
        return [subprocess.run(["sh", "-c", command], cwd=repository, env=env).returncode
                for command in documented_commands()]

    assert exit_codes() == [1, 1]
    write(repository / "m.py", RIGHT)
    assert exit_codes() == [0, 0]
    assert set(junit_cases((repository / "report.xml").read_text()).values()) == {"passed"}
    assert "✓" in (tmp_path / "summary").read_text()
