#pragma once

#include <string>
#include <string_view>

#include "grader/steps/value.hpp"

namespace grader::steps {

/// Python's `format % values`, for the conversions `s r d i f e g`, the flags `- + 0` and space,
/// and a width and precision in digits. Throws Raised, also for any other conversion.
std::string percent_format(std::string_view format, const Value& values);

}  // namespace grader::steps
