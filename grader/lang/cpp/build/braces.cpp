#include "grader/lang/cpp/build/braces.hpp"

#include <vector>

namespace grader {

std::optional<Diagnostic> find_lone_brace(const SourceFile& file, const Item& item) {
  struct Opening {
    Position place;
    int indent;
  };
  std::vector<Opening> open;
  std::optional<Position> unmatched;
  std::optional<Position> closed_too_far_left;
  std::optional<Position> closes_too_far_right;
  int indent = 0;
  for (const Token& token : tokenize(file.text)) {
    indent = token.starts_line ? token.start.column : indent;
    if (token.offset < item.begin_offset || token.offset >= item.end_offset) {
      continue;
    }
    if (token.kind == Token::Kind::directive) {
      return std::nullopt;  // Each branch of an #if may open a brace of its own.
    }
    if (token.text == "{") {
      open.push_back({token.start, indent});
    } else if (token.text == "}" && open.empty()) {
      unmatched = unmatched.value_or(token.start);
    } else if (token.text == "}") {
      if (token.starts_line && indent < open.back().indent) {
        closed_too_far_left = closed_too_far_left.value_or(open.back().place);
      } else if (token.starts_line && indent > open.back().indent) {
        closes_too_far_right = closes_too_far_right.value_or(token.start);
      }
      open.pop_back();
    }
  }
  if (!unmatched && open.empty()) {
    return std::nullopt;
  }
  const auto [line, column] = unmatched ? closes_too_far_right.value_or(*unmatched)
                                        : closed_too_far_left.value_or(open.back().place);
  return Diagnostic{file.name, line, std::string(unmatched ? unopened_brace : unclosed_brace),
                    column};
}

}  // namespace grader
