#pragma once

#include <map>

#include "grader/output/pages/code_view.hpp"
#include "grader/output/pages/view.hpp"
#include "grader/store/disclosed_result.hpp"

// What the student's page and the teacher's page both show of a mark.

namespace grader::pages {

/// For heading.mustache, parts.mustache and examples.mustache: the student, the total, and why it
/// differs from the sum of the parts. Each of `parts` has been through add_marking().
View total_view(const std::string& assignment, const DisclosedResult& shown, View::List parts);

/// Adds, for parts.mustache and decisions.mustache, a part's mark and the teacher's decisions on
/// it.
void add_marking(View& view, const PartResult& part, const DisclosedPart& evidence,
                 std::size_t index);

bool has_decisions(const PartResult& part);

/// Puts each of the teacher's comments beside its line, unless the code has changed since.
void place_comments(const StudentResult& student, std::map<CodeLine, LineNotes>& lines);

}  // namespace grader::pages
