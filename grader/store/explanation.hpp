#pragma once

#include <string>

#include "grader/feedback/style.hpp"
#include "grader/store/class_results.hpp"

namespace grader {

/// Everything behind one student's mark, including hidden checks. Checks that passed are only
/// counted, unless `list_all`.
std::string show_explanation(const ClassResults& results, const StudentResult& student,
                             bool list_all, const Style& style);

/// A student and their mark, on one line.
std::string show_headline(const StudentResult& student);

/// The lines that a repair changes, each change under its file and line.
std::string show_diff(const std::string& diff, const Style& style);

/// Sets a part's automatic mark against the one that its repair proposes. It must have a repair.
Message repair_points(const PartResult& part);

/// The command that accepts the repairs proposed for a student.
std::string accept_command(const StudentResult& student);

}  // namespace grader
