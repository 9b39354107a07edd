#pragma once

#include <functional>
#include <vector>

#include "grader/run/dependencies.hpp"

namespace grader::selfcheck {

/// The steps of a case that students get.
struct KeptSteps {
  Indices kept;

  /// A hidden step that is left out, although it may have changed a value that a kept step uses.
  struct Cut {
    const Step* hidden;
    const Step* user;
  };
  std::vector<Cut> cuts;
};

/// Keeps the public checks and the steps they depend on. Drops the hidden checks and the steps that
/// only they depend on. Any other step is kept if `is_shown` and its neighbouring check is public.
/// Throws InputError if a public check uses the result of a hidden step.
KeptSteps select_steps(const Case& of, const Assignment& assignment,
                       const std::function<bool(const Step&)>& is_shown);

/// Whether the step only calls functions that are declared not to change their arguments.
bool changes_nothing(const Step& step, const Assignment& assignment);

/// The kept steps that must run before `step`, following dependencies through dropped steps.
Indices kept_before(const Case& of, const Step& step, const Indices& kept);

/// Throws the InputError for a public step that depends on a hidden one.
[[noreturn]] void refuse_dependence(const Case& of, const Step& user, const Step& hidden);

}  // namespace grader::selfcheck
