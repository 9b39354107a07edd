#pragma once

#include <compare>
#include <cstddef>
#include <optional>

#include "grader/steps/value.hpp"

namespace grader::steps {

// Python's numbers. A bool is an int here, as it is there. An int that would need more than
// 128 bits throws Exhausted.

__extension__ using Magnitude = unsigned __int128;
Magnitude magnitude(Int number);

Int checked_add(Int left, Int right);
Int checked_subtract(Int left, Int right);
Int checked_multiply(Int left, Int right);

bool is_number(const Value& value);
std::optional<Int> if_int(const Value& value);

/// For an argument that must be an int. Throws Raised.
Int to_int(const Value& value);

/// An amount to pay for: 0 if it is negative, and the greatest size if it does not fit.
std::size_t to_count(Int number);

/// Python's int() of a float. Throws Raised for nan and the infinities.
Int whole_part(double number);

// The values given to these must be numbers.

double to_double(const Value& number);

/// Exact, even between a float and an int that no float can hold.
std::partial_ordering compare_numbers(const Value& left, const Value& right);

/// Equal, or within the tolerance if either is a float. An infinity is close only to itself, and
/// nan to nothing. `right` is the expected one.
bool is_close(const Value& left, const Value& right, const Tolerance& tolerance);

}  // namespace grader::steps
