"""What `check` prints for beginners' typical mistakes, in submissions/mistakes.

After changing a message, run this with UPDATE_GOLDEN=1, and read the difference as a student would.
"""

import json
import os
import re

import pytest
from conftest import ROOT, write

FOLDER = ROOT / "submissions" / "mistakes"
MISTAKES = sorted(str(path.relative_to(FOLDER)) for path in FOLDER.glob("*/*/*")
                  if path.suffix != ".txt")


def feedback(grader, mistake, *options):
    name, part, _ = mistake.split("/")
    assignment = ROOT / "testcases" / name
    parts = json.loads((assignment / "assignment.json").read_text())["parts"]
    exercise = next(each["exercise"] for each in parts if each["name"] == part)
    source = FOLDER / mistake
    file = write(grader.folder / (exercise + source.suffix), source.read_bytes())
    code = 0 if source.stem == "debug_print" else 1
    printed = grader.run("check", assignment, file.name, "--part", part, *options, code=code).stdout
    assert all(len(line) <= 80 or line.startswith(" " * 6) for line in printed.splitlines())
    return printed


@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_feedback_is_what_was_read_and_approved(grader, mistake):
    printed = re.sub(r"\d+\.\d\d s\b", "0.00 s", feedback(grader, mistake))
    golden = FOLDER / f"{mistake}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(printed)
    assert printed == golden.read_text()
