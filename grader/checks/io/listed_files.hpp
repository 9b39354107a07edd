#pragma once

#include <string>

#include "grader/assignment/draft.hpp"

namespace grader::programs {

/// Makes a new whole program a project if its reference is several files, or has another name.
/// Returns a sentence for the teacher.
std::string list_project_files(const ImportDraft& draft);

}  // namespace grader::programs
