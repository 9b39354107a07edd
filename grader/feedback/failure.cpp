#include "grader/feedback/failure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "grader/feedback/catalogue.hpp"
#include "grader/util/edit_script.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t margin = 12;
constexpr std::size_t room = Style::columns - margin;
constexpr std::size_t max_lines = 12;
constexpr std::size_t max_compared_lines = 300;
constexpr std::size_t context_lines = 2;

/// Splits a text into printable lines. Trailing spaces become ␣, or every space if `all_spaces`.
Lines visible_lines(std::string_view text, bool all_spaces = false) {
  Lines lines;
  for (const auto line : lines_of(text)) {
    const std::string safe = printable_line(line);
    const std::size_t plain = all_spaces ? 0 : safe.find_last_not_of(' ') + 1;
    std::string& shown = lines.emplace_back(line.empty() ? say({"failure.empty_line"}) : "");
    for (std::size_t at = 0; at < safe.size(); ++at) {
      if (safe.compare(at, 2, "\u00a0") == 0) {
        shown += "\\xa0";
        ++at;
      } else {
        shown += safe[at] == ' ' && at >= plain ? "␣" : std::string(1, safe[at]);
      }
    }
  }
  return lines;
}

std::string row(std::string_view label, std::string_view text, const Style& style) {
  return fmt::format("  {}{}\n", style.faint(padded(label, margin - 2)), text);
}

std::string block(const std::string& label, Lines lines, const Style& style) {
  if (lines.empty()) {
    lines.push_back(style.faint(say({"failure.nothing"})));
  } else if (lines.size() > max_lines + 1) {
    const Message more = counted("failure.more_lines", lines.size() - max_lines);
    lines.resize(max_lines);
    lines.push_back(style.faint(say(more)));
  }
  std::string text;
  for (const auto& line : lines) {
    text += row(text.empty() ? label : "", line, style);
  }
  return text;
}

std::string side_by_side(const FailureView::Text& wanted, const std::string& a,
                         const FailureView::Text& got, const std::string& b, const Style& style) {
  const auto common = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  const std::size_t first = character_start(a, common);
  const bool fits = std::max(display_width(a), display_width(b)) <= room || first < room * 2 / 3;
  const std::size_t start = fits ? 0 : character_start(a, first - room / 3);
  const std::string cut = start > 0 ? "…" : "";
  const auto window = [&](const std::string& line) {
    const std::string rest = cut + line.substr(start);
    return display_width(rest) <= room ? rest : abbreviate(rest, room - 1);
  };
  std::string text = row(wanted.label, window(a), style) + row(got.label, window(b), style);
  if (first > 0 && a != b) {
    const std::size_t column = display_width(cut + a.substr(start, first - start));
    const std::string note = " " + say({"failure.first_difference"});
    text += row(
        "", std::string(column, ' ') + style.bad(column + note.size() < room ? "^" + note : "^"),
        style);
  }
  return text;
}

std::string line_diff(Lines wanted, Lines got, const Style& style) {
  wanted.resize(std::min(wanted.size(), max_compared_lines));
  got.resize(std::min(got.size(), max_compared_lines));
  using Views = std::vector<std::string_view>;
  const auto edits =
      edit_script(Views(wanted.begin(), wanted.end()), Views(got.begin(), got.end()));
  const auto is_near_change = [&](std::size_t at) {
    for (std::size_t i = at - std::min(at, context_lines);
         i <= at + context_lines && i < edits.size(); ++i) {
      if (edits[i].kind != LineEdit::Kind::kept) {
        return true;
      }
    }
    return false;
  };
  Lines lines = {style.faint(say({"failure.diff"}))};
  for (std::size_t at = 0; at < edits.size(); ++at) {
    const std::string line = abbreviate(edits[at].line, 2 * room);
    if (edits[at].kind == LineEdit::Kind::removed) {
      lines.push_back(style.good("- " + line));
    } else if (edits[at].kind == LineEdit::Kind::added) {
      lines.push_back(style.bad("+ " + line));
    } else if (is_near_change(at)) {
      lines.push_back("  " + line);
    } else if (lines.back() != "  …") {
      lines.emplace_back("  …");
    }
  }
  return block("", lines, style);
}

std::string cut_block(const std::string& label, Lines lines, const Style& style) {
  for (auto& line : lines) {
    line = display_width(line) <= room ? line : abbreviate(line, room - 1);
  }
  return block(label, lines, style);
}

std::string with_prompts(std::string_view source) {
  std::string text;
  for (const auto line : lines_of(source)) {
    text += fmt::format("  {} {}\n", text.empty() ? ">>>" : "...", printable_line(line));
  }
  return text;
}

std::string show_steps(const FailureView& view, const Style& style) {
  const auto heading = [&](const std::string& text) {
    return text.empty() ? "" : style.faint("  " + printable_line(text)) + "\n";
  };
  if (view.is_named) {
    return heading(view.call);
  }
  std::string before = view.earlier.empty() ? "" : "  …\n";
  for (const std::string& earlier : view.context) {
    before += with_prompts(earlier);
  }
  return heading(view.place) + style.faint(before) + with_prompts(view.call);
}

}  // namespace

std::string show_difference(const FailureView::Text& wanted, const FailureView::Text& got,
                            const Style& style) {
  const bool all_spaces =
      wanted.text != got.text && without_space(wanted.text) == without_space(got.text);
  const Lines a = visible_lines(wanted.text, all_spaces);
  const Lines b = visible_lines(got.text, all_spaces);
  if (a.size() == 1 && b.size() == 1) {
    return side_by_side(wanted, a.front(), got, b.front(), style);
  }
  if (a.size() <= 1 || b.size() <= 1 || a == b) {
    return cut_block(wanted.label, a, style) + cut_block(got.label, b, style);
  }
  return line_diff(a, b, style);
}

std::string show_failure(const CheckEvidence& check, const Style& style) {
  if (const std::string& stored = check.failure.value().stored_text; !stored.empty()) {
    return stored;
  }
  const FailureView view = describe(check);
  std::string text = show_steps(view, style) + wrapped(view.relation, 2);
  for (const auto& [label, shown] : view.texts) {
    text += cut_block(label, visible_lines(shown), style);
  }
  if (view.comparison) {
    text += show_difference(view.comparison->wanted, view.comparison->got, style);
  }
  text += wrapped(join(view.causes, "\n"), 2);
  if (!view.standard_error.empty()) {
    text += cut_block(say({"failure.stderr"}), visible_lines(view.standard_error), style);
  }
  return text + wrapped(join(view.hints, "\n"), 2) + wrapped(view.needed_by, 2);
}

}  // namespace grader
