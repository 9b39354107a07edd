#include "grader/run/ties.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "grader/steps/decimal.hpp"
#include "grader/steps/literal.hpp"

namespace grader {
namespace {

using steps::decimals_in;

/// Whether a decimal is a multiple of 1/1024, and so exact in binary: 5.0 and 2.25 are, 0.1 is not.
bool is_held_exactly(std::string_view decimal) {
  const double scaled = steps::read_float(decimal).value_or(0) * 1024;
  return scaled == std::trunc(scaled);
}

std::size_t most_places(const std::vector<std::string_view>& decimals) {
  std::size_t most = 0;
  for (const std::string_view each : decimals) {
    most = std::max(most, each.size() - each.find('.') - 1);
  }
  return most;
}

}  // namespace

std::vector<std::string> perturbed_copies(std::string_view input, bool uses_float) {
  auto decimals = decimals_in(input);
  // Leave exact numbers alone if possible: moving a 5.0 would hide the mistake of > for >=.
  if (!std::ranges::all_of(decimals, is_held_exactly)) {
    std::erase_if(decimals, is_held_exactly);
  }
  const double share = uses_float ? 3e-7 : 1e-12;
  std::vector<std::string> copies;
  // Also alternate the directions, since moving every number the same way leaves a ratio unchanged.
  for (auto [sign, turn] : {std::pair(1, 1), {-1, 1}, {1, -1}, {-1, -1}}) {
    std::string copy;
    const char* from = input.data();
    for (const std::string_view each : decimals) {
      const double moved = steps::read_float(each).value_or(0) * (1 + sign * share);
      copy.append(from, each.data()).append(steps::spell_float(moved));
      from = each.data() + each.size();
      sign *= turn;
    }
    if (!decimals.empty()) {
      copies.push_back(copy.append(from, input.data() + input.size()));
    }
  }
  return copies;
}

bool may_be_order_of_operations(std::string_view input, std::string_view answer) {
  const auto decimals = decimals_in(input);
  return decimals.size() > 2 && !std::ranges::all_of(decimals, is_held_exactly) &&
         most_places(decimals_in(answer)) >= std::max<std::size_t>(2, most_places(decimals));
}

}  // namespace grader
