#include "grader/lang/python/repair/statements.hpp"

#include <algorithm>
#include <set>

#include "grader/syntax/python/tokens.hpp"
#include "grader/util/text.hpp"

namespace grader::repair {
namespace {

/// The positions of the names that a statement binds.
std::vector<std::size_t> bound_names(const Syntax& code, const PythonStatement& statement) {
  std::vector<std::size_t> names;
  const auto [first, past] = statement.span;
  const auto add_list = [&](Span targets) {
    for (std::size_t at = targets.first; at < targets.past; ++at) {
      if (code.text(at) == "[" && code.is_binary(at)) {
        at = std::max(at, code.partner(at));
      } else if (code.is_word(at) &&
                 (at == targets.first || !is_one_of(code.text(at - 1), {".", ":"})) &&
                 !is_one_of(code.text(at + 1), {".", "["})) {
        names.push_back(at);
      }
    }
  };
  if (code.text(first) == "def") {
    for (std::size_t at = first + 3; at < code.partner(first + 2); ++at) {
      at += is_one_of(code.text(at), {"*", "**"}) ? 1U : 0U;
      names.push_back(at);
      at = code.find(",", {at, code.partner(first + 2)});
    }
  } else if (const std::size_t equals = code.find("=", statement.span);
             equals < past && !statement.is_header) {
    add_list({first, equals});
  }
  for (std::size_t at = first; at < past; ++at) {
    if (code.text(at) == "for" || code.text(at) == "lambda") {
      add_list({at + 1, code.find(code.text(at) == "for" ? "in" : ":", {at, past})});
    }
  }
  return names;
}

}  // namespace

Syntax python_syntax(std::string_view source) {
  return {source, tokenize_python(source), [](std::string_view word) {
            return is_python_keyword(word) && !is_one_of(word, {"True", "False", "None"});
          }};
}

std::vector<PythonStatement> statements_of(const Syntax& code) {
  std::vector<PythonStatement> statements;
  std::vector<std::size_t> open;
  for (std::size_t first = 0; first < code.size();) {
    std::size_t past = first + 1;
    while (past < code.size() && !code.token(past).starts_line) {
      ++past;
    }
    const int indent = code.token(first).start.column;
    while (!open.empty() && statements[open.back()].indent >= indent) {
      open.pop_back();
    }
    const bool is_header = is_one_of(
        code.text(first),
        {"if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with"});
    statements.push_back({{first, past},
                          indent,
                          is_header ? code.find(":", {first, past}) : past,
                          0,
                          open.empty() ? std::nullopt : std::optional(open.back()),
                          is_header});
    open.push_back(statements.size() - 1);
    for (const std::size_t index : open) {
      statements[index].past_block = statements.size();
    }
    first = past;
  }
  return statements;
}

Span block_of(const std::vector<PythonStatement>& statements, std::size_t index) {
  return {statements[index].span.first, statements[statements[index].past_block - 1].span.past};
}

std::optional<std::size_t> function_of(const Syntax& code,
                                       const std::vector<PythonStatement>& statements,
                                       std::size_t index) {
  std::optional<std::size_t> outer = statements[index].parent;
  while (outer && code.text(statements[*outer].span.first) != "def") {
    outer = statements[*outer].parent;
  }
  return outer;
}

std::vector<Variable> variables_of(const Syntax& code,
                                   const std::vector<PythonStatement>& statements) {
  std::set<std::string_view> containers;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (is_one_of(code.text(at + 1), {"[", "."}) ||
        (code.text(at - 2) == "len" && code.text(at + 1) == ")") ||
        (code.text(at - 1) == "in" && code.text(at + 1) != "(")) {
      containers.insert(code.text(at));
    }
  }
  std::vector<Variable> variables;
  std::set<std::pair<std::string_view, std::size_t>> known;
  for (std::size_t i = 0; i < statements.size(); ++i) {
    const std::size_t first = statements[i].span.first;
    const bool defines = code.text(first) == "def";
    if (defines) {
      variables.push_back(
          {std::string(code.text(first + 1)), Variable::function, {0, code.size()}});
    }
    const auto function = defines ? i : function_of(code, statements, i);
    const Span scope =
        function ? Span{statements[*function].span.first + 1, block_of(statements, *function).past}
                 : Span{0, code.size()};
    for (const std::size_t at : bound_names(code, statements[i])) {
      if (code.is_word(at) && code.text(at) != "self" &&
          known.emplace(code.text(at), scope.first).second) {
        variables.push_back(
            {std::string(code.text(at)), containers.contains(code.text(at)) ? "[]" : "", scope});
      }
    }
  }
  return variables;
}

}  // namespace grader::repair
