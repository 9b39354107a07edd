"""What the Python scripts share: running `grader grade` and reading its marks."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


def need_grader() -> str:
    """$GRADER, or else the program, freshly built."""
    if given := os.environ.get("GRADER"):
        return given
    if code := subprocess.run([ROOT / "scripts/build"]).returncode:
        sys.exit(code)
    return str(ROOT / "build/bin/grader")


def start_grading(
    grader: str, assignment: str, submissions: Path, results: Path, cache: Path, jobs: int
) -> subprocess.Popen[bytes]:
    command = [grader, "grade", ROOT / "testcases" / assignment, submissions, "-o", results]
    command += ["--cache", cache, "--jobs", jobs]
    return subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)


def finish_grading(process: subprocess.Popen[bytes], results: Path) -> list[dict[str, Any]]:
    """The students of results.json."""
    if code := process.wait():
        sys.exit(f"grader grade exited with {code}")
    return list(json.loads((results / "results.json").read_bytes())["students"])


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)
