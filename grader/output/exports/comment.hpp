#pragma once

#include <string>
#include <string_view>

#include "grader/store/class_results.hpp"

// A breakdown is the grader's part of a Moodle feedback comment: `[exam: ...]`. It is plain text in
// brackets, because Moodle may strip markup before the next worksheet is downloaded, and the grader
// must then still tell the breakdown from what the teacher wrote.

namespace grader::exports {

bool has_breakdown(std::string_view comment, const ClassResults& results);

/// Adds a graded student's marks by part to the comment. They replace an earlier breakdown, or else
/// follow the teacher's own words.
std::string with_breakdown(std::string_view comment, const ClassResults& results,
                           const StudentResult& student);

/// Escapes a comment so that a spreadsheet does not take it for a formula, and Moodle's CSV reader
/// does not misread it. As HTML, it reads the same as before.
std::string uploadable(std::string_view comment);

}  // namespace grader::exports
