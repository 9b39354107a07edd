#pragma once

#include "grader/pages/survey.hpp"
#include "grader/pages/view.hpp"

namespace grader::pages {

/// For report.mustache.
View report_view(const ClassResults& results, const Findings& findings);

}  // namespace grader::pages
