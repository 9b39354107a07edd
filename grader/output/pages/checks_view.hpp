#pragma once

#include "grader/output/pages/survey.hpp"
#include "grader/output/pages/view.hpp"

namespace grader::pages {

/// For review.mustache: the checks that most of the class fails in the same way, by part.
View::List warnings_view(const ClassResults& results, const Findings& findings);

/// For clusters.mustache and smallest.mustache: a card for each group of students who fail alike.
View::List clusters_view(const ClassResults& results, const Findings& findings);
View::List counterexamples_view(const ClassResults& results, const Findings& findings);

/// For checks.mustache: every check's figures and commonest failures, by part.
View::List checks_view(const ClassResults& results, const Findings& findings);

}  // namespace grader::pages
