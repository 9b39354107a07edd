#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grader/steps/value.hpp"

namespace grader::steps {

// Converts numbers to and from decimal text exactly as CPython does, in any locale.

/// The shortest text that reads back as the same float.
std::string spell_float(double number);

/// Python's int() and float() of a string, or nothing where they raise ValueError.
std::optional<Int> read_int(std::string_view text, int base = 10);
std::optional<double> read_float(std::string_view text);

/// Python's round() to a number of decimals, which may be negative. Exact ties go to even.
Int round_to(Int number, Int decimals);
double round_to(double number, Int decimals);

}  // namespace grader::steps
