#pragma once

#include <map>
#include <string>

#include "grader/steps/calls.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

/// A method of a list, tuple, set, dict or string.
struct Method {
  enum class Effect { reads, changes };

  Signature signature;
  Value (*run)(const Value& self, const Invocation& call);
  Effect effect = Effect::reads;
};

using Methods = std::map<std::string, Method>;

const Methods& string_methods();

/// Null if the value's type has no such method.
const Method* find_method(const Value& self, const std::string& name);

}  // namespace grader::steps
