"""What the tests of whole programs share."""

import json

from conftest import write


def trials(folder, cases, answer=".out"):
    """`cases` maps each name to an input and its answer."""
    for name, texts in cases.items():
        for suffix, text in zip((".in", answer), texts):
            write(folder / (name + suffix), text if isinstance(text, bytes) else text.encode())
    return folder


def read(assignment, file="assignment.json"):
    return json.loads((assignment / file).read_text())


def edit(assignment, program=None, **settings):
    """Adds to the first exercise's `program`, and to assignment.json."""
    content = read(assignment)
    content["exercises"][0]["program"].update(program or {})
    write(assignment / "assignment.json", json.dumps({**content, **settings}, indent=2))


def verdicts(results):
    """Each student's, in their first part."""
    return {name: student["parts"][0]["verdict"] for name, student in results.students.items()}
