#include "grader/store/diff_lines.hpp"

#include <algorithm>
#include <charconv>

#include "grader/feedback/style.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

struct LineRange {
  int first = 0;
  int count = 1;
};

/// Reads the numbers after `sign` in a line such as `@@ -10,3 +10,4 @@`.
LineRange range_after(char sign, std::string_view header) {
  LineRange range;
  const char* end = header.data() + header.size();
  const char* at = std::from_chars(header.data() + (header.find(sign) + 1), end, range.first).ptr;
  if (at != end && *at == ',') {
    std::from_chars(at + 1, end, range.count);
  }
  return range;
}

std::string readable(std::string_view line) {
  std::size_t column = 0;
  std::string text = expand_tabs(decode_text(line), column);
  std::erase(text, '\n');
  return text;
}

void remove_indentation(DiffChange& change) {
  std::size_t shared = std::string::npos;
  for (const auto* lines : {&change.removed, &change.added}) {
    for (const std::string& line : *lines) {
      shared = std::min(shared, line.find_first_not_of(' '));
    }
  }
  for (auto* lines : {&change.removed, &change.added}) {
    for (std::string& line : *lines) {
      line.erase(0, shared);
    }
  }
}

}  // namespace

std::vector<DiffChange> read_diff(const std::string& diff) {
  std::vector<DiffChange> changes;
  std::string file;
  LineRange old{.count = 0};
  int new_lines = 0;
  bool is_in_change = false;
  for (const auto line : lines_of(diff)) {
    const bool is_removed = line.starts_with('-');
    const bool is_added = line.starts_with('+');
    if (old.count <= 0 && new_lines <= 0) {
      is_in_change = false;
      if (line.starts_with("--- ")) {
        file = line.substr(4);
      } else if (line.starts_with("@@ ")) {
        old = range_after('-', line);
        old.first += old.count == 0 ? 1 : 0;  // An empty range is named by the line before it.
        new_lines = range_after('+', line).count;
      }
    } else if (!line.starts_with('\\')) {  // Which says that the file has no last line end.
      if (is_removed || is_added) {
        DiffChange& change =
            is_in_change ? changes.back() : changes.emplace_back(DiffChange{file, old.first});
        (is_added ? change.added : change.removed).push_back(readable(line.substr(1)));
      }
      is_in_change = is_removed || is_added;
      old.first += is_added ? 0 : 1;
      old.count -= is_added ? 0 : 1;
      new_lines -= is_removed ? 0 : 1;
    }
  }
  std::ranges::for_each(changes, remove_indentation);
  return changes;
}

}  // namespace grader
