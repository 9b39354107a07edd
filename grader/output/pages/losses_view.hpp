#pragma once

#include "grader/output/pages/view.hpp"
#include "grader/store/class_results.hpp"

namespace grader::pages {

/// For losses.mustache, which only the teacher sees: a part's broken rules and failed checks, each
/// with what it cost, its smallest failing input and its repair.
View losses_view(const PartResult& part, const PartEvidence& evidence);

}  // namespace grader::pages
