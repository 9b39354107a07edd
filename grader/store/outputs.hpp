#pragma once

#include <string>

#include "grader/store/class_results.hpp"

// The files for scripts and spreadsheets that docs/reference/results.md describes.

namespace grader {

std::string results_json(const ClassResults& results);

/// Cells are escaped, so that no name can become a spreadsheet formula.
std::string grades_csv(const ClassResults& results);

/// One student's mark, with all the evidence for it.
std::string record_json(const ClassResults& results, const StudentResult& student);

/// All of a student's record that the teacher's decisions can change. Reads no evidence.
std::string decided_record(const ClassResults& results, const StudentResult& student);

/// The file name for a student's record_json(), valid for any id.
std::string record_name(const std::string& id);

}  // namespace grader
