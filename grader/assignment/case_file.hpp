#pragma once

#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/util/json_view.hpp"

namespace grader {

/// Reads a case file, whose parts, functions and classes must be those of the assignment.
std::vector<Case> read_case_file(const JsonView& file, const Assignment& assignment);

/// A stand-in as a case file spells it.
nlohmann::ordered_json stand_in_json(const StandIn& stand_in);

}  // namespace grader
