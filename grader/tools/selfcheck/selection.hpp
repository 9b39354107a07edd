#pragma once

#include <functional>
#include <vector>

#include "grader/run/dependencies.hpp"

namespace grader::selfcheck {

/// Those of a case's steps that students get.
struct Selection {
  Indices kept;

  /// A hidden step that is left out, though it may have changed a value that a kept one uses.
  struct Cut {
    const Step* hidden;
    const Step* user;
  };
  std::vector<Cut> cuts;
};

/// Keeps the public checks and what leads to them, and drops the hidden ones and what leads only to
/// those. A step that leads to neither goes with its neighbours, if `is_shown`. Throws InputError
/// if a public check uses the result of a hidden step.
Selection select_steps(const Case& of, const Assignment& assignment,
                       const std::function<bool(const Step&)>& is_shown);

/// Whether it only calls functions that are declared to leave their arguments alone.
bool changes_nothing(const Step& step, const Assignment& assignment);

/// The kept steps that have to run before a kept one, seeing through those that were dropped.
Indices kept_before(const Case& of, const Step& step, const Indices& kept);

/// The error for a public step that cannot do without a hidden one.
[[noreturn]] void refuse_dependence(const Case& of, const Step& user, const Step& hidden);

}  // namespace grader::selfcheck
