"""A layer may use only those before it in the top CMakeLists.txt."""

import re

from conftest import ROOT

LIBRARIES = re.findall(r"grader_library\(\w+ ([^)]*)\)", (ROOT / "CMakeLists.txt").read_text())
LAYERS = [*" ".join(LIBRARIES).split(), "cli"]


def rank_of(path):
    return LAYERS.index(max((each for each in LAYERS if path.startswith(each + "/")), key=len))


def test_no_file_includes_a_later_layer():
    sources = {str(file.relative_to(ROOT / "grader")): file.read_text()
               for file in ROOT.glob("grader/**/*.[ch]pp")
               if not file.stem.endswith(("_test", "_fuzz"))}
    uses = [(name, included) for name, text in sources.items()
            for included in re.findall(r'^#include "grader/(.*)"', text, re.MULTILINE)]
    assert uses
    assert [(name, used) for name, used in uses if rank_of(used) > rank_of(name)] == []
