#pragma once

#include "grader/output/pages/view.hpp"
#include "grader/store/class_results.hpp"

namespace grader::pages {

/// For repair.mustache: a part's repair as a diff, with its points. False if the part has none.
View repair_view(const PartResult& part);

}  // namespace grader::pages
