#include "grader/output/exports/filling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/exports/account.hpp"
#include "grader/sheets/cells.hpp"
#include "grader/util/errors.hpp"

namespace grader::exports {
namespace {

bool is_same(const std::string& cell, Points mark) {
  const auto number = cell_number(cell);
  return number && std::abs(*number * 100 - static_cast<double>(mark.hundredths)) < 0.5;
}

/// What happened while a column was filled, for the teacher to read.
struct FillingLog {
  std::size_t held = 0;  ///< How many of the rows that get a mark already had one.
  Notice replaced{{"export.replaced"}};
  Notice closed{{"export.closed"}};
  Notice absent{{"export.absent"}};
  Notice absent_with_mark{{"export.absent_with_mark"}};
};

SheetEntry decide(const Match& match, const std::string& cell, const MarkColumn& column,
                  const Options& options, FillingLog& log) {
  std::optional<Points> mark = match.result ? match.result->out_of(column.max) : std::nullopt;
  if (match.result && match.result->status == Mark::Status::absent) {
    if (!cell.empty() && !is_same(cell, Points{})) {
      log.absent_with_mark.students.push_back(
          say({"export.holds", {{"student", label(*match.person)}, {"old", cell}}}));
    } else if (options.absent_as_zero) {
      mark = Points{};
    } else {
      log.absent.students.push_back(label(*match.person));
    }
  }
  if (!mark) {
    return {match};
  }
  const bool same = is_same(cell, *mark);
  const Message change{"export.change",
                       {{"student", label(*match.person)},
                        {"old", cell.empty() ? say({"export.no_mark"}) : cell},
                        {"new", mark->text()}}};
  if (column.closed.contains(match.person)) {
    if (!same) {
      log.closed.students.push_back(say(change));
    }
    return {match};
  }
  log.held += cell.empty() ? 0 : 1;
  if (!same && !cell.empty()) {
    log.replaced.students.push_back(say(change));
  }
  return {match, mark, !same || !column.shows_hundredths};
}

Message headline(const ClassResults& results, const Roster& roster, const MarkColumn& column,
                 const Filling& filling) {
  const auto marks = std::ranges::count_if(filling.entries,
                                           [](const SheetEntry& e) { return e.mark.has_value(); });
  return {column.max == results.max ? "export.filled" : "export.filled_scaled",
          {{"marks", std::to_string(marks)},
           {"students", std::to_string(roster.people.size())},
           {"column", roster.sheet.header.text(column.index)},
           {"max", column.max.text()},
           {"own_max", results.max.text()}}};
}

}  // namespace

std::optional<Points> maximum_in(std::string_view cell) {
  const auto number = cell_number(cell);
  if (!number || *number < 0.01 || *number > 1e9) {
    return std::nullopt;
  }
  // Round down, since an LMS skips a mark above its maximum.
  return Points{static_cast<std::int64_t>(*number * 100 + 1e-4)};
}

std::vector<Notice> unsettled(const std::vector<Match>& matches) {
  Notice waiting{{"export.waiting"}};
  Notice stale{{"export.stale_override"}};
  Notice doubtful{{"export.needs_decision"}};
  for (const Match& match : matches) {
    if (match.result == nullptr || match.result->status == Mark::Status::absent) {
      continue;
    }
    if (!match.result->score) {
      const auto& reason = match.result->reason;
      waiting.students.push_back(label(*match.person) + (reason ? ": " + say(*reason) : ""));
    } else if (std::ranges::any_of(match.result->parts, [](const PartResult& part) {
                 return part.overridden && part.overridden->is_stale;
               })) {
      stale.students.push_back(label(*match.person));
    }
    list_open_decisions(*match.result, label(*match.person), doubtful);
  }
  return {stale, doubtful, waiting};
}

Filling fill_column(const ClassResults& results, const Roster& roster, const MarkColumn& column,
                    const Options& options) {
  const Matching matching = match_students(results, roster);
  Filling filling{.warnings = matching.warnings};
  FillingLog log;
  for (const Match& match : matching.matches) {
    const std::string cell = roster.sheet.rows[match.person->row].text(column.index);
    const SheetEntry entry = decide(match, cell, column, options, log);
    if (entry.changed || !options.changed_only) {
      filling.entries.push_back(entry);
    }
  }
  const std::size_t replaced = log.replaced.students.size();
  if (!column.is_certain && !matching.proves_assignment && !options.overwrite && replaced > 1 &&
      replaced * 2 > log.held) {
    throw InputError(
        roster.sheet.file,
        fmt::format("\"{}\" already holds other marks for {} students, so it may be another "
                    "assignment's; add --overwrite if it is the right one",
                    roster.sheet.header.text(column.index), replaced));
  }

  add_notices(filling.warnings, {log.closed});
  add_notices(filling.warnings, unsettled(matching.matches));
  if (options.changed_only && log.held == 0 && !filling.entries.empty()) {
    filling.warnings.push_back({{"export.no_marks_on_sheet"}});
  } else if (options.changed_only && !column.shows_hundredths) {
    filling.warnings.push_back({{"export.rounded_sheet"}});
  }
  add_notices(filling.summary, {log.absent, log.absent_with_mark, log.replaced});
  filling.summary.push_back({filling.entries.empty() ? Message{"export.no_changes"}
                                                     : headline(results, roster, column, filling)});
  return filling;
}

}  // namespace grader::exports
