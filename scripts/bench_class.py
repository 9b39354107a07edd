"""Invents a class of `paraules` submissions for scripts/bench, each with its own code."""

import random
import re
import textwrap
from dataclasses import dataclass
from string import Template

WRONG_SHARE = 0.25

NAMES = {
    "words": ["paraules", "mots", "words", "v"],
    "bonuses": ["extres", "bonus", "punts", "e"],
    "length": ["lletres", "caracters", "llargada", "utf8_size"],
    "best": ["millor", "best", "pos", "idx"],
    "top": ["maxim", "record", "top"],
    "out": ["resultat", "nova", "res", "ordenades"],
    "i": ["i", "j", "k"],
    "index": ["int", "int", "long", "size_t"],
}

LENGTHS = [
    """
    int n = 0;
    for (unsigned char c : s) {
        if (c < 128 || c >= 192) n++;
    }
    return n;
    """,
    """
    int n = s.size();
    for (size_t $i = 0; $i < s.size(); ++$i) {
        if ((s[$i] & 0xC0) == 0x80) --n;
    }
    return n;
    """,
    """
    return std::count_if(s.begin(), s.end(), [](char c) { return (c & 0xC0) != 0x80; });
    """,
]

SEARCHES = [
    """
    $index $best = 0;
    for (size_t $i = 1; $i < $words.size(); $i++) {
        if ($length($words[$i]) + $bonuses[$i] > $length($words[$best]) + $bonuses[$best]) {
            $best = $i;
        }
    }
    return $best;
    """,
    """
    $index $best = 0;
    int $top = INT_MIN;
    for (size_t $i = 0; $i < $words.size(); ++$i) {
        int score = $length($words.at($i)) + $bonuses.at($i);
        if (score > $top) {
            $top = score;
            $best = $i;
        }
    }
    return $best;
    """,
    """
    std::vector<int> scores;
    for (size_t $i = 0; $i < $words.size(); ++$i) {
        scores.push_back($length($words[$i]) + $bonuses[$i]);
    }
    return std::max_element(scores.begin(), scores.end()) - scores.begin();
    """,
]

ORDERS = [
    """
    std::vector<std::string> $out;
    for (size_t $i = $best; $i < $words.size(); $i++) $out.push_back($words[$i]);
    for (int $i = $best - 1; $i >= 0; $i--) $out.push_back($words[$i]);
    return $out;
    """,
    """
    std::vector<std::string> $out($words.begin() + $best, $words.end());
    while ($best > 0) {
        $out.push_back($words[--$best]);
    }
    return $out;
    """,
    """
    std::vector<std::string> $out = $words;
    std::reverse($out.begin(), $out.begin() + $best);
    std::rotate($out.begin(), $out.begin() + $best, $out.end());
    return $out;
    """,
]

# Each gives wrong answers, and none crashes or breaks a rule.
MISTAKES = [
    ("length", "\n    return s.size();\n"),
    ("search", SEARCHES[1].replace("INT_MIN", "0")),
    ("search", SEARCHES[0].replace("$i < $words", "$i + 1 < $words")),
    ("order", ORDERS[0].replace(">= 0", "> 0")),
    ("order", ORDERS[1].replace("> 0", "> 1")),
]

MAIN = """
    std::vector<std::string> $words = {"vent", "pluges", "sol"};
    std::vector<int> $bonuses = {1, 1, 5};
    std::cout << pos_millor($words, $bonuses) << std::endl;
    """

HEADERS = {
    "algorithm": "count_if|max_element|reverse",
    "climits": "INT_MIN",
    "iostream": "cout",
    "string": "string",
    "vector": "vector",
}
UNNEEDED_HEADERS = {"iostream": 0.5, "algorithm": 0.2, "cmath": 0.1, "map": 0.05}


@dataclass(frozen=True)
class Submission:
    source: str
    right: bool


def invent_class(size: int, seed: int) -> dict[str, Submission]:
    chance = random.Random(seed)
    distinct: dict[Submission, None] = {}
    while len(distinct) < size:
        distinct[_submission(chance)] = None
    return {f"s{number:03}": submission for number, submission in enumerate(distinct, 1)}


def _submission(chance: random.Random) -> Submission:
    bodies = {
        "length": chance.choice(LENGTHS),
        "search": chance.choice(SEARCHES),
        "order": chance.choice(ORDERS),
    }
    right = chance.random() >= WRONG_SHARE
    if not right:
        bodies.update([chance.choice(MISTAKES)])

    passing = chance.choice(["const {}&", "const {}&", "{}", "{}&"]).format
    parameters = f"{passing('std::vector<std::string>')} $words, "
    parameters += f"{passing('std::vector<int>')} $bonuses"
    code = _function("int $length(const std::string& s)", bodies["length"])
    code += _function(f"$index pos_millor({parameters})", bodies["search"])
    code += _function(
        f"std::vector<std::string> reordena({parameters})",
        "\n    int $best = pos_millor($words, $bonuses);" + bodies["order"],
    )
    if chance.random() < 0.2:
        code += _function("int main()", MAIN)
    code = Template(code).substitute({role: chance.choice(names) for role, names in NAMES.items()})

    includes = "".join(f"#include <{header}>\n" for header in _headers(code, chance))
    if chance.random() < 0.7:
        code = "using namespace std;\n" + code.replace("std::", "")
    return Submission(includes + code, right)


def _function(head: str, body: str) -> str:
    return f"\n{head} {{{textwrap.indent(textwrap.dedent(body), '    ')}}}\n"


def _headers(code: str, chance: random.Random) -> list[str]:
    if chance.random() < 0.1:
        return ["bits/stdc++.h"]
    needed = {header for header, uses in HEADERS.items() if re.search(uses, code)}
    unneeded = {header for header, share in UNNEEDED_HEADERS.items() if chance.random() < share}
    headers = sorted(needed | unneeded)
    chance.shuffle(headers)
    return headers
