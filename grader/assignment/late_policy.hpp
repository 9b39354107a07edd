#pragma once

#include <optional>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/util/clock_time.hpp"
#include "grader/util/json_view.hpp"

namespace grader {

/// The key "late" of assignment.json. No check depends on it, so it is not in the Assignment.
struct LatePolicy {
  struct Extension {
    JsonView student;  ///< The text of an id, a name or a group, with its place for errors.
    ClockTime deadline;
  };

  ClockTime deadline;
  Decimal per_day;  ///< The share that each day begun takes.
  Decimal cap = {Decimal::scale};
  bool is_of_maximum = false;  ///< The share is of full marks, and not of the student's mark.
  std::vector<Extension> extensions;
};

/// Reads the policy, if any, from the root of assignment.json. Throws InputError.
std::optional<LatePolicy> read_late_policy(const JsonView& root);

}  // namespace grader
