#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace grader {

// These exceptions are two of the three kinds of failure. The third, a student's failure, is an
// outcome, and never leaves the judge as an exception.

/// The user gave a file or an option that cannot be used. Exit code 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  InputError(const std::filesystem::path& file, const std::string& cause)
      : std::runtime_error(file.string() + ": " + cause) {}
  InputError(const std::filesystem::path& file, int line, const std::string& cause)
      : InputError(file.string() + ":" + std::to_string(line), cause) {}
};

/// The grader or the machine failed. Exit code 3, and never a zero for a student.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace grader
