"""The body of the baseline's main for `paraules`: the calls of the assignment's own doctests."""

import ast
import doctest
import json
from collections.abc import Iterator
from typing import Any

from grading import ROOT

FILES = ["statement.md", "test-pos-millor.txt", "test-reordena.txt"]

MAIN = """
  std::vector<std::string> words;
  std::vector<int> bonuses;
  const auto joined = [](const std::vector<std::string>& all) {
    std::string text;
    for (const std::string& word : all) text += word + ' ';
    return text;
  };
  bool pos_millor_passes = true, reordena_passes = true;
%s
  report("pos_millor", pos_millor_passes);
  report("reordena", reordena_passes);"""


def main() -> str:
    lines = []
    for function, (words, bonuses), answer in _calls():
        call = f"{function}(words, bonuses)"
        if isinstance(answer, list):
            call, answer = f"joined({call})", "".join(f"{word} " for word in answer)
        lines.append(f"  words = {{{_spelled(words)[1:-1]}}};")
        lines.append(f"  bonuses = {{{_spelled(bonuses)[1:-1]}}};")
        lines.append(f"  {function}_passes &= {call} == {_spelled(answer)};")
    return MAIN % "\n".join(lines)


def _spelled(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _calls() -> Iterator[tuple[str, list[Any], object]]:
    variables: dict[str, Any] = {}

    def evaluate(nodes: list[ast.expr]) -> list[Any]:
        return [variables[n.id] if isinstance(n, ast.Name) else ast.literal_eval(n) for n in nodes]

    for file in FILES:
        text = (ROOT / "testcases/paraules" / file).read_text("utf-8")
        for example in doctest.DocTestParser().get_examples(text):
            match ast.parse(example.source).body[0]:
                case ast.Assign([ast.Name(name)], value):
                    variables[name] = ast.literal_eval(value)
                case ast.Expr(ast.Call(ast.Name(name), arguments)):
                    yield name, evaluate(arguments), ast.literal_eval(example.want)
                case ast.Expr(ast.Tuple([ast.Call(ast.Name(name), arguments), *_])):
                    yield name, evaluate(arguments), ast.literal_eval(example.want)[0]
