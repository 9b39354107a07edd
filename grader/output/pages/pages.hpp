#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "grader/store/class_results.hpp"

namespace grader {

/// Writes FOLDER/report.html for the teacher, and each student's pages. Each
/// thread holds one student's evidence at a time. Serves as PageWriter::write. Throws Fault.
void write_pages(const ClassResults& results, const std::filesystem::path& folder,
                 const std::set<std::string>& unchanged = {});

/// One student's page as self-contained HTML, which is safe to send to them. Thread-safe.
std::string student_page(const ClassResults& results, const StudentResult& student);

}  // namespace grader
