#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace grader::steps {

/// A Python exception, which a step may expect. what() is the last line of its traceback.
class Raised : public std::runtime_error {
 public:
  Raised(std::string its_type, std::string its_message)
      : std::runtime_error(its_message.empty() ? its_type : its_type + ": " + its_message),
        type(std::move(its_type)),
        message(std::move(its_message)) {}

  std::string type;  ///< Such as "ValueError".
  std::string message;
};

/// Thrown when a step exceeds one of the grader's own limits: fuel, size, nesting or 128-bit
/// integers. Python might have carried on, so a step cannot expect this exception.
class Exhausted : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace grader::steps
