"""End-to-end tests drive the real binary, compiler and sandbox. $GRADER names the binary."""

import json
import os
import subprocess
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("GRADER", ROOT / "build" / "bin" / "grader"))

needs_ordinary_memory = pytest.mark.skipif(
    bool(os.environ.get("GRADER_SANITIZE")), reason="a sanitizer takes memory of its own")


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
    return path


class Results:
    """A RESULTS folder."""

    def __init__(self, folder):
        self.folder = folder
        self.json = json.loads((folder / "results.json").read_text())
        self.students = {student["id"]: student for student in self.json["students"]}

    def parts(self, student):
        """Each part's name to its (score, verdict)."""
        return {p["name"]: (p["score"], p["verdict"]) for p in self.students[student]["parts"]}

    def record(self, student):
        return json.loads((self.folder / "students" / f"{student}.json").read_text())

    def checks(self, student, part):
        return next(p for p in self.record(student)["parts"] if p["name"] == part)["checks"]


class Grader:
    """The program, run in a folder of the test's own."""

    def __init__(self, folder, cache_home):
        self.folder = folder
        self.env = dict(os.environ, XDG_CACHE_HOME=str(cache_home), LANGUAGE="en", LANG="C.UTF-8")
        for name in ("LC_ALL", "LC_MESSAGES", "VIRTUAL_ENV"):
            self.env.pop(name, None)

    def run(self, *args, code=0, env=None, cwd=None):
        done = subprocess.run(
            [BINARY, *map(str, args)], cwd=cwd or self.folder, env={**self.env, **(env or {})},
            stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=600)
        assert done.returncode == code, done.stdout + done.stderr
        return done

    def assignment(self, doctests, *options, reference=None, parts=None, **settings):
        """Imports a text whose module is `m`, then adds to the parts and to assignment.json."""
        folder = self.folder / "assignment"
        if reference is not None:
            options += ("--reference", write(self.folder / "reference" / "m.cpp", reference).parent)
        text = write(self.folder / "tests.txt", doctests)
        self.run("import", text, "-o", folder, "--module", "m", *options)
        content = json.loads((folder / "assignment.json").read_text())
        for part in content["parts"]:
            part.update((parts or {}).get(part["name"], {}))
        write(folder / "assignment.json", json.dumps({**content, **settings}, indent=2))
        return folder

    def grade(self, assignment, students, *options, file="m.cpp"):
        """`students` maps each id to the text of `file`, or to a dict of files by name."""
        for student, files in students.items():
            (self.folder / "class" / student).mkdir(parents=True, exist_ok=True)
            for name, content in (files if isinstance(files, dict) else {file: files}).items():
                write(self.folder / "class" / student / name, content)
        self.run("grade", assignment, "class", "-o", "results", *options)
        return Results(self.folder / "results")


@pytest.fixture(scope="session")
def cache_home(tmp_path_factory):
    """One cache for all tests, since its precompiled header takes seconds to make."""
    return Path(os.environ.get("GRADER_TEST_CACHE") or tmp_path_factory.mktemp("cache"))


@pytest.fixture
def grader(tmp_path, cache_home):
    return Grader(tmp_path, cache_home)


@pytest.fixture(scope="module")
def shared_grader(tmp_path_factory, cache_home):
    """For a module that grades one class and then asks many things of the results."""
    return Grader(tmp_path_factory.mktemp("module"), cache_home)
