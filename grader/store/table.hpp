#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/feedback/style.hpp"
#include "grader/store/class_results.hpp"

// A class's marks for the terminal.

namespace grader {

/// A row for each student, with a letter for the verdict beside each part that failed.
std::string show_table(const ClassResults& results, const Style& style);

/// How the class did, and which students the teacher should look at. Fits on one screen for a class
/// of any size.
std::string show_overview(const ClassResults& results, const Style& style);

/// Formats the message `key` with the first few students' names and a count of the rest. Empty if
/// there are no students.
std::string show_students(const std::string& key, const std::vector<StudentIdentity>& students);

/// Like words_for(), but says of a pending verdict that it is for the teacher to decide.
std::string legend_for(Verdict verdict);

std::string show_score(const std::optional<Points>& score);

/// Indents and ends each line. None is wrapped, so that grep finds a student with their message.
std::string indented(std::string_view text, std::size_t indent);

}  // namespace grader
