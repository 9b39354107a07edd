#include "grader/feedback/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <span>

#include "grader/outcome/points.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

StepQuote quote(const Step& step) {
  return {step.line, step.source, step.hidden};
}

/// Names a check by its position in its case file, so that editing another file keeps the id.
std::string id_of(const Outcome& outcome, const Assignment& assignment) {
  const Case& where = *outcome.where;
  const auto earlier = std::ranges::count(assignment.cases.data(), &where, where.file, &Case::file);
  return fmt::format("{}#{}.{}", where.file, earlier + 1, outcome.check - where.steps.data() + 1);
}

/// Returns the earlier steps that made the values which `step` uses, or that changed those objects
/// and iterators. If `step` is public, hidden steps are left out.
std::vector<StepQuote> context_of(const Case& where, const Step& step) {
  std::set<std::size_t> needed;
  const auto add_sources = [&](const Step& user) {
    needed.insert(user.needs.begin(), user.needs.end());
    for (const std::size_t index : user.after) {
      if (const auto& code = where.steps[index].code; code && code->callees.empty()) {
        needed.insert(index);
      }
    }
  };
  add_sources(step);
  for (auto at = needed.end(); at != needed.begin();) {
    add_sources(where.steps[*--at]);
  }
  std::vector<StepQuote> steps;
  for (const std::size_t index : needed) {
    if (step.hidden || !where.steps[index].hidden) {
      steps.push_back(quote(where.steps[index]));
    }
  }
  return steps;
}

FailureEvidence failure_of(const Outcome& outcome) {
  const Attempt& attempt = outcome.attempt;
  const Step& step = *attempt.step;
  FailureEvidence failure{
      .expected = step.is_example() ? expected_text(*outcome.check) : printable(attempt.expected),
      .got = printable(attempt.got),
      .stopped = attempt.stopped,
      .remark = attempt.remark,
      .hints = attempt.hints,
      .standard_error = printable(attempt.standard_error),
      .read_input = attempt.read_input,
      .follows_hidden = step.is_example() && std::any_of(outcome.where->steps.data(), &step,
                                                         std::mem_fn(&Step::hidden))};
  const auto context = context_of(*outcome.where, step);
  const auto latest =
      std::span(context).last(std::min(context.size(), FailureEvidence::max_context));
  failure.context.assign(latest.begin(), latest.end());
  if (&step != outcome.check) {
    failure.failed_step = quote(step);
    failure.failed_step_expected = expected_text(step);
  }
  if (const auto& sides = attempt.sides) {
    failure.sides = {printable(sides->left), sides->op, printable(sides->right)};
  }
  return failure;
}

std::vector<CheckEvidence> checks_of(const std::vector<Outcome>& outcomes,
                                     const Assignment* assignment) {
  std::vector<CheckEvidence> checks;
  checks.reserve(outcomes.size());
  for (const Outcome& outcome : outcomes) {
    checks.push_back(evidence_of(outcome));
    checks.back().id = assignment != nullptr ? id_of(outcome, *assignment) : "";
  }
  return checks;
}

std::optional<Message> weighting_of(const std::vector<Outcome>& checks) {
  std::int64_t count = 0;
  std::int64_t millionths = 0;
  for (const Outcome& outcome : checks) {
    count += outcome.where->is_generated ? 1 : 0;
    millionths += outcome.where->is_generated ? outcome.check->weight.millionths : 0;
  }
  if (millionths >= count * Decimal::scale) {
    return std::nullopt;
  }
  return Message{"generated.weight",
                 {{"count", std::to_string(count)},
                  {"weight", Fraction(Decimal{millionths}).nearest().text()}}};
}

/// The step need not be a check: it may only make a value that a check looks at.
bool quotes_public_step(const Message& message, const std::vector<Outcome>& checks) {
  const auto call = message.blanks.find("call");
  std::set<const Case*> seen;
  return call != message.blanks.end() && std::ranges::any_of(checks, [&](const Outcome& outcome) {
           return seen.insert(outcome.where).second &&
                  std::ranges::any_of(outcome.where->steps, [&](const Step& step) {
                    return !step.hidden && step.source == call->second;
                  });
         });
}

}  // namespace

std::string expected_text(const Step& step) {
  std::string text;
  for (const auto line : lines_of(step.raises.empty() ? step.want : step.raises)) {
    text.append(line == "<BLANKLINE>" ? "" : line).append("\n");
  }
  return text;
}

CheckEvidence evidence_of(const Outcome& outcome) {
  const auto& standalone = outcome.check->standalone;
  CheckEvidence check{.file = outcome.where->source,
                      .step = quote(*outcome.check),
                      .group = outcome.check->group,
                      .is_trial = standalone && !standalone->input.empty(),
                      .is_test = outcome.check->is_in_code(),
                      .verdict = outcome.verdict(),
                      .weight = outcome.check->weight.millionths,
                      .passes_when_empty = outcome.check->passes_when_empty};
  if (outcome.verdict() != Verdict::passed) {
    check.input = printable(outcome.attempt.input);
    check.failure = failure_of(outcome);
  }
  return check;
}

CheckEvidence evidence_of(const Counterexample& smallest) {
  FailureEvidence failure{.expected = expected_text(Step{.want = smallest.examples.back().want}),
                          .got = smallest.got,
                          .stopped = smallest.stopped};
  for (const Counterexample::Example& example : smallest.examples) {
    failure.context.push_back({.call = example.source});
  }
  if (smallest.may_be_forbidden) {
    failure.hints.push_back({"smallest.unchecked"});
  }
  const StepQuote step = failure.context.back();
  failure.context.pop_back();
  return {.step = step,
          .verdict = smallest.stopped ? Verdict::runtime_error : Verdict::wrong_answer,
          .failure = std::move(failure)};
}

StudentEvidence evidence_of(const SubmissionOutcomes& outcomes, const Assignment* assignment) {
  StudentEvidence evidence{.compiler = outcomes.compiler,
                           .interpreter = outcomes.interpreter,
                           .failed_examples = checks_of(outcomes.failed_examples, assignment)};
  for (const ExerciseOutcome& each : outcomes.exercises) {
    evidence.exercises.push_back({each.exercise->name, each.file, each.sha256, each.sources,
                                  each.rescues, each.notes, each.doubt, each.candidates});
  }
  for (const PartOutcomes& part : outcomes.parts) {
    PartEvidence& kept =
        evidence.parts.emplace_back(PartEvidence{.name = part.part->name,
                                                 .checks = checks_of(part.checks, assignment),
                                                 .weighting = weighting_of(part.checks),
                                                 .smallest = part.smallest,
                                                 .covers = part.part->covers});
    if (kept.smallest) {
      kept.smallest->got = printable(kept.smallest->got);
    }
    for (const Finding& finding : part.findings) {
      kept.rules.push_back({name_of(finding.rule->kind), finding.verdict, finding.message,
                            finding.rule->penalty.millionths,
                            quotes_public_step(finding.message, part.checks)});
    }
  }
  return evidence;
}

}  // namespace grader
