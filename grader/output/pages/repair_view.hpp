#pragma once

#include "grader/output/pages/view.hpp"
#include "grader/store/class_results.hpp"

namespace grader::pages {

/// For repair.mustache: a part's repair as a diff, with its points. False if the part has none.
View repair_view(const PartResult& part);

/// Whether the part has a repair that the teacher has neither accepted nor overruled with a mark.
bool has_proposal(const PartResult& part);

/// For repairs.mustache: the first of the class's proposals. False if there are none.
View proposals_view(const ClassResults& results);

}  // namespace grader::pages
