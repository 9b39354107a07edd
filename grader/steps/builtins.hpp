#pragma once

#include <string>

#include "grader/steps/calls.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

bool is_builtin(const std::string& name);

/// `name` must satisfy is_builtin().
Value call_builtin(const std::string& name, const Invocation& call);

}  // namespace grader::steps
