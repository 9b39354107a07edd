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

/// The work went past one of our own bounds: fuel, size, nesting or 128 bits. Python might have
/// gone on, so no step can expect this.
class Exhausted : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace grader::steps
