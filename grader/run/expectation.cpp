#include "grader/run/expectation.hpp"

#include <algorithm>
#include <array>

#include "grader/assignment/showing.hpp"
#include "grader/run/reordering.hpp"
#include "grader/steps/matching.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

using PieceOrigin = steps::Piece::Origin;

/// Whether printed text may be ignored as the student's debugging output. It may not if the check
/// expects no output and may call a teacher's helper, which could be reporting a failure.
bool may_ignore_printing(const Step& step, const Part& part) {
  const auto is_given = [](const steps::Callee& callee) { return callee.exercise.empty(); };
  return !part.prints && (!step.want.empty() || !step.is_check ||
                          (step.code && std::ranges::none_of(step.code->callees, is_given)));
}

}  // namespace

steps::Tolerance Expectation::tolerance() const {
  if (part == nullptr || !uses_float) {
    return part == nullptr ? steps::Tolerance() : part->tolerance;
  }
  steps::Tolerance single = part->tolerance.for_float();
  if (single.is_default && where.is_generated) {
    single.absolute = 1e-5;  // Generated checks round to six decimals, and inputs may cancel out.
  }
  return single;
}

steps::Tolerance Expectation::comparison_tolerance() const {
  const auto has = [&](const char* text) { return step.source.find(text) != std::string::npos; };
  const bool is_negated =
      !has(" and ") && !has(" or ") && !has(" if ") &&
      std::ranges::any_of(
          std::array{"not ", "not(", "assert not ", "assert not(", "print(not ", "print(not("},
          [&](const char* opening) { return step.source.starts_with(opening); });
  const bool denies = ((has("!=") || has(" not in ")) && !has("==")) != is_negated;
  const bool expects_truth = step.want == "True\n" || step.source.starts_with("assert");
  const bool expects_difference = denies ? expects_truth : step.want == "False\n";
  const steps::Tolerance found = tolerance();
  return found.is_default && expects_difference ? steps::Tolerance() : found;
}

bool Expectation::is_met_by(const steps::Transcript& got, Printing& printing) const {
  if (!step.raises.empty()) {
    return false;
  }
  auto options = steps::MatchOptions::named(step.options);
  options.ordered |= step.want.find('{') != std::string::npos && asks_for_order(where, step);
  const auto fits = [&](const steps::Transcript& output) {
    return steps::matches(output, step.want, options, tolerance());
  };
  const auto is_students = [](const steps::Piece& piece) {
    return piece.origin == PieceOrigin::student;
  };
  const bool has_printed = std::ranges::any_of(got.pieces(), is_students);
  if (fits(got)) {
    if (has_printed && std::ranges::all_of(got.pieces(), is_students)) {
      printing.as_answer.insert(&step);
    }
    return true;
  }
  if (part == nullptr || step.part != part->name) {
    return false;
  }
  const bool ignores_result =
      (!step.is_check && step.want.empty()) ||
      (showing_of(step, *exercise).is_void() && !is_marked_as_returning(step));
  const steps::Transcript kept = ignores_result ? got.without(PieceOrigin::prompt) : got;
  if (ignores_result && fits(kept)) {
    return true;
  }
  if (has_printed && may_ignore_printing(step, *part) && fits(kept.without(PieceOrigin::student))) {
    printing.ignored.insert(&step);
    return true;
  }
  return false;
}

bool Expectation::is_met_by(const std::vector<std::string>& types, std::string_view message) const {
  // Without a traceback, the step expects an exception only if its output is the class's name.
  const std::string& raises = step.raises.empty() ? step.want : step.raises;
  const bool is_named = !types.empty() && !step.want.empty() &&
                        types[0].substr(types[0].find_last_of(".:") + 1) == trim(step.want);
  return (is_exception() || is_named) &&
         steps::matches_exception(types, message, raises, steps::MatchOptions::named(step.options),
                                  tolerance());
}

bool Expectation::is_exception() const {
  return !step.raises.empty() ||
         (names_exception(step.want) && step.source.find("print") == std::string::npos);
}

}  // namespace grader
