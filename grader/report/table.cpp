#include "grader/report/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/report/catalogue.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

struct Cell {
  std::string text;
  std::string (Style::*paint)(std::string_view) const = nullptr;
};
using Row = std::vector<Cell>;

/// In the order of Verdict.
char letter_of(Verdict verdict) {
  return std::string_view(" W-CXTMOR?").at(static_cast<std::size_t>(verdict));
}

Cell part_cell(const PartMark& part) {
  if (!part.score) {
    return {{letter_of(part.verdict)}, &Style::notice};
  }
  if (part.verdict == Verdict::passed) {
    return {part.score->text(), &Style::good};
  }
  return {fmt::format("{} {}", part.score->text(), letter_of(part.verdict)),
          part.score == Points{} ? &Style::bad : &Style::notice};
}

std::string lay_out(const std::vector<Row>& rows, const Style& style) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(row[i].text));
    }
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell =
          i + 1 < row.size() ? padded(row[i].text, widths[i] + 2) : row[i].text;
      text += row[i].paint == nullptr ? cell : (style.*row[i].paint)(cell);
    }
    text += '\n';
  }
  return text;
}

std::string csv_text(std::string_view bytes) {
  std::string text = printable_line(bytes);
  if (const auto start = trim(text); start.find_first_of("=+-@") == 0) {
    text.insert(0, "'");
  }
  if (text.find_first_of("\",;") == std::string::npos) {
    return text;
  }
  std::string quoted = "\"";
  for (const char byte : text) {
    quoted.append(byte == '"' ? 2 : 1, byte);
  }
  return quoted + '"';
}

std::string csv_number(const std::optional<Points>& points) {
  return points ? points->text() : "";
}

}  // namespace

std::string show_table(const std::vector<Mark>& marks, const Style& style) {
  Row heading = {{say({"table.student"}), &Style::strong}, {say({"table.total"}), &Style::strong}};
  Row maxima = {{say({"table.max"}), &Style::faint}, {marks.front().max.text(), &Style::faint}};
  for (const PartMark& part : marks.front().parts) {
    heading.push_back({printable_line(part.name), &Style::strong});
    maxima.push_back({part.max.text(), &Style::faint});
  }
  std::vector<Row> rows = {heading, maxima};
  std::set<Verdict> seen;
  std::string reasons;
  for (const Mark& mark : marks) {
    Row row = {{printable_line(mark.id)},
               {mark.score ? mark.score->text() : say({"table.no_score"}), &Style::strong}};
    for (const PartMark& part : mark.parts) {
      row.push_back(part_cell(part));
      seen.insert(part.verdict);
    }
    rows.push_back(std::move(row));
    for (const Message& remark : mark.reason ? std::vector{*mark.reason} : mark.doubts) {
      reasons += wrapped(printable_line(mark.id) + ": " + say(remark), 0);
    }
  }
  seen.erase(Verdict::passed);
  std::vector<std::string> legend;
  legend.reserve(seen.size());
  for (const Verdict verdict : seen) {
    legend.push_back(
        fmt::format("{} {}", letter_of(verdict), say({"table.legend." + name_of(verdict)})));
  }
  return lay_out(rows, style) +
         (legend.empty() ? "" : "\n" + style.faint(wrapped(join(legend, ", "), 0))) +
         (reasons.empty() ? "" : "\n" + style.notice(reasons));
}

std::string grades_csv(const std::vector<Mark>& marks) {
  std::string text = "id,status,score,max";
  for (const PartMark& part : marks.front().parts) {
    text += "," + csv_text(part.name);
  }
  for (const Mark& mark : marks) {
    text += fmt::format("\n{},{},{},{}", csv_text(mark.id), name_of(mark.status),
                        csv_number(mark.score), mark.max.text());
    for (const PartMark& part : mark.parts) {
      text += "," + csv_number(part.score);
    }
  }
  return text + "\n";
}

}  // namespace grader
