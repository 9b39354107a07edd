#pragma once

#include <compare>
#include <cstddef>
#include <optional>

#include "grader/steps/value.hpp"

namespace grader::steps {

// Python's numbers. As in Python, a bool counts as an int. An operation whose integer result would
// need more than 128 bits throws Exhausted.

__extension__ using Magnitude = unsigned __int128;
Magnitude magnitude(Int number);

Int checked_add(Int left, Int right);
Int checked_subtract(Int left, Int right);
Int checked_multiply(Int left, Int right);

bool is_number(const Value& value);
std::optional<Int> if_int(const Value& value);

/// Converts an argument that must be an int. Throws Raised if it is not.
Int to_int(const Value& value);

/// Clamps a number to the range of std::size_t, such as for an amount of fuel to spend.
std::size_t to_count(Int number);

/// Python's int() of a float. Throws Raised for nan and the infinities.
Int whole_part(double number);

// The values passed to the functions below must be numbers.

double to_double(const Value& number);

/// The comparison is exact, even between a float and an int that no float can represent.
std::partial_ordering compare_numbers(const Value& left, const Value& right);

/// Whether the numbers are equal, or within the tolerance if either is a float. An infinity is
/// close only to itself, and nan to nothing. `right` is the expected value.
bool is_close(const Value& left, const Value& right, const Tolerance& tolerance);

}  // namespace grader::steps
