"""No hidden check, and nothing of the reference, gets into a pack. Every secret here has 777."""

import json
import random
import shutil

import pytest
from conftest import write

SOLUTION = """
    def total(xs): return sum(xs)  # 777
    def grow(xs): xs.append(1); return len(xs)
    def make(n): return [n * 111]
    def size(name): return len(open(name).read())
    """


def imported(grader, text, *options, name="text.md", reference=True):
    write(grader.folder / "solution777/m.py", SOLUTION)
    options += ("--reference", "solution777") if reference else ()
    grader.run("import", write(grader.folder / name, text), "--module", "m", "-o", "a", *options)


def packed(grader, *options, solution="solution777/m.py"):
    """Packs, and shows that the pack has no secret, and that the solution passes its checks."""
    said = grader.run("pack", "a", "-o", "pack", *options).stderr
    pack = grader.folder / "pack"
    for file in pack.rglob("*"):
        assert "777" not in str(file.relative_to(pack))
        if file.is_file() and file.name != "pack.json":
            text = file.read_text()
            assert "777" not in (text.partition("\n")[2] if "(starter " in text else text), file
    report = json.loads(grader.run("check", pack, solution, "--json").stdout)
    return pack, [check for part in report["parts"] for check in part["checks"]], said


def test_hidden_examples_go_with_their_set_up(grader):
    imported(grader, """
        # Sums

        ```pycon
        >>> import random
        >>> xs = [777, 1]
        >>> random.seed(777)
        >>> random.shuffle(xs)
        >>> total(xs)  # grader: hidden
        778
        ```

        Add them up.

        ```pycon
        >>> xs = [1, 2]
        >>> ys = xs + [777]
        >>> sum_ = total(xs) + 777
        >>> sum_  # grader: hidden
        780
        >>> # A long one: 777
        >>> total(ys)  # grader: hidden
        780
        >>> total(xs)
        3
        >>> total([777,
        ...        0])  # grader: hidden
        777
        ```
        """)
    settings = json.loads((grader.folder / "a/assignment.json").read_text())
    settings["parts"][0]["generate"] = {"seed": 777}
    write(grader.folder / "a/assignment.json", json.dumps(settings))
    pack, checks, said = packed(grader)
    lines = (pack / "text.md").read_text().split("\n")
    assert [lines[check["line"] - 1] for check in checks] == [">>> total(xs)"]
    assert "Add them up." in lines and lines.count("```pycon") == lines.count("```")
    assert "read text.md before you hand it out" in said


def test_only_what_lies_between_inici_and_fi_is_shown(grader):
    imported(grader, """
        Mind the case of 777.
        >>> unused = 777
        >>> xs = [1, 2]

        ---- inici
        Add them up.
        >>> total(xs)
        3

        ---- fi
        >>> total([777])
        777
        """)
    pack, checks, _ = packed(grader)
    assert len(checks) == 1 and "Add them up." in (pack / "text.md").read_text()


def test_what_python_alone_needs_is_kept(grader):
    imported(grader, """
        >>> def double(n):
        ...     return [n, n]
        >>> base = 2
        >>> other = 777
        >>> total(double(base))
        4
        >>> total(double(other))  # grader: hidden
        1554
        """)
    assert len(packed(grader)[1]) == 1


def test_the_references_answers_go_only_where_a_public_check_needs_them(grader):
    imported(grader, """
        >>> big = make(7)
        >>> len(big)
        1
        >>> total(big) > 0  # grader: hidden
        True
        >>> total([1])
        1
        >>> total(make(2))
        222
        """)
    assert "777" in (grader.folder / "a/text.json").read_text()
    write(grader.folder / "m.py", "total = sum\ndef make(n): return [0]")
    assert len(packed(grader, solution="m.py")[1]) == 3


@pytest.mark.parametrize("reference", [True, False])
def test_a_public_check_that_needs_a_hidden_one_is_refused(grader, reference):
    imported(grader, """\
        >>> xs = [5]
        >>> grow(xs)  # grader: hidden
        2
        >>> xs
        [5, 1]
        """, reference=reference)
    said = grader.run("pack", "a", "-o", "pack", code=2).stderr
    assert "text.md:4: this public example depends on the hidden one at line 2" in said
    assert not (grader.folder / "pack").exists()


@pytest.mark.parametrize("code, told, public", [
    ("def make(n): raise ValueError(n)", "needs a hidden step, which failed", "ValueError: 1"),
    ("def make(n): return [n]", "ran after hidden steps", "[1]"),
])
def test_check_shows_no_hidden_step_that_a_public_check_needs(grader, code, told, public):
    imported(grader, """\
        >>> make(0) + [777]  # grader: hidden
        [0, 777]
        >>> make(1)
        [111]
        >>> xs = make(777)  # grader: hidden
        >>> xs[0] % 1000
        247
        """, reference=False)
    write(grader.folder / "m.py", code)
    for options in [], ["--json"]:
        shown = grader.run("check", "a", "m.py", *options, code=1).stdout
        assert "777" not in shown and told in shown and public in shown
    assert "777" not in grader.run("check", "a", "m.py", "--to", "junit", code=1).stdout
    assert "777" in grader.run("check", "a", "m.py", "--hidden", code=1).stdout


@pytest.mark.parametrize("seed", range(4))
def test_any_mix_of_public_and_hidden_examples(grader, seed):
    chance, values, lines, shown = random.Random(seed), {}, [], 0
    for _ in range(40):
        name = chance.choice("abc")
        if name not in values or chance.random() < 0.4:
            values[name] = chance.choice([777, 1, 2])
            lines.append(f">>> {name} = [{values[name]}]")
        hidden = values[name] == 777 or chance.random() < 0.3
        lines += [f">>> total({name})" + "  # grader: hidden" * hidden, str(values[name])]
        shown += not hidden
    imported(grader, "\n".join(lines), reference=seed % 2)
    assert len(packed(grader)[1]) == shown


@pytest.mark.parametrize("edit", [
    ">>> total([777])  # grader: hidden\n777\n\n{}", "{}  # grader: hidden\n3"])
def test_a_text_with_examples_hidden_since_the_import_is_refused(grader, edit):
    imported(grader, ">>> total([3])\n3\n")
    write(grader.folder / "text.md", edit.format(">>> total([3])"))
    assert "import it again" in grader.run("pack", "a", "-o", "pack", code=2).stderr


def test_docstrings_come_without_the_code_around_them(grader):
    imported(grader, '''
        """Marking notes: 777."""
        NOTE = '"""'  # A quote's 777


        def total(xs):
            """Adds them up.

            >>> total([1, 2])
            3
            >>> total([777])  # grader: hidden
            777
            """
            return sum(xs) + 777 * 0
        ''', name="m.py")
    pack, checks, _ = packed(grader)
    assert len(checks) == 1 and "Adds them up." in (pack / "examples-m.py.txt").read_text()


def test_given_files_that_are_secrets_stay_behind(grader):
    given = grader.folder / "a/given"
    write(given / "short.txt", "ab")
    write(given / "data/long.txt", "777")
    write(given / "notes.txt~", "777")
    write(given / "answer.py", SOLUTION)
    hidden = write(given / "more.txt", ">>> size('data/long.txt')\n3\n>>> total([777])\n777\n")
    imported(grader, ">>> size('short.txt')\n2\n", "--hidden", hidden)
    pack, _, said = packed(grader)
    assert [file.name for file in (pack / "given").iterdir()] == ["short.txt"]
    assert "long.txt: left out, since only hidden checks name it" in said
    grader.run("pack", "a", "-o", "pack", "--with", given / "data/long.txt")
    assert (pack / "data/long.txt").exists()
    for secret in hidden, "solution777/m.py", "a/more.json":
        said = grader.run("pack", "a", "-o", "b", "--with", secret, code=2).stderr
        assert "cannot be added" in said


def test_a_reference_left_in_the_pack_is_noticed(grader):
    imported(grader, ">>> total([3])\n3\n")
    shutil.copy(grader.folder / "solution777/m.py", packed(grader)[0])
    assert "this is the reference" in grader.run("pack", "a", "-o", "pack", code=2).stderr


@pytest.fixture
def echo(grader):
    for name, text in {"1": "5\n", "secret/big777": "777\n"}.items():
        write(grader.folder / f"echo/{name}.in", text)
        write(grader.folder / f"echo/{name}.ans", text)
    write(grader.folder / "solution777/echo.py", "print(input())  # 777")
    grader.run("import", "echo", "--reference", "solution777", "-o", "a")


@pytest.mark.parametrize("language", ["cpp", "c", "python"])
def test_a_whole_program_comes_with_its_samples_alone(grader, echo, language):
    pack, checks, _ = packed(grader, "--language", language, solution="solution777/echo.py")
    assert len(checks) == 1
    assert "echo is not written yet" in grader.run("check", cwd=pack, code=1).stdout


def test_a_validator_is_packed_only_on_request(grader, echo):
    write(grader.folder / "a/judge.py", "raise SystemExit(42)  # 777")
    settings = json.loads((grader.folder / "a/assignment.json").read_text())
    settings["exercises"][0]["program"].update(validator="judge.py", options=["777"])
    write(grader.folder / "a/assignment.json", json.dumps(settings))
    pack, checks, said = packed(grader, solution="solution777/echo.py")
    assert not checks and "--with-validators" in said and list(pack.rglob("1.in"))
    grader.run("pack", "a", "-o", pack, "--with-validators")
    write(pack / "echo.py", "print('anything')")
    assert "1 of 1" in grader.run("check", cwd=pack).stdout
