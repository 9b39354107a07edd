#pragma once

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>

#include "grader/util/errors.hpp"

namespace grader::sandbox {

[[noreturn]] inline void fail_to(std::string_view action, int error = errno) {
  throw Fault("the sandbox cannot " + std::string(action) + ": " +
              std::generic_category().message(error));
}

/// Returns a system call's result, or throws Fault if it is negative. `action` completes the
/// message "the sandbox cannot ...".
template <class Result>
Result checked(Result result, std::string_view action) {
  if (result < 0) {
    fail_to(action);
  }
  return result;
}

}  // namespace grader::sandbox
