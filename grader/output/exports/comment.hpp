#pragma once

#include <string>
#include <string_view>

#include "grader/store/class_results.hpp"

// Our part of a Moodle feedback comment is `[exam: ...]`. It is plain text between brackets
// because Moodle may strip a comment's markup on its way to the next worksheet, where we have to
// tell it from what the teacher wrote.

namespace grader::exports {

bool has_breakdown(std::string_view comment, const ClassResults& results);

/// The comment, with a graded student's marks by part: in place of an earlier breakdown, or else
/// after the teacher's own words.
std::string with_breakdown(std::string_view comment, const ClassResults& results,
                           const StudentResult& student);

/// A comment that reads the same as HTML, and that neither a spreadsheet nor Moodle's CSV reader
/// takes for anything but text.
std::string uploadable(std::string_view comment);

}  // namespace grader::exports
