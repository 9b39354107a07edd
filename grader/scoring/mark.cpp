#include "grader/scoring/mark.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <set>

namespace grader {
namespace {

namespace mp = boost::multiprecision;
using Exact = mp::number<mp::cpp_rational_backend, mp::et_off>;

Exact exact(Decimal decimal) {
  return Exact(decimal.millionths) / Decimal::scale;
}

Points round_half_up(const Exact& value) {
  const Exact shifted = value * 100 + Exact(1) / 2;
  return {static_cast<std::int64_t>(numerator(shifted) / denominator(shifted))};
}

/// Never rounds up to full marks.
Points rounded(const Exact& earned, const Exact& max) {
  const Points full = round_half_up(max);
  const Points just_below{std::max<std::int64_t>(full.hundredths - 1, 0)};
  return earned == max ? full : std::min(round_half_up(earned), just_below);
}

std::set<std::string> failed_groups(const std::vector<Outcome>& checks) {
  std::set<std::string> groups;
  for (const Outcome& outcome : checks) {
    if (outcome.verdict() != Verdict::passed && !outcome.check->group.empty()) {
      groups.insert(outcome.check->group);
    }
  }
  return groups;
}

/// The weighted share of the checks that passed. A group passes only as a whole.
Exact share_passed(const std::vector<Outcome>& checks) {
  const auto failed = failed_groups(checks);
  Exact passed;
  Exact all;
  for (const Outcome& outcome : checks) {
    all += exact(outcome.check->weight);
    if (outcome.verdict() == Verdict::passed && !failed.contains(outcome.check->group)) {
      passed += exact(outcome.check->weight);
    }
  }
  return checks.empty() ? Exact() : passed / all;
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
std::optional<Message> open_question(const PartOutcomes& outcomes, const Exact& earned) {
  if (outcomes.checks.empty() && outcomes.part->points != Decimal{}) {
    return Message{"no_checks", {{"part", outcomes.part->name}}};
  }
  for (const Outcome& outcome : outcomes.checks) {
    if (outcome.verdict() == Verdict::pending) {
      return outcome.attempt.stopped;
    }
  }
  for (const Finding& finding : outcomes.findings) {
    if (finding.verdict == Verdict::pending && finding.rule->penalty != Decimal{} && earned > 0) {
      return finding.message;
    }
  }
  return std::nullopt;
}

Exact points_earned(const PartOutcomes& outcomes) {
  Exact share = share_passed(outcomes.checks);
  for (const Finding& finding : outcomes.findings) {
    if (finding.verdict == Verdict::rule_broken) {
      share -= exact(finding.rule->penalty);
    }
  }
  return std::max(share, Exact()) * exact(outcomes.part->points);
}

Mark without_score(Mark mark, const Assignment& assignment, Verdict verdict) {
  Exact max;
  for (const Part& part : assignment.parts) {
    max += exact(part.points);
    mark.parts.push_back(
        {.name = part.name, .max = round_half_up(exact(part.points)), .verdict = verdict});
  }
  mark.max = round_half_up(max);
  return mark;
}

}  // namespace

std::string Points::text() const {
  std::string text = fmt::format("{}.{:02}", hundredths / 100, hundredths % 100);
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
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
  Exact total;
  Exact total_max;
  for (const PartOutcomes& part : outcomes.parts) {
    const Exact earned = points_earned(part);
    const Exact max = exact(part.part->points);
    total += earned;
    total_max += max;
    const auto question = open_question(part, earned);
    mark.parts.push_back({.name = part.part->name,
                          .score = question ? std::nullopt : std::optional(rounded(earned, max)),
                          .max = round_half_up(max),
                          .verdict = question ? Verdict::pending : first_failure(part),
                          .passed = static_cast<std::size_t>(
                              std::ranges::count(part.checks, Verdict::passed, &Outcome::verdict)),
                          .checks = part.checks.size(),
                          .reason = question});
    mark.reason = mark.reason ? mark.reason : question;
  }
  for (const ExerciseOutcome& exercise : outcomes.exercises) {
    if (exercise.doubt) {
      mark.doubts.push_back(*exercise.doubt);
    }
  }
  mark.max = round_half_up(total_max);
  if (mark.reason) {
    mark.status = Mark::Status::pending;
  } else {
    mark.score = rounded(total, total_max);
  }
  return mark;
}

Mark absent(const std::string& id, const Assignment& assignment) {
  return without_score({.id = id, .status = Mark::Status::absent, .reason = Message{"absent"}},
                       assignment, Verdict::missing);
}

Mark not_graded(const std::string& id, const Assignment& assignment, const std::string& cause) {
  return without_score({.id = id,
                        .status = Mark::Status::not_graded,
                        .reason = Message{"not_graded", {{"cause", cause}}}},
                       assignment, Verdict::pending);
}

}  // namespace grader
