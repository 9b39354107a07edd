#pragma once

#include <string>
#include <string_view>
#include <vector>

// A mean of 3.275 is printed as 3.27 or as 3.28, by the order in which it was added up. Code that
// truncates prints 3.27 too. Only the first changes its answer if its input moves very slightly.

namespace grader {

/// Copies of a text, each with its decimals moved up or down by little more than rounding error.
/// None if it has no decimals.
std::vector<std::string> perturbed_copies(std::string_view input, bool uses_float);

/// Whether a tie can come from the order of operations. If not, the exercise may be about that very
/// tie, as one on rounding is, and the teacher has to decide.
bool may_be_order_of_operations(std::string_view input, std::string_view answer);

}  // namespace grader
