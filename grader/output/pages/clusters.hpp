#pragma once

#include <span>
#include <vector>

#include "grader/output/pages/survey.hpp"

namespace grader::pages {

/// Groups the students by mistake, given the checks of one part. Each `example` has only its id.
std::vector<Cluster> clusters_in(std::span<const CheckSummary> checks);

}  // namespace grader::pages
