#include "grader/outcome/mark.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace grader {
namespace {

std::set<std::string> failed_groups(const std::vector<Outcome>& checks) {
  std::set<std::string> groups;
  for (const Outcome& outcome : checks) {
    if (outcome.verdict() != Verdict::passed && !outcome.check->group.empty()) {
      groups.insert(outcome.check->group);
    }
  }
  return groups;
}

/// The weighted share of the checks that passed. A group passes only as a whole. If the part has
/// checks that an empty function body fails, the share is 0 unless one of those earns its weight.
Fraction share_passed(const std::vector<Outcome>& checks) {
  const auto failed = failed_groups(checks);
  std::int64_t passed = 0;
  std::int64_t all = 0;
  bool asks_for_work = false;
  bool shows_work = false;
  for (const Outcome& outcome : checks) {
    all += outcome.check->weight.millionths;
    asks_for_work |= !outcome.check->passes_when_empty;
    if (outcome.verdict() == Verdict::passed && !failed.contains(outcome.check->group)) {
      passed += outcome.check->weight.millionths;
      shows_work |= !outcome.check->passes_when_empty;
    }
  }
  return all == 0 || (asks_for_work && !shows_work) ? Fraction() : Fraction(passed, all);
}

Verdict first_failure(const PartOutcomes& outcomes) {
  const auto failed = std::ranges::find_if(
      outcomes.checks, [](const Outcome& outcome) { return outcome.verdict() != Verdict::passed; });
  const auto position = static_cast<std::size_t>(failed - outcomes.checks.begin());
  if (std::ranges::any_of(outcomes.findings, [&](const Finding& finding) {
        return finding.verdict == Verdict::rule_broken && finding.checks_before <= position;
      })) {
    return Verdict::rule_broken;
  }
  return failed == outcomes.checks.end() ? Verdict::passed : failed->verdict();
}

/// What the teacher has to decide, if it could change the part's mark.
std::optional<Message> open_question(const PartOutcomes& outcomes, const Fraction& share) {
  if (outcomes.part->manual) {
    return Message{"manual", {{"part", outcomes.part->name}}};
  }
  if (outcomes.checks.empty()) {
    return Message{"no_checks", {{"part", outcomes.part->name}}};
  }
  for (const Outcome& outcome : outcomes.checks) {
    if (outcome.verdict() == Verdict::pending) {
      return outcome.attempt.stopped;
    }
  }
  for (const Finding& finding : outcomes.findings) {
    if (finding.verdict == Verdict::pending && finding.rule->penalty != Decimal{} &&
        share != Fraction()) {
      return finding.message;
    }
  }
  return std::nullopt;
}

Fraction share_earned(const PartOutcomes& outcomes) {
  Fraction share = share_passed(outcomes.checks);
  for (const Finding& finding : outcomes.findings) {
    if (finding.verdict == Verdict::rule_broken) {
      share = share - Fraction(finding.rule->penalty);
    }
  }
  return std::max(share, Fraction());
}

}  // namespace

Tally tally(const PartOutcomes& outcomes) {
  const Fraction share = share_earned(outcomes);
  return {.share = share,
          .verdict = first_failure(outcomes),
          .passed = static_cast<std::size_t>(
              std::ranges::count(outcomes.checks, Verdict::passed, &Outcome::verdict)),
          .checks = outcomes.checks.size(),
          .question = open_question(outcomes, share)};
}

PartMark mark_part(const std::string& name, const Tally& tally, const Fraction& possible) {
  PartMark mark{.name = name,
                .max = possible.nearest(),
                .verdict = tally.verdict,
                .passed = tally.passed,
                .checks = tally.checks,
                .earned = tally.share * possible,
                .possible = possible};
  // The teacher is not asked about a part that is worth nothing.
  if (tally.question && possible != Fraction()) {
    mark.verdict = Verdict::pending;
    mark.reason = tally.question;
  } else {
    mark.score = rounded(mark.earned, possible);
  }
  return mark;
}

std::string name_of(Mark::Status status) {
  constexpr std::array names = {"graded", "absent", "pending", "not_graded"};
  return names.at(static_cast<std::size_t>(status));
}

SubmissionMark score(const SubmissionOutcomes& outcomes) {
  std::vector<PartMark> parts;
  parts.reserve(outcomes.parts.size());
  for (const PartOutcomes& each : outcomes.parts) {
    parts.push_back(mark_part(each.part->name, tally(each), Fraction(each.part->points)));
  }
  return {total_of(parts), parts};
}

}  // namespace grader
