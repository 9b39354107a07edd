#pragma once

#include <string>

#include "grader/steps/calls.hpp"
#include "grader/steps/value.hpp"

namespace grader::steps {

bool is_builtin(const std::string& name);

/// `name` must satisfy is_builtin().
Value call_builtin(const std::string& name, const Invocation& call);

/// The builtins that work on iterables. The caller has already checked their signatures.
namespace builtin {

Value all(const Invocation& call);
Value any(const Invocation& call);
Value count(const Invocation& call);
Value enumerate(const Invocation& call);
Value islice(const Invocation& call);
Value max(const Invocation& call);
Value min(const Invocation& call);
Value next(const Invocation& call);
Value reversed(const Invocation& call);
Value sorted(const Invocation& call);
Value sum(const Invocation& call);
Value zip(const Invocation& call);

}  // namespace builtin
}  // namespace grader::steps
