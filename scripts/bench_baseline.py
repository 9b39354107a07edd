"""Grading without the grader, for scripts/bench: plain g++ with a main, or doctest."""

import json
import subprocess
import textwrap
from pathlib import Path

from bench_class import File

PYTHON = "/usr/bin/python3"

MAIN = """\
#define main student_main
#include "{file}"
#undef main
#include <iostream>
#include <string>
#include <vector>

void report(const char* part, bool passed) {{
  if (passed) std::cout << part << std::endl;
}}

int main() {{{body}
}}
"""


class Baseline:
    def __init__(self, assignment: Path, files: list[File], work: Path) -> None:
        """`files` are any one student's."""
        self.given = assignment / "given"
        self.work = work
        work.mkdir()
        (work / "examples.txt").write_text(_doctests(assignment), "utf-8")
        for file in files:
            text = MAIN.format(file=file.exercise.file, body=file.exercise.main)
            (work / f"main-{file.exercise.file}").write_text(text, "utf-8")

    def confirms(self, folder: Path, file: File) -> bool:
        """Grades one file, and says whether it is as right as it was meant to be."""
        if file.exercise.file.endswith(".py"):
            doctest = [PYTHON, "-B", "-m", "doctest", str(self.work / "examples.txt")]
            code = subprocess.run(doctest, cwd=folder, capture_output=True).returncode
            return (code == 0) == (file.mistake is None)

        program = self.work / folder.name
        command = ["g++", "-std=c++20", "-I", folder, "-I", self.given, "-o", program]
        command.append(self.work / f"main-{file.exercise.file}")
        built = subprocess.run([str(word) for word in command], capture_output=True)
        verdict = file.mistake.verdict if file.mistake else "passed"
        if built.returncode != 0 or verdict == "compile_error":
            return built.returncode != 0 and verdict == "compile_error"
        try:
            passed = subprocess.run([program], capture_output=True, timeout=5).stdout
        except subprocess.TimeoutExpired:
            passed = b""
        # What a file that is meant to crash does is undefined, and plain g++ does not check.
        return verdict == "runtime_error" or set(passed.decode().split()) == file.right_parts()


def _doctests(assignment: Path) -> str:
    """Every example that the grader runs."""
    text = ""
    for listed in json.loads((assignment / "assignment.json").read_bytes())["cases"]:
        for case in json.loads((assignment / listed["file"]).read_bytes())["cases"]:
            text += "".join(f">>> from {name} import *\n" for name in case.get("modules", []))
            for step in case["steps"]:
                source = textwrap.indent(step["source"], "... ", lambda _: True)
                text += f">>>{source.removeprefix('...')}\n{step.get('want', '')}\n"
    return text
