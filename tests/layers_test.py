"""Which of the folders under grader/ may include which."""

import re

import pytest

from conftest import ROOT

LIBRARIES = re.findall(r"grader_library\(\w+ ([^)]*)\)", (ROOT / "CMakeLists.txt").read_text())
LAYERS = " ".join(LIBRARIES).split()


def rank_of(path):
    return LAYERS.index(max((each for each in LAYERS if path.startswith(each + "/")), key=len))


@pytest.fixture(scope="module")
def uses():
    sources = {str(file.relative_to(ROOT / "grader")): file.read_text()
               for file in ROOT.glob("grader/**/*.[ch]pp")
               if not file.stem.endswith(("_test", "_fuzz"))}
    found = [(name, included) for name, text in sources.items()
             for included in re.findall(r'^#include "grader/(.*)"', text, re.MULTILINE)]
    assert found
    return found


def test_no_file_includes_a_layer_that_is_later_in_the_top_cmakelists(uses):
    assert [(name, used) for name, used in uses if rank_of(used) > rank_of(name)] == []


def test_only_the_registry_names_a_language_or_a_kind_of_check(uses):
    plug_in = re.compile(r"(lang|checks)/\w+/")
    outside = [(name, used) for name, used in uses
               if plug_in.match(used) and not plug_in.match(name) and name != "cli/registry.cpp"]
    # The importer is itself a Python program.
    assert outside == [("cli/import.cpp", "lang/python/interpreter.hpp")]
