#include "grader/report/style.hpp"

#include <fmt/core.h>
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

}  // namespace grader
