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

bool is_open(const Tally& tally, const Fraction& max) {
  return tally.question && max != Fraction();
}

std::string name_of(Mark::Status status) {
  constexpr std::array names = {"graded", "absent", "pending", "not_graded"};
  return names.at(static_cast<std::size_t>(status));
}

std::size_t passed_in_vain(const std::vector<Outcome>& checks) {
  const auto failed = failed_groups(checks);
  return static_cast<std::size_t>(std::ranges::count_if(checks, [&](const Outcome& outcome) {
    return outcome.verdict() == Verdict::passed && failed.contains(outcome.check->group);
  }));
}

Mark score(const SubmissionOutcomes& outcomes) {
  Mark mark{.id = outcomes.id};
  Fraction total;
  Fraction total_max;
  for (const PartOutcomes& part : outcomes.parts) {
    const Tally counted = tally(part);
    const Fraction max(part.part->points);
    const Fraction earned = counted.share * max;
    total = total + earned;
    total_max = total_max + max;
    const auto question = is_open(counted, max) ? counted.question : std::nullopt;
    mark.parts.push_back({.name = part.part->name,
                          .score = question ? std::nullopt : std::optional(rounded(earned, max)),
                          .max = max.nearest(),
                          .verdict = question ? Verdict::pending : counted.verdict,
                          .passed = counted.passed,
                          .checks = counted.checks,
                          .reason = question});
    mark.reason = mark.reason ? mark.reason : question;
  }
  mark.max = total_max.nearest();
  if (mark.reason) {
    mark.status = Mark::Status::pending;
  } else {
    mark.score = rounded(total, total_max);
  }
  return mark;
}

}  // namespace grader
