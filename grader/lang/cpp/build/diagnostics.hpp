#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/syntax/cpp/tokens.hpp"

namespace grader {

struct Location {
  std::string file;
  Position position;  ///< A line table gives no column, which leaves it 0.
};

/// One error of the compiler or the linker.
struct CompilerError {
  std::string message;

  /// Where it is, and then each place that needed the template that it is in, outwards.
  std::vector<Location> chain;

  std::string undefined_symbol;  ///< Mangled. Empty unless that is what the linker lacks.
};

/// Short, printable, and with the library's types as people write them.
std::string as_message(std::string_view text);

/// The errors in what GCC printed, in order, by the `file:line:column: kind:` of the GNU coding
/// standards. Warnings and notes are left out.
std::vector<CompilerError> parse_errors(std::string_view output);

/// The error of g++ itself, if it could not start one of its programs or that was killed.
std::optional<std::string> failure_of_driver(std::string_view output);

/// All that a linker printed, to be shown and not interpreted.
std::string linker_complaint(std::string_view output);

/// An error as a student is shown it. The line or the column is 0 if it has none.
struct Diagnostic {
  std::string file;
  int line = 0;
  std::string message;
  int column = 0;

  bool operator==(const Diagnostic&) const = default;
};

}  // namespace grader
