#include <algorithm>

#include "grader/output/pages/views.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::pages {
namespace {

constexpr std::string_view code_indent = "    ";

/// Splits code around the name or the character at a column, which may be past its end.
View pointed_at(std::string_view code, std::size_t column) {
  const auto after_character = [&](std::size_t at) {
    while (++at < code.size() && character_start(code, at) != at) {
    }
    return at;
  };
  std::size_t start = 0;
  while (start < code.size() && display_width(code.substr(0, after_character(start))) <= column) {
    start = after_character(start);
  }
  std::size_t end = start;
  while (end < code.size() && is_name_letter(code[end])) {
    ++end;
  }
  end = end == start ? std::min(after_character(start), code.size()) : end;
  return {{"is_code", true},
          {"text", std::string(code.substr(0, start))},
          {"pointed", start < end ? std::string(code.substr(start, end - start)) : " "},
          {"after", std::string(code.substr(end))}};
}

}  // namespace

View prose_view(std::string_view text) {
  const auto lines = lines_of(text);
  View::List views;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const bool is_code = lines[i].starts_with(code_indent);
    const auto line = lines[i].substr(is_code ? code_indent.size() : 0);
    if (is_code && i + 1 < lines.size() && lines[i + 1].starts_with(code_indent) &&
        trim(lines[i + 1]) == "^") {
      views.push_back(pointed_at(line, lines[++i].find('^') - code_indent.size()));
    } else {
      views.push_back({{"is_code", is_code}, {"text", std::string(line)}});
    }
  }
  return {{"prose", std::move(views)}};
}

View::List prose_views(const std::vector<Message>& messages) {
  return list_of(sentences(messages), prose_view);
}

}  // namespace grader::pages
