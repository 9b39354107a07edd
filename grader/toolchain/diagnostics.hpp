#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/util/cpp_tokens.hpp"

namespace grader {

struct Location {
  std::string file;
  Position position;  ///< The linker gives no column, which leaves it 0.
};

/// One error of the compiler or the linker.
struct CompilerError {
  std::string message;

  /// Where it is, and then each place that needed the template that it is in, outwards.
  std::vector<Location> chain;
};

/// The errors in what GCC and the linker printed, in order. Warnings and notes are left out.
std::vector<CompilerError> parse_errors(std::string_view output);

/// An error as a student is shown it. The line or the column is 0 if it has none.
struct Diagnostic {
  std::string file;
  int line = 0;
  std::string message;
  int column = 0;

  bool operator==(const Diagnostic&) const = default;
};

}  // namespace grader
