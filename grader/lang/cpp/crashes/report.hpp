#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/lang/cpp/build/phrase.hpp"

namespace grader::crashes {

/// What a sanitized program said as it stopped.
struct SanitizerReport {
  using Stack = std::vector<std::uint64_t>;  ///< Addresses, innermost first.

  std::string kind;  ///< Such as "null", for the message "cause.null".
  Blanks numbers;
  Stack stack;
  Stack freed_by;  ///< Of memory that was used after that.
};

/// The environment in which a sanitized program reports as read_report() expects.
std::vector<std::string> report_environment();

/// Reads the last report in a program's standard error. The student's code may have chosen every
/// byte of that, so only a kind from a fixed list and some numbers are taken from it.
std::optional<SanitizerReport> read_report(std::string_view standard_error);

/// The same kind and numbers from an exception's type and message, if it is one of the library's.
std::optional<SanitizerReport> read_exception(std::string_view exception);

}  // namespace grader::crashes
