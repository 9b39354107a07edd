#pragma once

#include "grader/checks/suite/import/course.hpp"

namespace grader::suites {

/// Gives each suite the data files that its strings, or the reference's, name. A string may also
/// name a folder, or the start of some files' names. Throws InputError if that is too much data.
void find_data_files(Course& course, const fs::path& reference);

}  // namespace grader::suites
