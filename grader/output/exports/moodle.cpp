#include "grader/output/exports/moodle.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/exports/comment.hpp"
#include "grader/sheets/cells.hpp"
#include "grader/sheets/headings.hpp"
#include "grader/util/errors.hpp"

// Moodle's importer says nothing when it skips a row or misreads a grade. It needs three headings
// to the letter, finds the participant by cutting a word off the identifier, reads a decimal comma
// only in languages that write one, reads any text as 0, and stores every comment cell as it is.

namespace grader::exports {
namespace {

namespace heading = moodle_heading;

bool has_hundredths(const std::string& number) {
  const auto point = number.find_last_of(".,");
  return point != std::string::npos && number.size() - point > 2;
}

std::vector<std::string> header_of(const Sheet& sheet) {
  std::vector<std::string> header = sheet.header.cells;
  std::ranges::transform(header, header.begin(), cell_text);
  for (const Heading& needed : {heading::identifier, heading::grade, heading::modified}) {
    std::string& cell = header[sheet.column(needed)];
    cell = *std::ranges::find(needed, folded(cell), folded);
  }
  return header;
}

class Worksheet {
 public:
  Worksheet(const ClassResults& results, const Options& options)
      : results_(results),
        options_(options),
        roster_(read_worksheet(options.sheet)),
        identifier_(roster_.sheet.column(heading::identifier)),
        grade_(grade_column(roster_)),
        comments_(roster_.sheet.find_column(heading::comments)) {
    if (options.comments && !comments_) {
      throw InputError(options.sheet,
                       "has no column for --comments; turn on Feedback comments in the "
                       "assignment's settings, and download the worksheet again");
    }
  }

  Export fill() {
    std::vector<std::vector<std::string>> rows = {header_of(roster_.sheet)};
    const Filling filling = fill_column(results_, roster_, grade_, options_);
    // Moodle's importer may treat a 0 as equal to having no grade, and skip the row.
    Notice zeros{{"export.moodle.zeros"}};
    for (const SheetEntry& entry : filling.entries) {
      rows.push_back(row_of(entry));
      if (entry.changed && entry.mark == Points{}) {
        zeros.students.push_back(label(*entry.person));
      }
    }
    if (options_.changed_only) {
      drop_empty_comments(rows);
    }
    Export made{std::string(byte_order_mark), signature(rows.front()), filling.warnings,
                filling.summary};
    for (const auto& row : rows) {
      made.bytes += csv_row(row);
    }
    add_notices(made.warnings, {cleared_});
    if (!filling.entries.empty()) {
      made.summary.push_back({{"export.moodle.upload"}});
      made.summary.push_back(
          {{has_been_graded() ? "export.moodle.tick" : "export.moodle.may_tick"}});
    }
    add_notices(made.summary, {zeros});
    return made;
  }

 private:
  std::vector<std::string> row_of(const SheetEntry& entry) {
    const SheetRow& row = roster_.sheet.rows[entry.person->row];
    std::vector<std::string> cells = row.cells;
    cells[identifier_] = row.text(identifier_);
    if (cells[identifier_] == entry.person->id) {
      throw InputError(options_.sheet, row.line,
                       "the identifier has lost the word before its number, so Moodle would skip "
                       "the row; download the worksheet again");
    }
    cells[grade_.index] =
        entry.mark ? entry.mark->text() : kept_grade(row.text(grade_.index), *entry.person);
    if (comments_) {
      std::string& comment = cells[*comments_];
      // An earlier breakdown is always brought up to date, or it would contradict the mark.
      if (entry.mark && entry.result->score &&
          (options_.comments || has_breakdown(comment, results_))) {
        comment = with_breakdown(comment, results_, *entry.result);
      }
      comment = uploadable(comment);
    }
    return cells;
  }

  /// Rewrites a grade that must not change, so that Moodle reads the same number. Text is cleared.
  std::string kept_grade(const std::string& cell, const Person& person) {
    if (const auto number = cell_number(cell)) {
      return cell.find(',') == std::string::npos ? cell : fmt::format("{}", *number);
    }
    if (!cell.empty()) {
      cleared_.students.push_back(
          say({"export.holds", {{"student", label(person)}, {"old", cell}}}));
    }
    return "";
  }

  /// Drops the comment column if it is all empty, or it would erase comments made since download.
  void drop_empty_comments(std::vector<std::vector<std::string>>& rows) const {
    if (comments_ && std::all_of(rows.begin() + 1, rows.end(),
                                 [&](const auto& row) { return row[*comments_].empty(); })) {
      for (auto& row : rows) {
        row.erase(row.begin() + static_cast<std::ptrdiff_t>(*comments_));
      }
    }
  }

  /// The header up to the first heading with a space, which only Moodle's own download quotes.
  static std::string signature(const std::vector<std::string>& header) {
    const auto spaced = std::ranges::find_if(
        header, [](const std::string& cell) { return cell.find(' ') != std::string::npos; });
    std::string start = csv_row({header.begin(), spaced + 1});
    start.pop_back();
    return std::string(byte_order_mark) + start;
  }

  bool has_been_graded() const {
    const std::size_t modified = roster_.sheet.column(heading::modified);
    return std::ranges::any_of(roster_.sheet.rows, [&](const SheetRow& row) {
      return !row.text(grade_.index).empty() || row.text(modified).size() > 1;
    });
  }

  const ClassResults& results_;
  const Options& options_;
  Roster roster_;
  std::size_t identifier_;
  MarkColumn grade_;
  std::optional<std::size_t> comments_;
  Notice cleared_{{"export.moodle.cleared"}};
};

}  // namespace

Roster read_worksheet(const std::filesystem::path& file) {
  const std::string advice =
      "turn on Offline grading worksheet in the assignment's settings, and choose Download grading "
      "worksheet";
  if (file.empty()) {
    throw InputError("this needs --sheet FILE, Moodle's own worksheet: " + advice);
  }
  Roster roster = read_roster(file);
  if (roster.kind == Roster::Kind::canvas) {
    throw InputError(file, "this is Canvas's gradebook; use --to canvas");
  }
  if (roster.kind != Roster::Kind::moodle) {
    throw InputError(
        file, "this is not a Moodle grading worksheet in English, Catalan or Spanish: " + advice);
  }
  return roster;
}

MarkColumn grade_column(const Roster& worksheet) {
  const Sheet& sheet = worksheet.sheet;
  if (sheet.find_column(heading::scale)) {
    throw InputError(sheet.file,
                     "this assignment is graded on a scale of named grades; set its grade type to "
                     "Point, and download the worksheet again");
  }
  MarkColumn column{.index = sheet.column(heading::grade), .shows_hundredths = false};
  const std::size_t maximum = sheet.column(heading::maximum);
  const auto changeable = sheet.find_column(heading::changeable);
  for (const Person& person : worksheet.people) {
    const SheetRow& row = sheet.rows[person.row];
    const auto max = maximum_in(row.text(maximum));
    if (!max || (column.max != Points{} && column.max != *max)) {
      throw InputError(sheet.file, row.line,
                       fmt::format("the maximum grade is \"{}\"; it must be a number above 0, and "
                                   "the same in every row",
                                   row.text(maximum)));
    }
    column.max = *max;
    column.shows_hundredths = column.shows_hundredths || has_hundredths(row.text(maximum)) ||
                              has_hundredths(row.text(column.index));
    if (folded(row.text(changeable)) == "no") {
      column.closed.insert(&person);
    }
  }
  return column;
}

Export moodle_worksheet(const ClassResults& results, const Options& options) {
  return Worksheet(results, options).fill();
}

}  // namespace grader::exports
