#pragma once

#include <vector>

#include "grader/output/pages/review.hpp"
#include "grader/output/pages/view.hpp"

namespace grader::pages {

/// For people.mustache: links to the first few students' pages, and the row numbers that select
/// them all in the table of marks.
View people_view(const ClassResults& results, const Students& students);

/// For spread.mustache: the class's figures and its histogram. False if nobody has a mark.
View spread_view(const ClassResults& results);

/// For marks.mustache: a row for each student.
View marks_view(const ClassResults& results, const std::vector<Concern>& queue);

}  // namespace grader::pages
