#pragma once

#include "grader/output/pages/survey.hpp"
#include "grader/output/pages/view.hpp"

namespace grader::pages {

/// For warnings.mustache: the checks that most of the class fails in the same way, by part.
View::List warnings_view(const ClassResults& results, const Findings& findings);

/// For clusters.mustache.
View::List clusters_view(const ClassResults& results, const Findings& findings);

/// For checks.mustache: every check's figures and commonest failures, by part.
View::List counterexamples_view(const ClassResults& results, const Findings& findings);
View::List checks_view(const ClassResults& results, const Findings& findings);

}  // namespace grader::pages
