#include "grader/output/pages/comparison.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <span>

#include "grader/util/edit_script.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::pages {
namespace {

using Row = LineDiff::Row;
using Lines = std::vector<std::string_view>;

constexpr std::size_t max_same_bytes = 160;
constexpr std::size_t max_changed_bytes = 400;
constexpr std::size_t max_aligned_lines = 300;
constexpr std::size_t max_rows_uncut = 16;
constexpr std::size_t max_rows = 40;
constexpr std::size_t context_rows = 2;

bool looks_like_another(utf8proc_int32_t code) {
  const bool is_combining_accent = code >= 0x300 && code < 0x370;
  return is_combining_accent || (code > ' ' && utf8proc_category(code) == UTF8PROC_CATEGORY_ZS);
}

/// Makes bytes printable, and draws each space at or after the offset `spaces_from` as ␣.
std::string visible(std::string_view bytes, std::size_t spaces_from, bool is_changed) {
  std::string text;
  for (std::size_t at = 0; at < bytes.size();) {
    utf8proc_int32_t code = -1;
    const auto length = static_cast<std::size_t>(std::max<utf8proc_ssize_t>(
        1, utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&bytes[at]),
                            static_cast<utf8proc_ssize_t>(bytes.size() - at), &code)));
    if (code == ' ' && at >= spaces_from) {
      text += "␣";
    } else if (is_changed && looks_like_another(code)) {
      text += fmt::format("\\u{:04x}", code);
    } else {
      text += bytes.substr(at, length);
    }
    at += length;
  }
  return printable_line(text);
}

/// `head` and `tail` count the bytes at the line's start and end that the other line also has.
ShownLine shown(std::size_t index, std::string_view line, std::size_t head, std::size_t tail,
                bool draw_spaces) {
  const std::size_t trailing = line.find_last_not_of(" \t\r") + 1;
  const auto piece = [&](std::size_t from, std::size_t to, bool is_changed) {
    const std::size_t limit = is_changed ? max_changed_bytes : max_same_bytes;
    return visible(abbreviate(line.substr(from, to - from), limit),
                   is_changed && draw_spaces ? 0 : trailing - std::min(trailing, from), is_changed);
  };
  const std::size_t start =
      head > max_same_bytes ? character_start(line, head - max_same_bytes / 2) : 0;
  return {index + 1, (start > 0 ? "…" : "") + piece(start, head, false),
          piece(head, line.size() - tail, true), piece(line.size() - tail, line.size(), false)};
}

bool is_inside_word(std::string_view line, std::size_t at) {
  const auto is_letter = [&](std::size_t index) {
    const auto byte = static_cast<unsigned char>(line[index]);
    return byte >= 0x80 || std::isalnum(byte) != 0;
  };
  return at > 0 && at < line.size() && is_letter(at - 1) && is_letter(at);
}

std::string without_spaces(std::string_view line) {
  std::string text(line);
  std::erase(text, ' ');
  return text;
}

/// Makes the row for two lines. It marks what lies between their common start and common end,
/// widened to whole words if those are short.
Row paired(std::size_t a_index, std::string_view a, std::size_t b_index, std::string_view b) {
  if (a == b) {
    return {Row::Kind::same, shown(a_index, a, 0, a.size(), false),
            shown(b_index, b, 0, b.size(), false)};
  }
  constexpr std::size_t longest_word = 24;
  auto head = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  for (std::size_t i = 0; i < longest_word && (is_inside_word(a, head) || is_inside_word(b, head));
       ++i) {
    --head;
  }
  head = std::min(character_start(a, head), character_start(b, head));

  std::size_t tail = 0;
  while (head + tail < std::min(a.size(), b.size()) &&
         a[a.size() - tail - 1] == b[b.size() - tail - 1]) {
    ++tail;
  }
  while (tail > 0 && (is_inside_word(a, a.size() - tail) || is_inside_word(b, b.size() - tail))) {
    --tail;
  }
  const bool draw_spaces = without_spaces(a) == without_spaces(b);
  return {Row::Kind::different, shown(a_index, a, head, tail, draw_spaces),
          shown(b_index, b, head, tail, draw_spaces)};
}

/// The indexes of two lines that share a row. One is `none` if only the other text has a line.
struct LinePair {
  static constexpr std::size_t none = -1;
  std::size_t a = none;
  std::size_t b = none;
};

/// Pairs equal lines, and the lines between them in order. The search for equal lines stops
/// `max_aligned_lines` after the first difference, since its time is quadratic.
std::vector<LinePair> align(const Lines& a, const Lines& b) {
  std::vector<LinePair> matches;
  LinePair next{0, 0};
  const auto pair_off_until = [&](std::size_t a_end, std::size_t b_end) {
    while (next.a < a_end || next.b < b_end) {
      matches.push_back(
          {next.a < a_end ? next.a++ : LinePair::none, next.b < b_end ? next.b++ : LinePair::none});
    }
  };
  const auto shared = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  const auto searched = [&](const Lines& lines) {
    return std::span(lines).subspan(shared, std::min(lines.size() - shared, max_aligned_lines));
  };
  LinePair at{shared, shared};
  for (const auto& [kind, line] : edit_script(searched(a), searched(b))) {
    if (kind == LineEdit::Kind::kept) {
      pair_off_until(at.a, at.b);
      pair_off_until(at.a + 1, at.b + 1);
    }
    at.a += kind == LineEdit::Kind::added ? 0 : 1;
    at.b += kind == LineEdit::Kind::removed ? 0 : 1;
  }
  pair_off_until(a.size(), b.size());
  return matches;
}

Row row_of(LinePair match, const Lines& a, const Lines& b) {
  if (match.b == LinePair::none) {
    return {.kind = Row::Kind::different, .wanted = shown(match.a, a[match.a], 0, 0, false)};
  }
  if (match.a == LinePair::none) {
    return {.kind = Row::Kind::different, .got = shown(match.b, b[match.b], 0, 0, false)};
  }
  return paired(match.a, a[match.a], match.b, b[match.b]);
}

}  // namespace

LineDiff compare(std::string_view wanted, std::string_view got) {
  const Lines a = lines_of(wanted);
  const Lines b = lines_of(got);
  const std::vector<LinePair> matches = align(a, b);
  const auto differs = [&](LinePair match) {
    return match.a == LinePair::none || match.b == LinePair::none || a[match.a] != b[match.b];
  };
  const bool shows_all = matches.size() <= max_rows_uncut || a == b;
  const auto is_near_difference = [&](std::size_t at) {
    const std::size_t from = at - std::min(at, context_rows);
    const std::size_t to = std::min(at + context_rows + 1, matches.size());
    return std::ranges::any_of(std::span(matches).subspan(from, to - from), differs);
  };

  LineDiff comparison{.only_last_newline_differs = a == b && wanted != got};
  auto& rows = comparison.rows;
  for (std::size_t at = 0; at < matches.size(); ++at) {
    if (rows.size() < max_rows && (shows_all || is_near_difference(at))) {
      rows.push_back(row_of(matches[at], a, b));
      continue;
    }
    if (rows.empty() || rows.back().kind != Row::Kind::gap) {
      rows.push_back({Row::Kind::gap});
    }
    ++rows.back().left_out;
  }
  return comparison;
}

}  // namespace grader::pages
