#pragma once

#include <string>
#include <string_view>
#include <vector>

// A mean of 3.275 prints as 3.27 or 3.28, depending on the order of the additions. Wrong code that
// truncates also prints 3.27. Only the right code changes its answer when the input moves slightly.

namespace grader {

/// Returns copies of `input` with each decimal number moved up or down by little more than rounding
/// error. Returns no copies if it has no decimal numbers.
std::vector<std::string> perturbed_copies(std::string_view input, bool uses_float);

/// Whether a tie can come from the order of operations. If not, the exercise may be about that very
/// tie, as one on rounding is, and the teacher has to decide.
bool may_be_order_of_operations(std::string_view input, std::string_view answer);

}  // namespace grader
