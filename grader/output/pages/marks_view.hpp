#pragma once

#include <optional>
#include <vector>

#include "grader/output/pages/review.hpp"
#include "grader/output/pages/view.hpp"

namespace grader::pages {

/// For people.mustache: links to the teacher's pages about the first few students, at `part` if it
/// is given, and the row numbers that select them all in the table of marks.
View people_view(const ClassResults& results, const Students& students,
                 std::optional<std::size_t> part);

/// For spread.mustache: the class's figures and its histogram. False if nobody has a mark.
View spread_view(const ClassResults& results);

/// For marks.mustache: a row for each student.
View marks_view(const ClassResults& results, const std::vector<Concern>& queue);

}  // namespace grader::pages
