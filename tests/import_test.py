"""From a teacher's doctests to marks, with no editing in between."""

import json

from conftest import write

LEDGER = """
    >>> from ledger import settle, averages
    >>> accounts = {'rent': [(1, 0.1), (2, 0.2)], 'food': [(3, 1e-07)]}
    >>> settle(accounts, 'rent')
    0.30000000000000004
    >>> accounts
    {'rent': [], 'food': [(3, 1e-07)]}
    >>> averages([[1.0, 2.0], [3.14159265358979]])
    [1.5, 3.14159265358979]
    >>> averages([[2.0]]) == [2.0]
    True
"""

RIGHT = """
    #include <map>
    #include <string>
    #include <vector>
    using namespace std;
    double settle(map<string, vector<pair<int, double>>>& accounts, const string& name) {
      double sum = 0;
      for (auto [day, amount] : accounts[name]) sum += amount;
      accounts[name].clear();
      return sum;
    }
    vector<double> averages(const vector<vector<double>>& rows) {
      vector<double> result;
      for (auto& row : rows) {
        double sum = 0;
        for (double x : row) sum += x;
        result.push_back(sum / row.size());
      }
      return result;
    }
"""

WRONG = RIGHT.replace(">>>& accounts", ">>> accounts").replace("double x", "int x")


def test_a_new_exercise_is_data_alone(grader):
    grader.run("import", write(grader.folder / "ledger.txt", LEDGER), "-o", "exam")
    results = grader.grade("exam", {"right": RIGHT, "wrong": WRONG}, file="ledger.cpp")

    assert results.parts("right") == {"settle": (1, "passed"), "averages": (1, "passed")}
    assert results.parts("wrong") == {
        "settle": (0.5, "wrong_answer"), "averages": (0.5, "wrong_answer")}


def test_importing_again_keeps_what_the_teacher_wrote(grader):
    text = write(grader.folder / "ledger.txt", LEDGER)
    write(grader.folder / "solution" / "ledger.cpp", RIGHT)
    grader.run("import", text, "-o", "exam", "--reference", "solution")
    file = grader.folder / "exam" / "assignment.json"
    edited = json.loads(file.read_text())
    edited["parts"][1].update(points=2.5, rules=[{"rule": "keeps_arguments"}])
    edited["exercises"][0]["interface"][1] = "averages(rows: list[list[float]]) -> list[float]"
    write(file, json.dumps(edited))

    more = write(grader.folder / "more.txt", ">>> from ledger import *\n>>> averages([])\n[]\n")
    grader.run("import", text, "--hidden", more, "-o", "exam")

    edited["cases"].append({"file": "more.json", "hidden": True})
    assert json.loads(file.read_text()) == edited
    assert "the reference scores 3.5 of 3.5" in grader.run("verify", "exam").stdout


def test_graphs_and_iterators_bring_their_headers(grader):
    folder = grader.assignment("""
        >>> import networkx as nx
        >>> g = nx.DiGraph([('a', 'b'), ('a', 'c')])
        >>> it = children(g, 'a')
        >>> next(it)
        'b'
    """, reference="""
        #include "digraph.hpp"
        #include "generator.hpp"
        Generator<std::string> children(const DiGraph& g, std::string name) {
          for (const auto& child : g.successors(name)) co_yield child;
        }
    """)
    assert "the reference scores 1 of 1" in grader.run("verify", folder).stdout


def test_a_type_that_cannot_be_inferred_is_asked_for_by_name(grader):
    text = write(grader.folder / "t.txt", ">>> from m import total\n>>> total([])\n0\n")
    summary = grader.run("import", "t.txt", "-o", "exam").stdout
    assert "0 of 1 check works in C++" in summary
    assert "--declare 'total(a: list[TYPE])" in summary
    again = grader.run("import", text, "-o", "exam", "--declare", "total(xs: list[int]) -> int")
    assert "1 of 1 check works in C++" in again.stdout


def test_a_failed_import_changes_nothing(grader):
    grader.run("import", write(grader.folder / "ledger.txt", LEDGER), "-o", "exam")
    before = {path: path.read_bytes() for path in (grader.folder / "exam").iterdir()}
    write(grader.folder / "ledger.txt", LEDGER + "    >>> averages([[1.0]\n    [1.0]\n")

    assert grader.run("import", "ledger.txt", "-o", "exam", code=2).stderr.startswith(
        "ledger.txt:12:")
    assert "absent.txt" in grader.run("import", "absent.txt", "-o", "exam", code=2).stderr
    assert {path: path.read_bytes() for path in (grader.folder / "exam").iterdir()} == before


def test_verify_shows_where_the_reference_fails(grader):
    folder = grader.assignment(">>> twice(2)\n4\n", reference="int twice(int n) { return 5; }")
    printed = grader.run("verify", folder, code=1).stdout
    assert "✗ the reference scores 0 of 1" in printed and ">>> twice(2)" in printed


STATS = '''
    import math

    def mean(xs: list[float]) -> float:
        """
        >>> mean([1, 2])
        1.5
        >>> assert mean([4]) == 4
        >>> math.isclose(mean([0.1, 0.2]), 0.15)
        True
        """
        return sum(xs) / len(xs)

    def size(name: str) -> int:
        """
        >>> size('data/bytes.bin')
        4
        """
        return len(open(name, "rb").read())
'''

STATS_CPP = """
    #include <fstream>
    #include <numeric>
    #include <string>
    #include <vector>
    double mean(std::vector<double> xs) { return std::reduce(xs.begin(), xs.end()) / xs.size(); }
    int size(std::string name) { return std::ifstream(name, std::ios::ate).tellg(); }
"""


def test_docstrings_and_their_data_serve_both_languages(grader):
    write(grader.folder / "data" / "bytes.bin", b"\xff\0\r\n")
    grader.run("import", write(grader.folder / "stats.py", STATS), "-o", "exam")
    assert (grader.folder / "exam/given/data/bytes.bin").read_bytes() == b"\xff\0\r\n"

    constant = STATS_CPP.replace("return std::reduce", "return 1.5; std::reduce")
    results = grader.grade("exam", {
        "python": {"stats.py": STATS.replace("import math", "")},
        "cpp": {"stats.cpp": STATS_CPP},
        "constant": {"stats.cpp": constant},
    })
    full = {"mean": (1, "passed"), "size": (1, "passed")}
    assert results.parts("python") == results.parts("cpp") == full
    assert results.parts("constant")["mean"] == (0.5, "wrong_answer")


def test_a_course_in_python_needs_no_editing(grader):
    solution = "from deck import Card\nTOP = 12\ndef best(cards): return max(c.n for c in cards)\n"
    write(grader.folder / "game.py", solution)
    write(grader.folder / "deck.py", "class Card:\n    def __init__(self, n): self.n = n\n")
    text = write(grader.folder / "t.txt", """
        >>> import game, deck
        >>> game.best([deck.Card(3), deck.Card(7)])
        7
        >>> game.TOP
        12
    """)
    summary = grader.run("import", text, "-o", "exam", "--reference", ".").stdout
    assert "The reference scores 2 of 2." in summary
    assert [path.name for path in (grader.folder / "exam/given").iterdir()] == ["deck.py"]

    results = grader.grade("exam", {"a": solution.replace("max", "min")}, file="game.py")
    assert results.parts("a") == {"best": (0, "wrong_answer"), "TOP": (1, "passed")}
