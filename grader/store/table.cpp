#include "grader/store/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grader/feedback/catalogue.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t rows_between_headings = 40;
constexpr std::size_t max_name_bytes = 30;

struct Cell {
  std::string text;
  std::string (Style::*paint)(std::string_view) const = nullptr;
};
using TableRow = std::vector<Cell>;

/// The letters are in the order of the Verdict enum.
char letter_of(Verdict verdict) {
  return std::string_view(" W-CXTMOR?").at(static_cast<std::size_t>(verdict));
}

Cell part_cell(const PartResult& part) {
  if (!part.score) {
    return {{letter_of(part.verdict)}, &Style::notice};
  }
  if (part.is_by_teacher()) {
    return {part.score->text() + " *", &Style::strong};
  }
  if (part.verdict == Verdict::passed) {
    return {part.score->text(), &Style::good};
  }
  return {fmt::format("{} {}", part.score->text(), letter_of(part.verdict)),
          part.score == Points{} ? &Style::bad : &Style::notice};
}

std::string lay_out(const std::vector<TableRow>& rows, const Style& style) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const TableRow& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(row[i].text));
    }
  }
  std::string text;
  for (const TableRow& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell =
          i + 1 < row.size() ? padded(row[i].text, widths[i] + 2) : row[i].text;
      text += row[i].paint == nullptr ? cell : (style.*row[i].paint)(cell);
    }
    text += '\n';
  }
  return text;
}

std::vector<TableRow> headings(const ClassResults& results) {
  TableRow names = {{say({"table.student"}), &Style::strong},
                    {say({"table.total"}), &Style::strong}};
  TableRow maxima = {{say({"table.max"}), &Style::faint}, {results.max.text(), &Style::faint}};
  for (const ClassPart& part : results.parts) {
    names.push_back({printable_line(part.name), &Style::strong});
    maxima.push_back({part.max.text(), &Style::faint});
  }
  return {names, maxima};
}

TableRow row_of(const StudentResult& student) {
  StudentIdentity shortened = student;
  shortened.name = student.name == student.id ? "" : abbreviate(student.name, max_name_bytes);
  TableRow row = {{shortened.label()}, {show_score(student.score), &Style::strong}};
  std::ranges::transform(student.parts, std::back_inserter(row), part_cell);
  return row;
}

std::string legend_of(const ClassResults& results) {
  std::set<Verdict> seen;
  bool any_overridden = false;
  for (const StudentResult& student : results.students) {
    for (const PartResult& part : student.parts) {
      const bool is_starred = part.score && part.is_by_teacher();
      any_overridden = any_overridden || is_starred;
      seen.insert(is_starred ? Verdict::passed : part.verdict);
    }
  }
  seen.erase(Verdict::passed);
  std::vector<std::string> legend;
  legend.reserve(seen.size() + 1);
  for (const Verdict verdict : seen) {
    legend.push_back(fmt::format("{} {}", letter_of(verdict), legend_for(verdict)));
  }
  if (any_overridden) {
    legend.push_back("* " + say({"table.legend.overridden"}));
  }
  return join(legend, ", ");
}

}  // namespace

std::string show_table(const ClassResults& results, const Style& style) {
  std::vector<TableRow> rows;
  for (std::size_t i = 0; i < results.students.size(); ++i) {
    if (i % rows_between_headings == 0) {
      std::ranges::copy(headings(results), std::back_inserter(rows));
    }
    rows.push_back(row_of(results.students[i]));
  }
  const std::string legend = legend_of(results);
  return lay_out(rows, style) + (legend.empty() ? "" : "\n" + style.faint(legend) + "\n");
}

std::string legend_for(Verdict verdict) {
  return verdict == Verdict::pending ? say({"table.legend.pending"}) : words_for(verdict);
}

std::string show_score(const std::optional<Points>& score) {
  return score ? score->text() : say({"table.no_score"});
}

std::string indented(std::string_view text, std::size_t indent) {
  std::string lines;
  for (const auto line : lines_of(text)) {
    lines.append(indent, ' ').append(line).append("\n");
  }
  return lines;
}

}  // namespace grader
