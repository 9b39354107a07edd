#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/feedback/style.hpp"
#include "grader/store/class_results.hpp"

// A class's marks for the terminal.

namespace grader {

/// A row for each student, with a letter beside each part that failed.
std::string show_table(const ClassResults& results, const Style& style);

/// How the class did, and whom the teacher should look at. It fits a screen for a class of any
/// size.
std::string show_overview(const ClassResults& results, const Style& style);

/// A line that names the first few and counts them all, in the message with that key. Nothing if
/// there are none.
std::string show_students(const std::string& key, const std::vector<StudentIdentity>& students);

std::string show_score(const std::optional<Points>& score);

/// Each line indented and ended. None is broken, so that grep finds a student and their message.
std::string indented(std::string_view text, std::size_t indent);

}  // namespace grader
