#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace grader {

// There are three kinds of failure. A student's is an outcome, and never an exception that leaves
// the judge. The other two are these.

/// The user gave us something that we cannot use. Exit code 2.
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
