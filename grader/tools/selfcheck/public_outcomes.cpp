#include "grader/tools/selfcheck/public_outcomes.hpp"

#include <algorithm>
#include <set>

#include "grader/feedback/catalogue.hpp"

namespace grader::selfcheck {
namespace {

/// The first hidden step that runs because a public one depends on it, or null.
const Step* first_needed_hidden_step(const Case& where) {
  const Step* first = nullptr;
  std::set<std::size_t> needed;
  for (std::size_t index = where.steps.size(); index-- > 0;) {
    const Step& step = where.steps[index];
    if (!step.hidden || needed.contains(index)) {
      first = step.hidden ? &step : first;
      needed.insert(step.needs.begin(), step.needs.end());
      needed.insert(step.after.begin(), step.after.end());
    }
  }
  return first;
}

/// Code that has been given hidden values could repeat them in any later output.
void withhold(Outcome& outcome) {
  Attempt& attempt = outcome.attempt;
  const Step* first = first_needed_hidden_step(*outcome.where);
  if (attempt.verdict == Verdict::passed || first == nullptr || attempt.step < first) {
    return;
  }
  const bool is_hidden = attempt.step->hidden;
  const Message withheld{is_hidden ? "page.withheld.step" : "page.withheld.answer"};
  const bool has_no_values = attempt.cause() == Cause::unusable_file ||
                             attempt.cause() == Cause::not_run || is_from_intake(attempt.cause());
  attempt = {.step = is_hidden ? outcome.check : attempt.step,
             .verdict = attempt.verdict,
             .stopped = has_no_values ? *attempt.stopped : withheld};
}

bool is_only_hidden(const std::string& call, const Assignment& assignment) {
  std::set<bool> kinds;
  for (const Case& each : assignment.cases) {
    for (const Step& step : each.steps) {
      if (step.source == call) {
        kinds.insert(step.hidden);
      }
    }
  }
  return kinds == std::set{true};
}

}  // namespace

SubmissionOutcomes public_outcomes(SubmissionOutcomes outcomes, const Assignment& assignment) {
  std::erase_if(outcomes.parts,
                [](const PartOutcomes& each) { return each.part->has_secret_name; });
  std::erase_if(outcomes.failed_examples, [](const Outcome& each) { return each.check->hidden; });
  std::ranges::for_each(outcomes.failed_examples, withhold);
  for (PartOutcomes& part : outcomes.parts) {
    std::ranges::for_each(part.checks, withhold);
    for (Finding& finding : part.findings) {
      const auto call = finding.message.blanks.find("call");
      if (call != finding.message.blanks.end() && is_only_hidden(call->second, assignment)) {
        call->second = say({"page.withheld.call"});
      }
    }
  }
  return outcomes;
}

}  // namespace grader::selfcheck
