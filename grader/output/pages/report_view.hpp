#pragma once

#include "grader/output/pages/survey.hpp"
#include "grader/output/pages/view.hpp"

namespace grader::pages {

/// For report.mustache.
View report_view(const ClassResults& results, const Findings& findings);

}  // namespace grader::pages
