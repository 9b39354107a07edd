#pragma once

#include <string>

#include "grader/feedback/style.hpp"
#include "grader/store/class_results.hpp"

namespace grader::repair {

/// Each repair's changed lines and its proposed mark, for a teacher.
std::string repairs_text(const ClassResults& results, const Style& style);

/// What `grader repair --json` prints.
std::string repairs_json(const ClassResults& results);

}  // namespace grader::repair
