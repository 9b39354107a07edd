#pragma once

#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "grader/tools/review/marked_class.hpp"
#include "grader/util/errors.hpp"

// Decisions as the page sends and receives them.

namespace grader::review {

/// Somebody else changed a decision after the page had read it.
class Conflict : public InputError {
 public:
  using InputError::InputError;
};

nlohmann::json json_of(const Decision& decision, const MarkedClass& marked);

/// Reads the decisions that the page wants saved together. Each says what it replaces, as `was`, so
/// that no tab overwrites what it has not shown. Throws Conflict, and InputError for a decision
/// that cannot be made.
std::vector<Decision> read_decisions(const nlohmann::json& request, const MarkedClass& marked);

}  // namespace grader::review
