#include "grader/output/exports/markdown.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::exports::markdown {
namespace {

/// A run of backticks longer than any in the text, so that the text cannot end the code.
std::string fence_for(std::string_view text, std::size_t at_least) {
  std::size_t longest = 0;
  std::size_t run = 0;
  for (const char byte : text) {
    run = byte == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  std::string fence(std::max(longest + 1, at_least), '`');
  return fence;
}

/// Breaks up long runs of backticks, since GitHub limits a fence to 80 inline and 255 for a block.
std::string with_short_runs(const std::string& text) {
  return boost::replace_all_copy(text, std::string(32, '`'), std::string(31, '`') + "\\x60");
}

}  // namespace

std::string code(std::string_view text) {
  // `|` ends a table cell even in code. `\|` is unsafe, as a student's backslash could cancel it.
  const std::string line =
      boost::replace_all_copy(with_short_runs(printable_line(text)), "|", "\\x7c");
  const std::string fence = fence_for(line, 1);
  const std::string gap = fence.size() > 1 || line.empty() ? " " : "";
  return fence + gap + line + gap + fence;
}

std::string block(std::string_view text) {
  const std::string lines = with_short_runs(printable(text));
  const std::string fence = fence_for(lines, 3);
  return lines.empty()
             ? ""
             : fence + "\n" + lines + (lines.ends_with('\n') ? "" : "\n") + fence + "\n\n";
}

std::string row(const std::vector<std::string>& cells) {
  return "| " + join(cells, " | ") + " |\n";
}

std::string table_head(const std::vector<std::string>& cells) {
  return row(cells) + row(std::vector<std::string>(cells.size(), "---"));
}

}  // namespace grader::exports::markdown
