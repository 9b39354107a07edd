#include "grader/checks/io/trial_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "grader/checks/io/comparison.hpp"
#include "grader/checks/io/excerpt.hpp"
#include "grader/checks/io/execution.hpp"
#include "grader/checks/io/validator.hpp"
#include "grader/run/ties.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/unicode.hpp"

namespace grader::programs {
namespace {

std::vector<std::string> options_of(const WholeProgram& program, const IoTest& trial) {
  std::vector<std::string> options = program.options;
  options.insert(options.end(), trial.options.begin(), trial.options.end());
  return options;
}

/// The part's tolerance applies if the options set none. A Kattis problem has no default tolerance.
OutputRules comparison_for(const WholeProgram& program, const IoTest& trial,
                           const steps::Tolerance& tolerance) {
  OutputRules rules = OutputRules::of(program.compare, options_of(program, trial));
  if (rules.absolute || rules.relative || tolerance.is_zero()) {
    return rules;
  }
  if (!tolerance.is_default) {
    rules.absolute = tolerance.absolute;
    rules.relative = tolerance.relative;
  } else if (program.compare == WholeProgram::CompareBy::lines) {
    rules.rounding = tolerance;
  }
  return rules;
}

void show_difference(const Difference& difference, const fs::path& answer, const fs::path& output,
                     Attempt& attempt) {
  constexpr std::array keys = {"trial.word", "trial.spacing", "trial.ends_early", "trial.goes_on"};
  constexpr std::size_t max_word_bytes = 30;
  const bool names_words =
      std::max(difference.expected.size(), difference.got.size()) <= max_word_bytes ||
      difference.kind != Difference::Kind::word;
  attempt.remark = {names_words ? keys.at(static_cast<std::size_t>(difference.kind)) : "trial.line",
                    {{"line", std::to_string(line_at(output, difference.in_output))},
                     {"expected", abbreviate(difference.expected, max_word_bytes)},
                     {"got", abbreviate(difference.got, max_word_bytes)}}};
  if (!is_short(answer) || !is_short(output)) {
    attempt.expected = excerpt_around(answer, difference.in_answer);
    attempt.got = excerpt_around(output, difference.in_output);
  }
}

/// Whether the validator can judge the teacher's answer. If so, a failure is due to the student's
/// output, and the validator is not broken.
bool can_judge_answer(const Validator& validator, const IoTest& trial,
                      const std::vector<std::string>& options) {
  try {
    validator.judge(trial, trial.answer, options);
    return true;
  } catch (const Fault&) {
    return false;
  }
}

/// Tests whether an output that is wrong only in last digits is due to rounding ties: see ties.hpp.
void reconsider_ties(const Execution& execution, const OutputRules& rules, const Program& program,
                     const Tools& tools, Attempt& attempt) {
  constexpr std::size_t max_input_bytes = std::size_t{1} << 20;

  IoTest trial = *trial_of(*attempt.step);
  std::vector<Difference> open;
  if (!rules.rounding.is_default ||
      first_difference(trial.answer, execution.output(), rules, &open)) {
    return;
  }
  const std::string word = open.front().expected;
  const std::string input =
      fs::file_size(trial.input) <= max_input_bytes ? read_file(trial.input) : "";
  const TempDir folder(tools.scratch());
  trial.input = folder / "input";
  bool was_tested = false;
  for (const std::string& moved : perturbed_copies(input, program.uses_float)) {
    write_file(trial.input, moved);
    const Execution again(program, trial, time_for(Allowance::full, program.limits.cpu), tools);
    std::vector<Difference> still;
    if (again.failure() || first_difference(trial.answer, again.output(), rules, &still)) {
      continue;
    }
    was_tested = true;
    std::erase_if(open, [&](const Difference& each) {
      return std::ranges::count(still, each.in_answer, &Difference::in_answer) == 0;
    });
    if (open.empty()) {
      if (may_be_order_of_operations(input, word)) {
        attempt.verdict = Verdict::passed;
      } else {
        attempt.stop({Verdict::pending, {"tie"}});
      }
      return;
    }
  }
  if (!was_tested && open.size() == 1) {
    attempt.stop({Verdict::pending, {"tie.untested"}});
  }
}

Attempt assess(const Execution& execution, const Step& step, const Program& program, Tools& tools) {
  const Part& part = *tools.assignment().find_part(step.part);
  const Exercise& exercise = *program.exercise;
  const IoTest& trial = *trial_of(step);
  Attempt attempt{.step = &step, .got = start_of(execution.output())};
  attempt.standard_error = execution.standard_error();
  attempt.input = start_of(trial.input);
  attempt.expected = start_of(trial.answer);
  if (const auto failure = execution.failure()) {
    attempt.stop(*failure);
    return attempt;
  }

  // Building a validator takes the gate, so get it before locking.
  const Validator* validator = tools.get<Validators>().of(exercise);
  const auto lock = tools.gate().together();
  if (validator != nullptr) {
    const auto options = options_of(*program_of(exercise), trial);
    Validator::Judgement judgement;
    try {
      judgement = validator->judge(trial, execution.output(), options);
    } catch (const Fault&) {
      if (!can_judge_answer(*validator, trial, options)) {
        throw;
      }
      attempt.verdict = Verdict::pending;
      attempt.stopped = {"trial.unjudged", {{"trial", step.source}}};
      return attempt;
    }
    if (!judgement.accepted) {
      attempt.verdict = Verdict::wrong_answer;
      attempt.remark = {judgement.message.empty() ? "trial.rejected" : "trial.rejected_because",
                        {{"message", judgement.message}}};
    } else if (!judgement.score.empty() && part.points != Decimal{}) {
      attempt.verdict = Verdict::pending;
      attempt.stopped = {"trial.scored", {{"score", judgement.score}, {"trial", step.source}}};
    }
    return attempt;
  }
  const OutputRules rules =
      comparison_for(*program_of(exercise), trial,
                     program.uses_float ? part.tolerance.for_float() : part.tolerance);
  if (const auto difference = first_difference(trial.answer, execution.output(), rules)) {
    attempt.verdict = Verdict::wrong_answer;
    show_difference(*difference, trial.answer, execution.output(), attempt);
    reconsider_ties(execution, rules, program, tools, attempt);
  }
  return attempt;
}

}  // namespace

void require_sound_options(const Step& step, const Assignment& assignment) {
  const Part* part = trial_of(step) ? assignment.find_part(step.part) : nullptr;
  const WholeProgram* program =
      part == nullptr ? nullptr : program_of(*assignment.find_exercise(part->exercise));
  try {
    if (program && program->validator.empty()) {
      comparison_for(*program, *trial_of(step), part->tolerance);
    }
  } catch (const std::invalid_argument& error) {
    throw InputError(assignment.folder, fmt::format(R"(exercise "{}", trial {}: {})",
                                                    part->exercise, step.source, error.what()));
  }
}

Attempt run_trial(const Step& step, const Program& program, Allowance allowance, Tools& tools) {
  IoTest trial = *trial_of(step);
  const auto try_it = [&] {
    return assess(*Execution::timed(program, trial, allowance, tools), step, program, tools);
  };
  Attempt attempt = try_it();
  // The input has no final newline. One correct program needs it, and another would count it. The
  // trial does not say whether it was left out on purpose, so passing either way is enough.
  if (attempt.verdict != Verdict::passed && lacks_last_newline(trial.input)) {
    trial.is_verbatim = true;
    attempt = try_it().verdict == Verdict::passed ? Attempt() : attempt;
  }
  return attempt.verdict == Verdict::passed ? Attempt{.step = &step} : attempt;
}

}  // namespace grader::programs
