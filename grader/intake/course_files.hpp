#pragma once

#include <vector>

#include "grader/util/files.hpp"

namespace grader::intake {

/// The files under a teacher's folder, less what tools leave behind and any assignment inside it.
std::vector<fs::path> course_files_in(const fs::path& folder, int max_depth = 16);

}  // namespace grader::intake
