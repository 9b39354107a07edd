#pragma once

#include <filesystem>

#include "grader/output/exports/filling.hpp"

namespace grader::exports {

/// Throws InputError unless the file is Moodle's grading worksheet.
Roster read_worksheet(const std::filesystem::path& file);

/// Throws InputError unless the assignment is graded in points.
MarkColumn grade_column(const Roster& worksheet);

}  // namespace grader::exports
