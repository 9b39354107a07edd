#include "grader/tools/repair/screen.hpp"

#include <algorithm>

namespace grader::repair {
namespace {

constexpr std::size_t max_passing = 6;
constexpr std::size_t max_telling = 5;

bool exited_with(const std::optional<Outcome>& outcome, int code) {
  if (!outcome || !outcome->attempt.stopped) {
    return false;
  }
  const auto& blanks = outcome->attempt.stopped->blanks;
  return blanks.contains("code") && blanks.at("code") == std::to_string(code);
}

bool did_not_run(const Outcome& outcome) {
  return outcome.verdict() == Verdict::compile_error || outcome.verdict() == Verdict::missing;
}

}  // namespace

const submitted::Source& StudentPart::source() const {
  return std::get<submitted::Source>(submission.kept.at(part.exercise).front().content);
}

Submission StudentPart::with_files(std::vector<SourceFile> files) const {
  Submission edited = submission;
  std::get<submitted::Source>(edited.kept.at(part.exercise).front().content).files =
      std::move(files);
  return edited;
}

std::optional<Outcome> first_failure(const PartOutcomes& outcomes) {
  const auto found = std::ranges::find_if(
      outcomes.checks, [](const Outcome& each) { return each.verdict() != Verdict::passed; });
  return found == outcomes.checks.end() ? std::nullopt : std::optional(*found);
}

Screen::Screen(const StudentPart& subject, const EditSpace& space, const PartOutcomes& before,
               SearchBudget& budget)
    : subject_(subject),
      space_(space),
      budget_(budget),
      failing_(first_failure(before)),
      breaks_rule_(!failing_ && !before.findings.empty()) {
  for (const Outcome& outcome : before.checks) {
    if (outcome.verdict() == Verdict::passed && passing_.size() < max_passing) {
      passing_.insert(outcome.check);
    }
  }
}

PartOutcomes Screen::screen(const Selection& selection, std::set<const Step*> checks) {
  EditedProgram variant = space_.variant(selection);
  if (!built_ ||
      !std::ranges::equal(variant.files, built_files_, {}, &SourceFile::text, &SourceFile::text)) {
    built_files_ = std::move(variant.files);
    built_.emplace(subject_.judge.prepare(subject_.with_files(built_files_)));
  }
  PartOutcomes outcomes = subject_.judge.screen(
      *built_, subject_.part, {std::move(checks), std::move(variant.environment)});
  if (const auto failure = first_failure(outcomes);
      failure && failure->verdict() == Verdict::time_limit) {
    --budget_.timeouts;
  }
  return outcomes;
}

/// Ten times what the code itself needs. If it never ends, that says nothing of what is needed.
std::int64_t Screen::max_steps_for(const Step& check) {
  constexpr std::int64_t least = 100'000;
  constexpr std::int64_t most = 10'000'000;
  const auto [known, is_new] = max_steps_.try_emplace(&check, 10 * least);
  for (std::int64_t steps = least; is_new && steps <= most; steps *= 10) {
    if (!exited_with(first_failure(screen({.max_steps = steps}, {&check})),
                     Selection::out_of_steps)) {
      return known->second = 10 * steps;
    }
  }
  if (is_new && !(failing_->check == &check && is_overrun(failing_->verdict()))) {
    known->second = 0;  // The check is simply a long one.
  }
  return known->second;
}

std::optional<Outcome> Screen::run_check(Selection selection, const Step& check) {
  if (!space_.needs_build(selection)) {
    selection.max_steps = did_not_run(*failing_) ? 0 : max_steps_for(check);
  }
  return first_failure(screen(selection, {&check}));
}

bool Screen::is_broken_by_sharing() {
  if (!failing_ || did_not_run(*failing_) || is_overrun(failing_->verdict())) {
    return false;
  }
  const auto failure = run_check({}, *failing_->check);
  return failure && did_not_run(*failure);
}

Screen::Blame Screen::blame_of(std::size_t site) {
  if (!failing_) {
    return Blame::shared;
  }
  if (!exited_with(run_check({.stop_at = site}, *failing_->check), Selection::site_reached)) {
    return Blame::none;
  }
  return passing_.empty() || first_failure(screen({.stop_at = site}, passing_)) ? Blame::shared
                                                                                : Blame::exclusive;
}

Screen::ScreenResult Screen::run(std::vector<const Correction*> corrections) {
  const Selection selection{std::move(corrections)};
  --budget_.candidates;
  if (!failing_) {
    const PartOutcomes outcomes = screen(selection, {});
    return first_failure(outcomes) || (breaks_rule_ && !outcomes.findings.empty())
               ? ScreenResult::failed
               : ScreenResult::passed;
  }
  if (const auto still = run_check(selection, *failing_->check)) {
    if (!did_not_run(*failing_)) {
      const bool has_other_end = failing_->verdict() == Verdict::runtime_error &&
                                 still->verdict() == Verdict::wrong_answer;
      return has_other_end ? ScreenResult::changed : ScreenResult::failed;
    }
    return !did_not_run(*still)                                  ? ScreenResult::improved
           : still->attempt.stopped != failing_->attempt.stopped ? ScreenResult::changed
                                                                 : ScreenResult::failed;
  }
  std::optional<Outcome> other;
  for (auto check = telling_.begin(); check != telling_.end() && !other; ++check) {
    other = run_check(selection, **check);
  }
  if (!other) {
    other = first_failure(screen(selection, {}));
  }
  if (!other) {
    return ScreenResult::passed;
  }
  std::erase(telling_, other->check);
  telling_.insert(telling_.begin(), other->check);
  telling_.resize(std::min(telling_.size(), max_telling));
  return passing_.contains(other->check) ? ScreenResult::failed : ScreenResult::improved;
}

}  // namespace grader::repair
