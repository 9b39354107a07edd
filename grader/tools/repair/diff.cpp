#include "grader/tools/repair/diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <vector>

#include "grader/util/edit_script.hpp"
#include "grader/util/unicode.hpp"

namespace grader::repair {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::size_t max_context = 2;
constexpr std::size_t max_compared_lines = 2000;
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// Each line keeps its line end.
Lines whole_lines(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// Some lines of the old file, and the lines of the new one that replace them.
struct ChangedLines {
  std::size_t old_first;
  std::size_t old_past;
  std::size_t new_first;
  std::size_t new_past;
};

std::vector<ChangedLines> changes_between(const Lines& before, const Lines& after) {
  const auto [old_start, new_start] = std::ranges::mismatch(before, after);
  const auto [old_end, new_end] =
      std::mismatch(before.rbegin(), std::make_reverse_iterator(old_start), after.rbegin(),
                    std::make_reverse_iterator(new_start));
  const std::span from(old_start, old_end.base());
  const std::span to(new_start, new_end.base());
  auto old_at = static_cast<std::size_t>(old_start - before.begin());
  std::size_t new_at = old_at;
  if (from.size() > max_compared_lines) {
    return {{old_at, old_at + from.size(), new_at, new_at + to.size()}};
  }
  std::vector<ChangedLines> changes;
  for (const LineEdit& edit : edit_script(from, to)) {
    const bool is_kept = edit.kind == LineEdit::Kind::kept;
    if (!is_kept && (changes.empty() || changes.back().old_past < old_at)) {
      changes.push_back({old_at, old_at, new_at, new_at});
    }
    old_at += edit.kind == LineEdit::Kind::added ? 0 : 1;
    new_at += edit.kind == LineEdit::Kind::removed ? 0 : 1;
    if (!is_kept) {
      changes.back().old_past = old_at;
      changes.back().new_past = new_at;
    }
  }
  return changes;
}

std::string diff_line(char sign, std::string_view line) {
  return fmt::format("{}{}{}", sign, line,
                     line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
}

/// A range with no lines is named by the line before it.
std::string range_of(std::size_t first, std::size_t past) {
  return fmt::format("{},{}", first + (first < past ? 1 : 0), past - first);
}

/// `patch` reads a name up to a tab, and takes C's escapes within quotes.
std::string header_name(const std::string& name) {
  std::string escaped;
  for (const char byte : printable_line(name)) {
    escaped.append(byte == '"' ? "\\" : "").push_back(byte);
  }
  return name.find_first_of(" \"") == std::string::npos ? escaped : '"' + escaped + '"';
}

}  // namespace

std::string unified_diff(const EditedFile& file) {
  const bool has_mark = file.bytes.starts_with(byte_order_mark);
  const std::string old_text = std::string(has_mark ? byte_order_mark : "") + file.before;
  const std::string new_text = std::string(has_mark ? byte_order_mark : "") + file.after;
  const Lines before = whole_lines(old_text);
  const Lines after = whole_lines(new_text);
  Lines saved = whole_lines(file.bytes);
  if (saved.size() != before.size() || file.bytes.find('\0') != std::string::npos) {
    saved = before;
  }

  std::string diff = fmt::format("--- {0}\n+++ {0}\n", header_name(file.name));
  const std::vector<ChangedLines> changes = changes_between(before, after);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const auto [first, past, new_first, new_past] = changes[i];
    // `patch` takes a hunk with more context on one side to be at an end of the file.
    std::size_t context = 0;
    const std::size_t room_above = i == 0 ? first : (first - changes[i - 1].old_past) / 2;
    const std::size_t room_below =
        i + 1 == changes.size() ? saved.size() - past : (changes[i + 1].old_first - past) / 2;
    while (context < std::min({max_context, room_above, room_below}) &&
           is_utf8(saved[first - context - 1]) && is_utf8(saved[past + context])) {
      ++context;
    }
    diff += fmt::format("@@ -{} +{} @@\n", range_of(first - context, past + context),
                        range_of(new_first - context, new_past + context));
    for (std::size_t at = first - context; at < past; ++at) {
      diff += diff_line(at < first ? ' ' : '-', is_utf8(saved[at]) ? saved[at] : before[at]);
    }
    const bool is_crlf = !saved.empty() && saved.front().ends_with("\r\n");
    for (std::size_t at = new_first; at < new_past; ++at) {
      std::string line(after[at]);
      diff += diff_line(
          '+', is_crlf && line.ends_with('\n') ? line.insert(line.size() - 1, "\r") : line);
    }
    for (std::size_t at = past; at < past + context; ++at) {
      diff += diff_line(' ', saved[at]);
    }
  }
  return diff;
}

}  // namespace grader::repair
