#include "grader/lang/cpp/build/quotation.hpp"

#include <algorithm>

#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t max_code_bytes = 72;
constexpr std::size_t bytes_before_caret = 40;

}  // namespace

std::map<std::string, std::string> quote(const SourceFile& file, Position position) {
  const auto lines = lines_of(file.text);
  const auto index = static_cast<std::size_t>(position.line - 1);  // A #line can name any line.
  std::string line(index < lines.size() ? lines[index] : "");
  std::ranges::replace(line, '\t', ' ');

  const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
  const std::size_t caret =
      std::clamp(static_cast<std::size_t>(std::max(position.column, 1) - 1), indent, line.size());
  const bool is_cut = caret - indent > max_code_bytes;
  const std::size_t start = is_cut ? character_start(line, caret - bytes_before_caret) : indent;
  const std::string opening = is_cut ? "…" : "";
  const std::string before = opening + line.substr(start, caret - start);
  const std::string shown = line.substr(start, line.find_last_not_of(" \r") + 1 - start);
  return {{"place", file.name + ":" + std::to_string(position.line)},
          {"code", opening + abbreviate(shown, max_code_bytes)},
          {"caret", std::string(display_width(printable_line(before)), ' ') + "^"}};
}

}  // namespace grader
