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
  Stack freed_by;  ///< Where the memory was freed, for a use after free.
};

/// The environment in which a sanitized program reports as read_report() expects.
std::vector<std::string> report_environment();

/// Reads the last report in a program's standard error. The student's code can write anything
/// there, so only a kind from a fixed list and some numbers are taken from it.
std::optional<SanitizerReport> read_report(std::string_view standard_error);

/// Like read_report(), for the type and message of an exception that the library throws.
std::optional<SanitizerReport> read_exception(std::string_view exception);

}  // namespace grader::crashes
