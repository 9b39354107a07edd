#include "grader/output/exports/comment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/exports/account.hpp"
#include "grader/sheets/cells.hpp"
#include "grader/store/disclosed_result.hpp"
#include "grader/store/table.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::exports {
namespace {

std::string entity(char character) {
  return fmt::format("&#{};", static_cast<int>(character));
}

/// Escapes text as HTML. Square brackets become round ones, so that none ends a breakdown early.
std::string html(std::string text) {
  std::ranges::replace(text, '[', '(');
  std::ranges::replace(text, ']', ')');
  std::string escaped;
  for (const char byte : text) {
    escaped += std::string_view("<>&\"'\\").find(byte) == std::string_view::npos
                   ? std::string(1, byte)
                   : entity(byte);
  }
  return escaped;
}

/// The start of a breakdown. It has no HTML entity, since Moodle may or may not decode those.
std::string opening(const ClassResults& results) {
  std::string name = printable_line(results.assignment);
  std::erase_if(name, [](char c) { return html({c}) != std::string{c}; });
  return "[" + name + ": ";
}

/// The breakdown's offset and length. If there is none, the end of the comment and 0.
std::pair<std::size_t, std::size_t> find_breakdown(std::string_view comment,
                                                   const ClassResults& results) {
  const std::string start = opening(results);
  for (auto at = comment.find(start); at != std::string_view::npos;
       at = comment.find(start, at + 1)) {
    // A breakdown continues with the total, as in `2.25/3;`. A teacher's `[exam: see me]` does not.
    const auto total = comment.find_first_not_of("0123456789./", at + start.size());
    const auto end = comment.find(']', total);
    if (end != std::string_view::npos && total > at + start.size() && comment[total] == ';') {
      return {at, end + 1 - at};
    }
  }
  return {comment.size(), 0};
}

std::string breakdown(const ClassResults& results, const StudentResult& whole) {
  const StudentResult student = disclose(whole, {}, Audience::student).student;
  std::vector<std::string> pieces = {
      fmt::format("{}/{}", student.score.value_or(Points{}).text(), student.max.text())};
  for (const PartResult& part : student.parts) {
    std::string piece = fmt::format("{} {}/{}", printable_line(part.name),
                                    part.score.value_or(Points{}).text(), part.max.text());
    if (part.overridden) {
      piece += fmt::format(" ({})", say({"export.comment.by_teacher"}));
    } else if (part.verdict != Verdict::passed && (part.checks > 0 || part.items.empty())) {
      piece += fmt::format(" ({})", legend_for(part.verdict));
    }
    for (const Message& remark : rubric_remarks(part)) {
      piece += fmt::format(" ({})", say(remark));
    }
    pieces.push_back(html(piece));
  }
  for (const Message& change : student.changes_to_total()) {
    pieces.push_back(html(say(change)));
  }
  return opening(results) + join(pieces, "; ") + "]";
}

}  // namespace

bool has_breakdown(std::string_view comment, const ClassResults& results) {
  return find_breakdown(comment, results).second > 0;
}

std::string with_breakdown(std::string_view comment, const ClassResults& results,
                           const StudentResult& student) {
  const auto [start, length] = find_breakdown(comment, results);
  const bool follows_text = length == 0 && !comment.empty();
  return std::string(comment).replace(start, length,
                                      (follows_text ? " " : "") + breakdown(results, student));
}

std::string uploadable(std::string_view comment) {
  std::string text;
  if (const auto said = cell_text(comment); is_formula(said)) {
    text = entity(said.front());
    comment = said.substr(1);
  }
  // Moodle's reader lets a backslash escape the quote after it, the cell's closing one included.
  for (std::size_t i = 0; i < comment.size(); ++i) {
    const bool escapes = comment[i] == '\\' && (i + 1 == comment.size() || comment[i + 1] == '"');
    text += escapes ? entity(comment[i]) : std::string(1, comment[i]);
  }
  return text;
}

}  // namespace grader::exports
