#include <algorithm>
#include <cmath>
#include <map>

#include "grader/loading/corrections.hpp"
#include "grader/steps/decimal.hpp"
#include "grader/steps/literal.hpp"

namespace grader {
namespace {

double magnitude_of(std::string_view decimal) {
  return std::abs(steps::read_float(decimal).value_or(0));
}

/// The count and the largest size of the decimals in a step's input, or in a part's answers.
struct Decimals {
  std::size_t count = 0;
  double largest = 0;

  void add(const Decimals& more) {
    count = std::min<std::size_t>(count + more.count, 1000);
    largest = std::max(largest, more.largest);
  }

  void add(std::string_view text) {
    for (const std::string_view each : steps::decimals_in(text)) {
      add({1, magnitude_of(each)});
    }
  }
};

/// Whether `number` has few significant bits, as a cancelled sum does, or is a mean of such a sum.
bool has_few_bits(double number, std::size_t largest_count) {
  constexpr int most_bits = 12;
  for (std::size_t count = 1; count <= largest_count; ++count) {
    int exponent = 0;
    const double bits =
        std::ldexp(std::frexp(number * static_cast<double>(count), &exponent), most_bits);
    if (std::abs(bits - std::round(bits)) < 1e-11) {
      return true;
    }
  }
  return false;
}

bool is_residue(std::string_view decimal, const Decimals& inputs, const Decimals& answers) {
  const double size = magnitude_of(decimal);
  const bool has_all_digits = decimal.size() > 16;
  // A residue needs three terms or more, since two numbers give the same sum in either order.
  const bool is_cancelled_sum = inputs.count > 2 && size < inputs.largest * 1e-12 &&
                                size < steps::Tolerance::by_default().relative &&
                                has_few_bits(size, inputs.count);
  const bool is_among_ordinary_answers = size > 1e-18 && size < 1e-13 && answers.largest > 1e-3;
  return has_all_digits && (is_cancelled_sum || is_among_ordinary_answers);
}

/// Replaces the residues in `want` with 0.0, except within quotes: strings are compared exactly.
std::string with_zeros(std::string_view want, const Decimals& inputs, const Decimals& answers) {
  std::string text;
  std::size_t copied = 0;
  for (const std::string_view each : steps::decimals_in(want)) {
    const auto at = static_cast<std::size_t>(each.data() - want.data());
    const bool is_quoted = std::ranges::count(want.substr(0, at), '\'') % 2 == 1 &&
                           want.find('\'', at) != std::string_view::npos;
    if (is_residue(each, inputs, answers) && !is_quoted) {
      text.append(want, copied, at - copied).append("0.0");
      copied = at + each.size();
    }
  }
  return text.append(want, copied);
}

}  // namespace

void expect_zero_for_residues(Assignment& assignment) {
  std::map<std::string, Decimals> answers;  // By part.
  for (const Step& step : assignment.all_steps()) {
    answers[step.part].add(step.want);
  }
  for (Case& each : assignment.cases) {
    std::vector<Decimals> inputs;  // For each step, including the steps that it needs.
    for (Step& step : each.steps) {
      inputs.emplace_back().add(step.source);
      for (const std::size_t needed : step.needs) {
        inputs.back().add(inputs[needed]);
      }
      const Part* part = assignment.find_part(step.part);
      if (part != nullptr && part->tolerance.is_default &&
          step.want.find("e-") != std::string::npos) {
        step.want = with_zeros(step.want, inputs.back(), answers[step.part]);
      }
    }
  }
}

}  // namespace grader
