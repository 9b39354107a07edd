#pragma once

#include <string>

#include "grader/output/pages/view.hpp"
#include "grader/store/disclosed_result.hpp"

namespace grader::pages {

/// For student.mustache. It is given only what the student may read, so it cannot reveal more.
View student_view(const std::string& assignment, const DisclosedResult& shown);

}  // namespace grader::pages
