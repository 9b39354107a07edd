#pragma once

#include <string>

#include "grader/feedback/disclosure.hpp"
#include "grader/output/pages/view.hpp"
#include "grader/store/class_results.hpp"

namespace grader::pages {

/// For student.mustache. It is not given the class, so it can tell nothing of anyone else.
View student_view(const std::string& assignment, const StudentResult& student,
                  const Disclosed& evidence);

}  // namespace grader::pages
