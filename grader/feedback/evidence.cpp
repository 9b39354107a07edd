#include "grader/feedback/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <span>

#include "grader/feedback/feedback.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

constexpr std::size_t max_context = 12;

StepQuote quote(const Step& step) {
  return {step.line, step.source, step.hidden};
}

/// By its place in its case file, so that no change to another file moves it.
std::string id_of(const Outcome& outcome, const Assignment& assignment) {
  const Case& where = *outcome.where;
  const auto earlier = std::ranges::count(assignment.cases.data(), &where, where.file, &Case::file);
  return fmt::format("{}#{}.{}", where.file, earlier + 1, outcome.check - where.steps.data() + 1);
}

FailureEvidence failure_of(const Outcome& outcome) {
  const Attempt& attempt = outcome.attempt;
  const Step& step = *attempt.step;
  FailureEvidence failure{
      .expected = step.trial ? printable(attempt.expected) : expected_text(*outcome.check),
      .got = printable(attempt.got),
      .stopped = attempt.stopped,
      .remark = attempt.remark,
      .hints = attempt.hints,
      .standard_error = printable(attempt.standard_error),
      .read_input = attempt.read_input,
      .follows_hidden = !step.trial &&
                        std::any_of(outcome.where->steps.data(), &step, std::mem_fn(&Step::hidden)),
      .feedback = show_failure(outcome, Style())};
  const auto context = context_steps(*outcome.where, step);
  for (const Step* earlier : std::span(context).last(std::min(context.size(), max_context))) {
    failure.context.push_back(quote(*earlier));
  }
  if (&step != outcome.check) {
    failure.failed_step = quote(step);
  }
  if (const auto& sides = attempt.sides) {
    failure.sides = {printable(sides->left), sides->op, printable(sides->right)};
  }
  return failure;
}

std::vector<CheckEvidence> checks_of(const std::vector<Outcome>& outcomes,
                                     const Assignment& assignment) {
  std::vector<CheckEvidence> checks;
  checks.reserve(outcomes.size());
  for (const Outcome& outcome : outcomes) {
    checks.push_back({.id = id_of(outcome, assignment),
                      .file = outcome.where->source,
                      .step = quote(*outcome.check),
                      .group = outcome.check->group,
                      .verdict = outcome.verdict()});
    if (outcome.verdict() != Verdict::passed) {
      checks.back().input = printable(outcome.attempt.input);
      checks.back().failure = failure_of(outcome);
    }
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

}  // namespace

StudentEvidence evidence_of(const Assignment& assignment, const SubmissionOutcomes& outcomes) {
  StudentEvidence evidence{.compiler = outcomes.compiler,
                           .interpreter = outcomes.interpreter,
                           .failed_examples = checks_of(outcomes.failed_examples, assignment)};
  for (const ExerciseOutcome& each : outcomes.exercises) {
    evidence.exercises.push_back({each.exercise->name, each.file, each.sha256, each.sources,
                                  each.rescues, each.notes, each.doubt});
  }
  for (const PartOutcomes& part : outcomes.parts) {
    evidence.parts.push_back({part.part->name, checks_of(part.checks, assignment)});
    evidence.parts.back().weighting = weighting_of(part.checks);
    if (auto& smallest = evidence.parts.back().smallest = part.smallest) {
      smallest->got = printable(smallest->got);
    }
    for (const Finding& finding : part.findings) {
      evidence.parts.back().rules.push_back(
          {name_of(finding.rule->kind), finding.verdict, finding.message});
    }
  }
  return evidence;
}

}  // namespace grader
