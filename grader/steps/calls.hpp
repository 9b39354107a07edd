#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "grader/steps/evaluator.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

/// A call whose arguments have been evaluated.
struct Invocation {
  Evaluator& evaluator;
  Values args;
  std::map<std::string, Value> keywords;

  Value keyword_or(const std::string& name, const Value& absent) const;
  Value arg_or(std::size_t position, const Value& absent) const;
};

/// The arguments that a builtin, or a method of a built-in type, accepts.
struct Signature {
  static constexpr std::size_t many = ~std::size_t{0};

  std::size_t least = 0;
  std::size_t most = 0;
  std::vector<std::string_view> keywords;

  /// Throws Raised if the call's arguments do not match.
  void check(const std::string& name, const Invocation& call) const;
};

/// Calls a builtin, a declared function or class, a bound method or an object.
Value call_value(const Value& function, Invocation call);

/// Calls `self.name(...)`, where `self` is an object or a value of a built-in type.
Value call_method(const Value& self, const std::string& name, Invocation call);

Value get_attribute(const Value& self, const std::string& name);
void set_attribute(const Value& self, const std::string& name, const Value& value);

// The parameters of the functions that implement builtins and methods.
using Self = const Value&;
using Invoked = const Invocation&;

bool is_builtin(const std::string& name);

/// `name` must satisfy is_builtin().
Value call_builtin(const std::string& name, const Invocation& call);

/// A method of a list, tuple, set, dict or string.
struct Method {
  enum class Effect { reads, changes };

  Signature signature;
  Value (*run)(Self self, Invoked call);
  Effect effect = Effect::reads;
};

using Methods = std::map<std::string, Method>;

const Methods& string_methods();

/// Null if the value's type has no such method.
const Method* find_method(const Value& self, const std::string& name);

}  // namespace grader::steps
