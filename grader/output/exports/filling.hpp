#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <vector>

#include "grader/output/exports/matching.hpp"

// Decides what goes in a sheet's column of marks, by the same rules for every LMS.

namespace grader::exports {

struct MarkColumn {
  std::size_t index = 0;
  Points max;
  std::set<const Person*> closed;  ///< People whose mark is locked, excused or not assigned.
  bool shows_hundredths = true;    ///< If false, marks that look the same may differ.
  bool is_certain = false;         ///< The column is known to be this assignment's.
};

struct SheetEntry : Match {
  std::optional<Points> mark;  ///< On the column's scale. None leaves the cell as it is.
  bool changed = false;        ///< `mark` is set, and may differ from the sheet's.
};

struct Filling {
  std::vector<SheetEntry> entries;  ///< The rows to write: everyone, or only those that changed.
  std::vector<Notice> warnings;
  std::vector<Notice> summary;
};

/// Gives a mark to each graded student, and with `absent_as_zero` a 0 to absent ones who have none.
/// Throws InputError if that would change most marks in a column that may be another assignment's.
Filling fill_column(const ClassResults& results, const Roster& roster, const MarkColumn& column,
                    const Options& options);

/// Parses a column's maximum grade. Returns nothing unless marks can be scaled to it.
std::optional<Points> maximum_in(std::string_view cell);

/// For add_notices(): the students who have no mark yet, or decisions that may be out of date.
std::vector<Notice> unsettled(const std::vector<Match>& matches);

}  // namespace grader::exports
