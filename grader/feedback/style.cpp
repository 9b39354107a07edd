#include "grader/feedback/style.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "grader/util/environment.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {

bool is_terminal(int descriptor) {
  return ::isatty(descriptor) == 1 && environment("TERM") != "dumb";
}

Style Style::of(int descriptor) {
  Style style;
  style.colour_ = is_terminal(descriptor) && environment("NO_COLOR").empty();
  return style;
}

std::string Style::paint(std::string_view code, std::string_view text) const {
  return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

std::string padded(std::string_view text, std::size_t width) {
  return std::string(text).append(width - std::min(width, display_width(text)), ' ');
}

std::string expand_tabs(std::string_view code, std::size_t& column) {
  constexpr std::size_t tab_width = 4;
  std::string text;
  for (const auto piece : split(code, '\t')) {
    const std::size_t gap = piece.data() == code.data() ? 0 : tab_width - column % tab_width;
    text.append(gap, ' ').append(piece);
    column += gap + display_width(piece);
  }
  return text;
}

std::string wrapped(std::string_view text, std::size_t indent) {
  std::string result;
  for (const auto paragraph : lines_of(text)) {
    if (paragraph.starts_with("    ")) {
      result.append(trim(paragraph).empty() ? ""
                                            : std::string(indent, ' ').append(paragraph) + '\n');
      continue;
    }
    std::size_t column = 0;
    for (const auto word : split(paragraph, ' ')) {
      if (column > 0 && column + 1 + display_width(word) > Style::columns) {
        result += '\n';
        column = 0;
      }
      const std::size_t gap = column == 0 ? indent : 1;
      result.append(gap, ' ').append(word);
      column += gap + display_width(word);
    }
    result += '\n';
  }
  return result;
}

std::string folded_signature(std::string_view signature) {
  constexpr std::size_t margin = 2;  // The indent of the details under a part's line.
  constexpr std::size_t indent = 8;
  std::string text;
  std::size_t column = margin + 4;
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t i = 0; i < signature.size(); ++i) {
    depth += std::string_view("([{<").find(signature[i]) != std::string_view::npos ? 1 : 0;
    depth -= std::string_view(")]}>").find(signature[i]) != std::string_view::npos ? 1 : 0;
    if (i + 1 < signature.size() && (signature[i] != ',' || depth != 1)) {
      continue;
    }
    std::string_view piece = signature.substr(start, i + 1 - start);
    if (start > 0 && column + display_width(piece) > Style::columns) {
      text.append("\n").append(indent, ' ');
      column = margin + indent;
      piece = trim(piece);
    }
    text += piece;
    column += display_width(piece);
    start = i + 1;
  }
  return text;
}

}  // namespace grader
