#pragma once

#include "grader/checks/suite/import/course.hpp"

namespace grader::suites {

/// Gives each suite the data files that its strings, or the reference's, name. A string may also
/// name a folder, or the start of some files' names. Such a folder gives a public suite no file
/// that only a hidden suite names, here or in `stored_hidden`. Throws InputError if there are too
/// many.
void find_data_files(Course& course, const fs::path& reference, const CourseFiles& stored_hidden);

}  // namespace grader::suites
