#include "grader/loading/residues.hpp"

#include <algorithm>
#include <cmath>

#include "grader/steps/decimal.hpp"
#include "grader/steps/literal.hpp"

namespace grader {
namespace {

double magnitude_of(std::string_view decimal) {
  return std::abs(steps::read_float(decimal).value_or(0));
}

/// The largest number in a text that a double holds only after rounding, or else 0.
double largest_rounded_in(std::string_view source) {
  double largest = 0;
  for (const std::string_view each : steps::decimals_in(source)) {
    largest = std::max(largest, steps::is_held_exactly(each) ? 0 : magnitude_of(each));
  }
  return largest;
}

/// When sums cancel, only their last few bits are left. A mean then divides those by a count.
bool has_few_bits(double number) {
  constexpr int most_bits = 12;
  constexpr int largest_count = 1000;
  for (int count = 1; count <= largest_count; ++count) {
    int exponent = 0;
    const double bits = std::ldexp(std::frexp(number * count, &exponent), most_bits);
    if (std::abs(bits - std::round(bits)) < 1e-11) {
      return true;
    }
  }
  return false;
}

/// Numbers within quotes stay, since strings are compared letter for letter.
std::string with_zeros(std::string_view want, double largest_input) {
  const double bound = std::min(largest_input * 1e-12, steps::Tolerance::by_default().relative);
  std::string text;
  const char* copied = want.data();
  for (const std::string_view each : steps::decimals_in(want)) {
    const double size = magnitude_of(each);
    if (size > 0 && size < bound && has_few_bits(size) &&
        std::count(want.data(), each.data(), '\'') % 2 == 0) {
      text.append(copied, each.data()).append("0.0");
      copied = each.data() + each.size();
    }
  }
  return text.append(copied, want.data() + want.size());
}

}  // namespace

void expect_zero_for_residues(Assignment& assignment) {
  for (Case& each : assignment.cases) {
    std::vector<double> largest_inputs;  // Of each step, with those that it needs.
    for (Step& step : each.steps) {
      double largest = largest_rounded_in(step.source);
      for (const std::size_t needed : step.needs) {
        largest = std::max(largest, largest_inputs[needed]);
      }
      largest_inputs.push_back(largest);
      const Part* part = assignment.find_part(step.part);
      if (largest > 0 && part != nullptr && part->tolerance.is_default) {
        step.want = with_zeros(step.want, largest);
      }
    }
  }
}

}  // namespace grader
