#pragma once

#include <string>

#include "grader/feedback/disclosure.hpp"
#include "grader/output/pages/view.hpp"
#include "grader/store/class_results.hpp"

namespace grader::pages {

/// For student.mustache. The class is not passed in, so the page cannot reveal another student.
View student_view(const std::string& assignment, const StudentResult& student,
                  const Disclosed& evidence);

}  // namespace grader::pages
