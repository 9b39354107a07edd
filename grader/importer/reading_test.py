from pathlib import Path

import pytest

from .conftest import Teacher

CLEAN = ">>> for word in words('pingüí €'):\n...     print(word)\npingüí\n€\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace(" ", "\xa0").encode(),
        CLEAN.replace("...     ", "... ").encode(),
    ],
    ids=["bom", "utf-16", "unmarked", "windows", "crlf", "no-break", "indentation lost"],
)
def test_a_text_reads_the_same_however_it_was_saved(teacher: Teacher, data: bytes) -> None:
    expected = teacher.imports(CLEAN)
    Path("t.txt").write_bytes(data)
    assert teacher.run("t.txt") == 0
    assert teacher.steps("t") == expected


@pytest.mark.parametrize("opening, closing", [("```pycon", "```"), ("~~~", "~~~")])
def test_a_closing_fence_is_not_output(teacher: Teacher, opening: str, closing: str) -> None:
    block = f"{opening}\n>>> f(1)\n2\n{closing}\nMore words.\n"
    steps = teacher.imports("Title\n~~~~~\n\n" + block * 2)
    assert [(step["line"], step["want"]) for step in steps] == [(5, "2\n"), (10, "2\n")]


def test_tildes_that_close_nothing_are_output(teacher: Teacher) -> None:
    assert teacher.imports(">>> wave(3)\n~~~")[0]["want"] == "~~~\n"


def test_examples_may_be_indented_unevenly(teacher: Teacher) -> None:
    assert len(teacher.imports("    >>> x = 1\n\n>>> f(x)\n2\n\n  >>> f(2)\n  3")) == 3


def test_options_and_exceptions(teacher: Teacher) -> None:
    raising, skipped = teacher.imports(
        """
        >>> f(-1)  # doctest: +ELLIPSIS, +SHOUT
        Traceback (most recent call last):
          ...
        ValueError: negative
        >>> this is not Python  # doctest: +SKIP
        3
        """
    )
    assert (raising["raises"], raising["options"]) == ("ValueError: negative", ["ELLIPSIS"])
    assert raising["check"] and "want" not in raising
    assert skipped["code"] == [] and "check" not in skipped
    assert 't.txt:1: warning: ignored the unknown directive "doctest: +SHOUT"' in teacher.errors


@pytest.mark.parametrize("written, want, options", [
    ("2 ", "2 ", ["NORMALIZE_WHITESPACE"]),
    ("'a  b' ", "'a  b'", None),
    ("a\tb", "a       b", ["NORMALIZE_WHITESPACE"]),
    ("<m.C object at 0x7f3a5c2e1d90>", "<m.C object at 0x...>", ["ELLIPSIS"]),
    ("a b ", "a b ", None),
])
def test_an_output_that_nothing_could_match_is_mended(
    teacher: Teacher, written: str, want: str, options: list[str] | None
) -> None:
    [step] = teacher.imports(f">>> f(1) \n{written}\n")
    assert (step["source"], step["want"], step.get("options")) == ("f(1)", want + "\n", options)


@pytest.mark.parametrize(
    "comment, hint",
    [
        ("hint=Don't sort, count: see #3", "Don't sort, count: see #3"),
        ('weight=2, hint="Count them." # doctest: +ELLIPSIS', "Count them."),
        ("hint=Count\n... # them,\n... # twice.\n... # grader: hidden", "Count them, twice."),
    ],
)
def test_a_hint_is_the_rest_of_its_comment(teacher: Teacher, comment: str, hint: str) -> None:
    [step] = teacher.imports(f">>> f(1) # grader: {comment}\n2")
    assert step["hint"] == hint and teacher.errors == ""
    assert ("weight" in step, "options" in step) == ("weight" in comment, "doctest" in comment)


def test_a_misspelt_key_is_a_warning_with_the_right_one(teacher: Teacher) -> None:
    teacher.imports("Words.\n\n>>> f(1) # grader: wieght=2\n2")
    assert teacher.errors.startswith("t.txt:3: warning: ignored the unknown directive")
    assert 'did you mean "weight"?' in teacher.errors


def test_a_warning_for_line_after_line_is_given_once(teacher: Teacher) -> None:
    teacher.imports(">>> f(1) # doctest: +REPR\n2\n" * 50)
    assert teacher.errors == (
        't.txt:1: warning: ignored the unknown directive "doctest: +REPR" '
        "(also at lines 3, 5, 7, 9, 11 and 44 more)\n"
    )


def test_a_file_with_no_examples_does_not_stop_the_others(teacher: Teacher) -> None:
    teacher.imports(">>> f(1)\n2", teacher.write("notes.md", "Nothing yet."))
    assert teacher.errors.startswith("notes.md:1: warning: no examples")


def test_a_comment_in_a_string_is_no_directive(teacher: Teacher) -> None:
    assert "hidden" not in teacher.imports(">>> f('# grader: hidden')\n1")[0]


@pytest.mark.parametrize(
    "text, message",
    [
        ("No examples.", "t.txt:1: no examples"),
        ("Words.\n\n>>>f(1)\n2", "t.txt:3: the example lacks blank after >>>"),
        ("  >>> f(1)\n2", "t.txt:2: the example has inconsistent leading whitespace"),
        (">>> f(1,\n... 2 3)\n", "t.txt:2: the example is not valid Python"),
        (">>> " + "-" * 99_999 + "1", "t.txt:1: Python cannot read the example"),
        (">>> break", "t.txt:1: the example is not valid Python"),
        (">>> f(1) # grader: weight=0\n2", "t.txt:1: a weight is a number above 0"),
        (">>> # grader: hidden\n>>> f(1)\n2", "t.txt:1: this comment must follow"),
        (">>> f(1)\n2\n---- fi", 't.txt:3: "---- fi" has no "---- inici"'),
        ("PK\x03\x04\0\0 and more of an archive", "t.txt: not a text file"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_texts_are_located(teacher: Teacher, text: str, message: str) -> None:
    assert teacher.fails(text, "--module", "m").startswith(message)
