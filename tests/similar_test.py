"""`grader similar`, on invented classes in which the tests know who disguised whose code."""

import json
import random
import re

import pytest

from browser import Browser
from conftest import ROOT, write
from downloads import unpacked, zipped
from invented_programs import (SUFFIXES, average_precision, fully_disguised, invent, invent_class,
                               reordered, with_dead_code, written)

STYLES = random.Random(0)


def hand_in(folder, code, language="python"):
    return unpacked(folder, {f"{id}/m{SUFFIXES[language]}": text for id, text in code.items()})


def pairs_of(grader, *arguments):
    return json.loads(grader.run("similar", *arguments, "--json").stdout)["pairs"]


def scores_of(grader, *arguments):
    return {frozenset((p["a"], p["b"])): p["score"] for p in pairs_of(grader, *arguments)}


def flagged(printed):
    """The pairs that the terminal lists as standing out."""
    above = re.sub(r"(?s)For comparison.*?\n\n", "", printed)
    return {frozenset(pair) for pair in re.findall(r"(?m)^  \d\.\d\d  (\S+).* · (\S+)", above)}


@pytest.fixture(autouse=True)
def same_styles_in_any_order():
    STYLES.seed(0)


def program(seed, language="python", functions=3):
    """The same seed gives the same program, with other names and another layout each time."""
    return written(invent(random.Random(seed), functions), language, STYLES)


@pytest.mark.parametrize("language", SUFFIXES)
@pytest.mark.parametrize("disguise, least_score", [
    (lambda code, _: code, 0.9), (reordered, 0.7), (fully_disguised, 0.55)])
def test_disguised_work_ranks_first_and_alone_stands_out(grader, language, disguise, least_score):
    code, copies = invent_class(24, 6, language, 1, disguise)
    hand_in(grader.folder / "class", code, language)
    pairs = pairs_of(grader, "class")
    assert average_precision(pairs, copies) == 1
    assert pairs[len(copies) - 1]["score"] > least_score
    assert flagged(grader.run("similar", "class").stdout) == copies


@pytest.mark.parametrize("language", SUFFIXES)
def test_dead_statements_do_not_lower_a_score_even_if_both_add_them(grader, language):
    chance = random.Random(2)
    code = invent_class(12, 0, language, "others")[0]
    kinds = ["unused", "twin", "never", "loop", "idle"]
    for kind in kinds:
        original = invent(chance, 5)
        for id in kind + "1", kind + "2":
            code[id] = written(with_dead_code(original, chance, [kind]), language, chance)
    scores = scores_of(grader, hand_in(grader.folder / "class", code, language))
    for kind in kinds:
        assert scores[frozenset((kind + "1", kind + "2"))] > 0.9


@pytest.mark.parametrize("language", SUFFIXES)
def test_added_brackets_change_no_score(grader, language):
    code, copies = invent_class(8, 1, language, 12)
    before = scores_of(grader, hand_in(grader.folder / "class", code, language))
    id = min(*copies)
    code[id], count = re.subn(r"\w+ [-+] \d+\b", r"(\g<0>)", code[id])
    assert count > 2
    assert scores_of(grader, hand_in(grader.folder / "class", code, language)) == before


def test_two_submissions_are_shown_but_never_stand_out(grader):
    """They may both have starter code that nobody has named."""
    hand_in(grader.folder / "class", {"a": program(1), "b": program(1)})
    printed = grader.run("similar", "class").stdout
    assert "cannot tell from two" in printed and "a · b" in printed and not flagged(printed)
    assert "<mark" in (grader.folder / "similar.html").read_text().split("<tr><td>")[-1]


def test_the_json_has_five_pairs_for_each_and_is_the_same_for_any_job_count(grader):
    code = {**invent_class(30, 3, "python", 3)[0], "alone": "print('nothing in common')\n"}
    hand_in(grader.folder / "class", code)
    pairs = pairs_of(grader, "class", "-j", "1", "-o", "one.html")
    assert pairs == pairs_of(grader, "class", "-j", "7", "-o", "seven.html")
    assert (grader.folder / "one.html").read_bytes() == (grader.folder / "seven.html").read_bytes()
    assert {tuple(pair) for pair in pairs} == {("a", "b", "exercise", "score")}
    scores = [pair["score"] for pair in pairs]
    assert scores == sorted(scores, reverse=True) and 0 <= scores[-1] < scores[0] <= 1
    assert len({frozenset((pair["a"], pair["b"])) for pair in pairs}) == len(pairs)
    assert all(sum(id in (pair["a"], pair["b"]) for pair in pairs) >= 5 for id in code)
    assert not (grader.folder / "similar.html").exists()


def test_ignored_code_and_what_half_of_the_class_has_count_for_nothing(grader):
    code = invent_class(20, 0, "python", 4, functions=2)[0]
    ids = sorted(code)
    handout, common = program("handout", functions=6), program("common", functions=6)
    for id in ids[:2]:
        code[id] += handout
    for id in ids[10:]:
        code[id] += common
    hand_in(grader.folder / "class", code)
    write(grader.folder / "handout" / "lib.py", handout.encode())
    assert flagged(grader.run("similar", "class").stdout) == {frozenset(ids[:2])}
    assert pairs_of(grader, "class", "--ignore", "handout")[0]["score"] < 0.2
    # Neither a large earlier class nor one in another language makes the common code rare.
    hand_in(grader.folder / "earlier", invent_class(40, 0, "python", 5, functions=1)[0])
    hand_in(grader.folder / "class", {f"c{n}": program(f"c{n}", "c") for n in range(20)}, "c")
    assert pairs_of(grader, "class", "--ignore", "handout", "--against", "earlier")[0]["score"] < .2


def test_against_adds_earlier_classes_and_loose_files_but_not_their_own_pairs(grader):
    code = invent_class(8, 0, "python", 6)[0]
    hand_in(grader.folder / "class", {**code, "anna": program("old"), "biel": program("web")})
    hand_in(grader.folder / "2030", {"anna": program("old"), "x": program(0), "y": program(0)})
    write(grader.folder / "web" / "answer.py", program("web").encode())
    for web, name in ("web", "web/answer"), ("web/answer.py", "web/answer.py"):
        printed = grader.run("similar", "class", "--against", "2030", "--against", web).stdout
        assert flagged(printed) == {frozenset(("anna", "2030/anna")), frozenset(("biel", name))}


def test_three_with_the_same_code_are_a_cluster(grader):
    code = {**invent_class(12, 0, "python", 7)[0], **{id: program("trio") for id in "xyz"}}
    printed = grader.run("similar", hand_in(grader.folder / "class", code)).stdout
    assert re.search(r"A cluster of 3, .*: x, y, z\n", printed)


@pytest.mark.parametrize("name", [
    "Student {n}_{n}_assignsubmission_file_/m.py", "student_{n}_9{n}_m.py", "{n}.py",
    "wrapper/{n}/src/m.py"])
def test_downloads_and_loose_files_are_read(grader, name):
    code = {4700 + n: program(n % 7) for n in range(8)}
    write(grader.folder / "all.zip", zipped({name.format(n=n): text for n, text in code.items()}))
    assert flagged(grader.run("similar", "all.zip").stdout) == {frozenset(("4700", "4707"))}


def test_members_of_a_group_are_no_pair(grader):
    code = {**invent_class(6, 0, "python", 8)[0], "red": program(1), "eva": program(1),
            "pau": program(2), "pol": program(2)}
    hand_in(grader.folder / "class", code)
    write(grader.folder / "roster.csv", "id,group\nana,red\nbru,red\neva,\npau,blue\npol,blue\n")
    scores = scores_of(grader, "class", "--roster", "roster.csv")
    assert {pair for pair in scores if scores[pair] > 0.5} == {
        frozenset(("ana", "eva")), frozenset(("bru", "eva"))}
    assert not {frozenset(("ana", "bru")), frozenset(("pau", "pol"))} & set(scores)


def test_odd_files_neither_stop_nor_distort_the_rest(grader):
    code, copies = invent_class(10, 1, "cpp", 9)
    victim, copier = sorted(*copies)
    code[copier] = code[copier].replace(";", "", 1).replace("}", "", 1) + '"unclosed /* ('
    hand_in(grader.folder / "class", code, "cpp")
    unpacked(grader.folder / "class", {
        f"{victim}/table.h": "int t[] = {" + "1," * 200_000 + "};",
        "binary/m.cpp": b"\x7fELF" + bytes(range(256)),
        "noise/m.cpp": random.Random(0).randbytes(999),
        "deep/m.cpp": "int f()" + "{if(x)(" * 4000, "closers/m.cpp": "})];else " * 4000,
        "deep/m.py": "".join(" " * n + "if x:\n" for n in range(300)) + "): = ;;\n'",
        "damaged/m.zip": b"PK\3\4", "empty/m.cpp": "", "report/m.pdf": b"%PDF-"})
    done = grader.run("similar", "class")
    assert flagged(done.stdout) == copies
    for name in f"{victim}/table.h", "binary/m.cpp", "damaged/m.zip", "report":
        assert f"{name} is not compared" in done.stderr
        assert f"{name} is not compared" in (grader.folder / "similar.html").read_text()


def test_it_cannot_tell_on_a_short_exercise_even_if_two_answers_are_the_same(grader):
    loop = "s = 0\n    for x in v:\n        if x % 2 == 0:\n            s += x\n    return s"
    ways = [loop, loop.replace("x % 2 == 0", "not x % 2"), "return sum(x for x in v if x % 2 == 0)"]
    rare = "return 0 if not v else evens(v[1:]) + (v[0] if v[0] % 2 == 0 else 0)"
    code = {**{f"s{n}": ways[n % 3] for n in range(20)}, "anna": rare, "twin": rare}
    hand_in(grader.folder / "class",
            {id: f"def evens(v):\n    {way}\n" for id, way in code.items()})
    printed = grader.run("similar", "class").stdout
    assert "cannot tell" in printed
    assert "twin" not in printed + (grader.folder / "similar.html").read_text()
    assert "cannot tell" in grader.run("similar", "class", "--json").stderr


@pytest.mark.parametrize("name, finding", [
    ("paraules", "cannot tell"), ("lists", "cannot tell"), ("baralla", "No pair stands out"),
    ("examen", "No pair stands out")])
def test_nobody_stands_out_in_a_sample_class(grader, name, finding):
    printed = grader.run("similar", ROOT / "submissions" / name).stdout
    assert finding in printed and not flagged(printed)


@pytest.mark.parametrize("arguments, cause", [
    (["nowhere"], "nowhere: no such file"), (["notes"], "notes: no submissions"),
    (["class", "--ignore", "notes"], "notes: --ignore: there is no source file"),
    (["class", "--against", "class/"], "other work than the class's own"),
    (["class", "--student", "nobody"], 'nobody with the id "nobody"'),
    (["class", "-o", "notes/mine.html"], "mine.html: is in the way"),
    (["class", "-o", "notes"], "notes: is in the way"),
    (["class", "-o", "nowhere/page.html"], "cannot write the page here")])
def test_bad_input_is_named(grader, arguments, cause):
    hand_in(grader.folder / "class", {"a": program(1), "b": program(2)})
    mine = write(grader.folder / "notes" / "mine.html", "<p>mine</p>")
    assert cause in grader.run("similar", *arguments, code=2).stderr
    assert mine.read_text() == "<p>mine</p>"


HOSTILE = "# </pre><script>alert(1)</script> \x1b[31m\n"


@pytest.fixture(scope="module")
def graded(shared_grader):
    """Anna and Biel share code and a rare mistake, four others a common one, and two given code."""
    def answer(body):
        return f"def twice(n):\n    return {body}\n"

    def own(seed):
        return program(seed).removesuffix("main()\n")

    exam = shared_grader.assignment(">>> twice(4)\n8\n>>> twice(5)\n10\n")
    given = own("given") + own("more")
    write(exam / "given" / "tools.py", given.encode())
    code = {f"s{n}": own(n) + answer("n + 2" if n < 4 else "2 * n") for n in range(8)}
    code["s6"] += given
    code["s7"] += given
    code["anna"] = own("shared") + answer("n * n + 7001") + HOSTILE
    code["biel"] = own("shared") + answer("7001 + n * n") + "unused = 31337\n"
    code["s1"] = own(0) + answer("n + 2")
    shared_grader.grade(exam, {id: text.encode() for id, text in code.items()}, file="m.py")
    results = shared_grader.folder / "results"
    before = {file: file.read_bytes() for file in results.rglob("*") if file.is_file()}
    return results, before, shared_grader.run("similar", "results").stdout


def test_results_add_given_code_and_rare_wrong_answers(shared_grader, graded):
    printed = graded[2]
    assert flagged(printed) == {frozenset(("anna", "biel")), frozenset(("s0", "s1"))}
    assert "anna · biel  (Rare wrong answers in common: 2)\n" in printed and "s0 · s1\n" in printed
    assert "results/similar.html" in printed
    assert {pair["exercise"] for pair in pairs_of(shared_grader, "results")} == {"m"}


def test_no_mark_changes_and_nothing_reaches_a_student(graded):
    results, before, printed = graded
    for file, content in before.items():
        top = file.relative_to(results).parts[0]
        if top in ("pages", "students", "grades.csv", "results.json"):
            assert file.read_bytes() == content
    page = (results / "similar.html").read_text()
    assert not re.search("cop(y|ied)|plagiar|cheat", printed + page)


def test_one_students_page_leaves_the_classs_alone(shared_grader, graded):
    whole = (graded[0] / "similar.html").read_bytes()
    printed = shared_grader.run("similar", "results", "--student", "biel", "--lang", "ca").stdout
    assert "anna · biel" in printed and "s0 · s1" not in printed
    assert "Codi semblant" in (shared_grader.folder / "similar-biel.html").read_text()
    assert (graded[0] / "similar.html").read_bytes() == whole


def test_exercises_too_short_to_tell_are_also_compared_together(grader):
    names = "abcde"
    texts = [write(grader.folder / f"{name}.txt", f">>> from {name} import *\n>>> f{name}(1)\n1\n")
             for name in names]
    grader.run("import", *texts, "-o", "exam")

    def answers(seed):
        chance = random.Random(seed)
        return {f"{name}.py": f"def f{name}(n):\n    return n" + "".join(
            f" {chance.choice('+-*%')} {chance.randrange(1, 99)}" for _ in range(9)) + "\n"
            for name in names}

    grader.grade("exam", {f"s{n}": answers(n % 4) for n in range(5)})
    apart, together = grader.run("similar", "results").stdout.split("All exercises together")
    assert apart.count("cannot tell") == len(names) and not flagged(apart)
    assert flagged(together) == {frozenset(("s0", "s4"))}
    pairs = pairs_of(grader, "results", "-o", "page.html")
    assert {pair["exercise"] for pair in pairs} == set(names)


def test_reordered_functions_stand_beside_their_counterparts(grader):
    original = invent(random.Random(10))
    code = {**invent_class(6, 0, "c", 11)[0], "a": written(original, "c", STYLES),
            "b": written(original[::-1], "c", STYLES)}
    grader.run("similar", hand_in(grader.folder / "class", code, "c"), "--student", "a")
    pair = (grader.folder / "similar-a.html").read_text().split("<article")[1]
    rows = [row.split("</td><td>") for row in pair.split("<tr><td>")[1:]]
    assert sum("<mark" in left and "<mark" in right for left, right in rows) > 0.9 * len(rows) > 20
    numbers = [int(n) for _, right in rows for n in re.findall(r'data-line="(\d+)"', right)]
    assert numbers != sorted(numbers) == list(range(1, code["b"].count("\n") + 1))


def test_the_page_shows_one_pair_side_by_side_with_its_evidence(graded):
    with Browser() as browser:
        browser.open(graded[0] / "similar.html")
        rows = zip(browser.each(".out a", "e.hash"), browser.texts(".out"))
        link = next(href for href, row in rows if "anna" in row)
        browser.click(f"a[href='{link}']")
        shown = browser.evaluate("document.body.innerText")
        assert "7017" in shown and "2 of 10 submissions" in shown and "s0" not in shown.split()
        assert "</pre><script>alert(1)</script> \\x1b[31m" in shown
        assert browser.texts(f"{link} .code s") == ["unused = 31337"]
        left, right = (browser.each(f"{link} td:{side}-child [data-number]", "e.dataset.number")
                       for side in ("first", "last"))
        assert left and set(left) == set(right)
        assert not browser.problems and len(browser.requests) == 1
