#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/syntax/cpp/tokens.hpp"

namespace grader {

struct Location {
  std::string file;
  Position position;  ///< A line table gives no column, which leaves it 0.

  /// Inside an instance of a function template, its arguments as GCC writes them: `[with T = int]`.
  std::string instance;
};

/// One error of the compiler or the linker.
struct CompilerError {
  std::string message;

  /// The error's location, then each place that instantiated the template around it, outwards.
  std::vector<Location> chain;

  std::string undefined_symbol;  ///< Mangled. Set only for a linker's undefined reference.
};

/// Makes text short and printable, and spells the library's types as people write them.
std::string as_message(std::string_view text);

/// The errors in what GCC printed, in order, by the `file:line:column: kind:` of the GNU coding
/// standards. Warnings and notes are left out.
std::vector<CompilerError> parse_errors(std::string_view output);

/// The error of the g++ driver itself, if one of its programs could not start or was killed.
std::optional<std::string> failure_of_driver(std::string_view output);

/// A linker's output as one message, which is shown to people and never interpreted.
std::string linker_complaint(std::string_view output);

/// An error as it is shown to a student. `line` and `column` are 0 if unknown.
struct Diagnostic {
  std::string file;
  int line = 0;
  std::string message;
  int column = 0;

  bool operator==(const Diagnostic&) const = default;
};

/// Returns null if no file has that name.
const SourceFile* find_file(const std::vector<SourceFile>& files, const std::string& name);

/// The places of an error that are in these files, innermost first.
std::vector<Location> places_in(const std::vector<SourceFile>& files, const CompilerError& error);

/// The error at the first of those places, if there is one.
std::optional<Diagnostic> diagnostic_in(const std::vector<SourceFile>& files,
                                        const CompilerError& error);

}  // namespace grader
