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
  std::set<const Person*> closed;  ///< Those whose mark the LMS would not change, or should not.
  bool shows_hundredths = true;    ///< If not, marks that look the same may differ.
  bool is_certain = false;         ///< It is known to be this assignment's column.
};

struct SheetEntry : Match {
  std::optional<Points> mark;  ///< On the column's scale. None leaves the cell as it is.
  bool changed = false;        ///< It has a mark, which is not the one on the sheet.
};

struct Filling {
  std::vector<SheetEntry> entries;  ///< The rows to write: everyone, or only those that changed.
  std::vector<Notice> warnings;
  std::vector<Notice> summary;
};

/// Only a graded student gets a mark, or an absent one if that is asked for and they have none.
/// Throws InputError if it would overturn most of a column that may be another assignment's.
Filling fill_column(const ClassResults& results, const Roster& roster, const MarkColumn& column,
                    const Options& options);

/// A sheet's maximum, if the cell has one that marks can be scaled to.
std::optional<Points> maximum_in(std::string_view cell);

/// Warns of the students who have no mark yet, and of overrides that may be out of date.
std::vector<Notice> unsettled(const std::vector<Match>& matches);

}  // namespace grader::exports
