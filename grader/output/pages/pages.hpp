#pragma once

#include <filesystem>
#include <string>

#include "grader/store/class_results.hpp"

namespace grader {

/// Writes FOLDER/report.html for the teacher, and a page for each student in FOLDER/pages/. Holds
/// one student's evidence at a time on each thread. A PageWriter. Throws Fault.
void write_pages(const ClassResults& results, const std::filesystem::path& folder);

/// A page that stands alone, and is safe to send to that student. From any thread.
std::string student_page(const ClassResults& results, const StudentResult& student);

}  // namespace grader
