#pragma once

#include <string>
#include <vector>

#include "grader/report/style.hpp"
#include "grader/scoring/mark.hpp"

namespace grader {

/// A class's marks for the terminal: a row for each student, a letter beside each part that failed,
/// and then why any student has no mark. There must be at least one mark.
std::string show_table(const std::vector<Mark>& marks, const Style& style);

/// The same marks as CSV. No name can become a spreadsheet formula.
std::string grades_csv(const std::vector<Mark>& marks);

}  // namespace grader
