"""Invented classes for the GoogleTest suites of the `lists` sample, for scripts/bench."""

import random
import re
import shutil
import subprocess
from pathlib import Path

from grading import ROOT

SUITES = sorted(ROOT.glob("testcases/lists/suites/*/*.cpp"))  # The public one, then the hidden.

# How often each is made, the file, and the edit. Each breaks at least one test.
MISTAKES = [
    (9.0, "ratio.cpp", " * (denominator < 0 ? -1 : 1)", ""),
    (9.0, "ratio.cpp", "other.denominator_ < other", "other.denominator_ <= other"),
    (3.5, "ratio.cpp", "denominator == 0", "false) {} else if (1 / denominator > 1"),
    (3.5, "ratio.cpp", "std::to_string(numerator_);", "std::to_string(numerator_)"),
]


class SuiteCourse:
    """Students hand in the whole project or, without `headers`, only ratio.cpp."""

    def __init__(self, folder: Path, size: int, seed: int, headers: bool) -> None:
        self.folder = folder
        self.given = shutil.copytree(ROOT / "testcases/lists/given", folder / "given")
        self.reference = shutil.copytree(ROOT / "reference/lists", folder / "reference")
        self.suites = [folder / suite.name for suite in SUITES]
        for original, copy in zip(SUITES, self.suites):
            text = original.read_text()
            copy.write_text(text if headers else _without_lists(text))
        if not headers:
            (self.reference / "list.hpp").unlink()
            shutil.move(self.reference / "ratio.hpp", self.given)
        chance = random.Random(seed)
        self.is_right = {f"s{n:03}": self._invent(f"s{n:03}", chance) for n in range(1, size + 1)}

    def _invent(self, student: str, chance: random.Random) -> bool:
        """No two students have a file in common."""
        weights = [100 - sum(each[0] for each in MISTAKES), *(each[0] for each in MISTAKES)]
        (mistake,) = chance.choices([None, *MISTAKES], weights)
        (self.folder / "class" / student).mkdir(parents=True)
        for file in self.reference.iterdir():
            text = file.read_text() + f"inline int {file.name.replace('.', '_')}_{student};\n"
            if mistake and mistake[1] == file.name:
                text = text.replace(mistake[2], mistake[3])
            (self.folder / "class" / student / file.name).write_text(text)
        return mistake is None

    def import_arguments(self) -> list[object]:
        public, hidden = self.suites
        given = [word for file in self.given.iterdir() for word in ("--given", file)]
        return [public, "--hidden", hidden, "--reference", self.reference, *given]

    def passes_plainly(self, student: str) -> bool:
        """Compiles each file once, links each suite with Debian's GoogleTest, and runs it."""
        work = self.folder / "baseline" / student
        work.mkdir(parents=True)
        home = self.folder / "class" / student

        def succeeds(*command: object) -> bool:
            words = [str(word) for word in command]
            return subprocess.run(words, cwd=work, capture_output=True).returncode == 0

        flags = ["-std=c++20", "-I", home, "-I", self.given]
        if not succeeds("g++", *flags, "-c", home / "ratio.cpp"):
            return False
        return all([succeeds("g++", *flags, suite, "ratio.o", "-lgtest", "-lgtest_main")
                    and succeeds("./a.out") for suite in self.suites])


def _without_lists(suite: str) -> str:
    definition = r'^(#include "list.hpp"|(class |TEST(_F)?\()ListTest.*?^};?)$'
    return re.sub(definition, "", suite, flags=re.MULTILINE | re.DOTALL)
