#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "grader/output/exports/filling.hpp"
#include "grader/sheets/cells.hpp"
#include "grader/sheets/headings.hpp"
#include "grader/util/errors.hpp"

// Canvas's importer compares every cell with the gradebook, and proposes each difference: an empty
// cell clears a score, and an unknown heading creates a new assignment.

namespace grader::exports {
namespace {

/// A column headed `Title (1234)`.
struct CanvasAssignment {
  std::size_t index;
  std::string title;
  std::string number;
};

Roster read_gradebook(const std::filesystem::path& file) {
  const std::string advice = "in Canvas's Grades, choose Export";
  if (file.empty()) {
    throw InputError("this needs --sheet FILE, Canvas's own gradebook: " + advice);
  }
  Roster roster = read_roster(file);
  if (roster.kind == Roster::Kind::moodle) {
    throw InputError(file, "this is Moodle's worksheet; use --to moodle");
  }
  if (roster.kind != Roster::Kind::canvas) {
    throw InputError(file,
                     "this is not a Canvas gradebook, with Student, ID and Section: " + advice);
  }
  return roster;
}

const SheetRow& points_possible(const Sheet& sheet) {
  for (const SheetRow& row : sheet.rows) {
    if (folded(row.text(sheet.column(canvas_heading::student))) == "points possible" &&
        row.text(sheet.column(canvas_heading::id)).empty()) {
      return row;
    }
  }
  throw InputError(sheet.file, "has no \"Points Possible\" row; export the gradebook again");
}

std::vector<CanvasAssignment> assignments_in(const Sheet& sheet) {
  const SheetRow& points = points_possible(sheet);
  std::vector<CanvasAssignment> found;
  for (std::size_t i = 0; i < sheet.header.cells.size(); ++i) {
    const std::string heading = sheet.header.text(i);
    const auto open = heading.rfind(" (");
    const bool is_numbered =
        open != std::string::npos && heading.ends_with(')') &&
        heading.find_first_not_of("0123456789", open + 2) + 1 == heading.size();
    // A total may be named `Final Score (2026)`, and has "(read only)" for its possible points.
    if (is_numbered && !points.text(i).starts_with('(')) {
      found.push_back(
          {i, heading.substr(0, open), heading.substr(open + 2, heading.size() - open - 3)});
    } else if (cell_number(points.text(i))) {
      found.push_back({i, heading});  // Canvas finds it by its title.
    }
  }
  return found;
}

/// The folded words with a space around each, so that a substring search matches whole words.
std::string words_of(std::string_view text) {
  std::string words = folded(text);
  std::ranges::replace_if(
      words, [](unsigned char c) { return std::ispunct(c) != 0; }, ' ');
  return " " + folded(words) + " ";
}

/// The columns whose heading, title or number is `name`, or else those whose title contains it.
std::vector<CanvasAssignment> named(const std::vector<CanvasAssignment>& all,
                                    const std::string& name) {
  std::vector<CanvasAssignment> exact;
  std::vector<CanvasAssignment> near;
  for (const CanvasAssignment& each : all) {
    const std::string wanted = words_of(name);
    if (name == each.number || wanted == words_of(each.title) ||
        wanted == words_of(each.title + " " + each.number)) {
      exact.push_back(each);
    } else if (words_of(each.title).find(wanted) != std::string::npos) {
      near.push_back(each);
    }
  }
  return exact.empty() ? near : exact;
}

MarkColumn choose_column(const Roster& roster, const ClassResults& results,
                         const Options& options) {
  const Sheet& sheet = roster.sheet;
  const auto all = assignments_in(sheet);
  if (all.empty()) {
    throw InputError(sheet.file,
                     "has no assignment's column; publish the assignment, and export again");
  }
  const std::string& name = options.column.empty() ? results.assignment : options.column;
  auto chosen = named(all, name);
  if (chosen.empty() && options.column.empty()) {
    chosen = all;
  }
  if (chosen.size() != 1) {
    std::string choices;
    for (const CanvasAssignment& each : chosen.empty() ? all : chosen) {
      choices +=
          fmt::format("\n  --column {}  {}",
                      each.number.empty() ? '"' + each.title + '"' : each.number, each.title);
    }
    throw InputError(sheet.file, fmt::format("cannot tell which column is \"{}\"; choose one:{}",
                                             name, choices));
  }

  const SheetRow& points = points_possible(sheet);
  const auto& [index, title, number] = chosen.front();
  const auto max = maximum_in(points.text(index));
  if (!max) {
    throw InputError(
        sheet.file, points.line,
        fmt::format(
            R"(the possible points of "{}" are "{}", which is no number above 0; set them in )"
            "Canvas, and export again",
            title, points.text(index)));
  }
  MarkColumn column{.index = index,
                    .max = *max,
                    .is_certain = !options.column.empty() || words_of(title) == words_of(name)};
  for (const Person& person : roster.people) {
    // EX is excused, and N/A is not assigned.
    if (const std::string cell = folded(sheet.rows[person.row].text(index));
        cell == "ex" || cell == "n/a") {
      column.closed.insert(&person);
    }
  }
  return column;
}

/// Only the columns that identify students, and the marks, are written. An old sheet's other
/// columns would undo later edits in Canvas, and a teacher's own column would become an assignment.
std::vector<std::size_t> columns_to_write(const Sheet& sheet, const MarkColumn& marks) {
  std::vector<std::size_t> columns;
  for (const std::string& name : canvas_heading::about_students) {
    if (const auto index = sheet.find_column({name})) {
      columns.push_back(*index);
    }
  }
  columns.push_back(marks.index);
  return columns;
}

}  // namespace

Export canvas_gradebook(const ClassResults& results, const Options& options) {
  const Roster roster = read_gradebook(options.sheet);
  const MarkColumn column = choose_column(roster, results, options);
  const Filling filling = fill_column(results, roster, column, options);

  std::vector<SheetRow> rows = roster.sheet.rows;
  std::vector<bool> is_written(rows.size(), true);
  for (const Person& person : roster.people) {
    is_written[person.row] = !options.changed_only;
  }
  for (const SheetEntry& entry : filling.entries) {
    is_written[entry.person->row] = true;
    if (entry.mark) {
      rows[entry.person->row].cells[column.index] = entry.mark->text();
    }
  }

  const auto columns = columns_to_write(roster.sheet, column);
  const auto line = [&](const SheetRow& row) {
    std::vector<std::string> cells;
    cells.reserve(columns.size());
    for (const std::size_t index : columns) {
      cells.push_back(&row == &roster.sheet.header ? row.text(index) : row.cells[index]);
    }
    return csv_row(cells);
  };
  // The file has no byte order mark, which would hide a first heading of LastName from Canvas.
  Export made{line(roster.sheet.header), "", filling.warnings, filling.summary};
  made.signature = made.bytes.substr(0, made.bytes.find("Section"));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    made.bytes += is_written[i] ? line(rows[i]) : "";
  }
  if (!filling.entries.empty()) {
    made.summary.push_back({{"export.canvas.upload"}});
  }
  return made;
}

}  // namespace grader::exports
