#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "grader/feedback/check_facts.hpp"
#include "grader/feedback/failure_view.hpp"
#include "grader/output/pages/views.hpp"

namespace grader::pages {
namespace {

constexpr std::size_t failures_unfolded = 3;

/// A share of a part's points. It has four decimals, since one check can be worth very little.
std::string cost_text(const PartResult& part, std::int64_t some, std::int64_t all) {
  const double hundredths = static_cast<double>(part.max.hundredths) * static_cast<double>(some) /
                            static_cast<double>(all);
  return fmt::format("{}", std::round(hundredths * 100) / 10000);
}

/// Says what each failure cost. A group's cost is charged to its first failure, so the costs add up
/// to what the checks lost. Results of earlier releases have no weights, and so show no costs.
class CheckCosts {
 public:
  CheckCosts(const PartResult& part, const std::vector<CheckEvidence>& checks) : part_(part) {
    for (const CheckEvidence& check : checks) {
      all_ += check.weight;
      ++groups_[check.group].checks;
      groups_[check.group].weight += check.weight;
    }
  }

  /// The weight that this failure loses, and that no earlier one has lost.
  std::int64_t charge(const CheckEvidence& check) {
    const std::int64_t weight =
        check.group.empty() ? check.weight : std::exchange(groups_[check.group].weight, 0);
    charged_ += weight;
    return weight;
  }

  std::int64_t uncharged() const { return all_ - charged_; }

  std::string text(std::int64_t weight) const {
    return weight == 0 ? "" : say({"teacher.cost", {{"points", cost_text(part_, weight, all_)}}});
  }

  std::string group_text(const CheckEvidence& check, std::int64_t charged) {
    if (check.group.empty()) {
      return "";
    }
    return say({charged == 0 && all_ > 0 ? "teacher.group.lost" : "teacher.group",
                {{"group", check.group}, {"count", std::to_string(groups_[check.group].checks)}}});
  }

 private:
  struct Total {
    std::size_t checks = 0;
    std::int64_t weight = 0;
  };
  const PartResult& part_;
  std::map<std::string, Total> groups_;
  std::int64_t all_ = 0;
  std::int64_t charged_ = 0;
};

/// The checks that never reached the student's code for one reason.
struct Unreached {
  const CheckEvidence* first;
  std::size_t checks = 0;
  std::int64_t weight = 0;
};

View::List rules_view(const PartResult& part, const std::vector<RuleEvidence>& rules) {
  View::List views;
  for (const RuleEvidence& rule : rules) {
    const bool costs = rule.verdict == Verdict::rule_broken && rule.penalty > 0;
    views.push_back(
        {{"verdict", words_for(rule.verdict)},
         {"rule", prose_view(say(rule.message))},
         {"cost", costs ? say({"teacher.cost.rule",
                               {{"points", cost_text(part, rule.penalty, Decimal::scale)}}})
                        : ""}});
  }
  return views;
}

}  // namespace

View losses_view(const PartResult& part, const PartEvidence& evidence) {
  CheckCosts costs(part, evidence.checks);
  std::vector<Unreached> unreached;
  View::List first;
  View::List rest;
  for (const CheckEvidence& check : evidence.checks) {
    if (!check.failure) {
      continue;
    }
    const std::int64_t weight = check.verdict == Verdict::pending ? 0 : costs.charge(check);
    if (was_run(check)) {
      View& view =
          (first.size() < failures_unfolded ? first : rest).emplace_back(failure_view(check));
      view.add("cost", costs.text(weight)).add("in_group", costs.group_text(check, weight));
      if (check.failure->failed_step) {
        view.add("dependents", describe(check).needed_by);
      }
      continue;
    }
    auto same = std::ranges::find_if(unreached, [&](const Unreached& other) {
      return other.first->failure->stopped == check.failure->stopped;
    });
    same = same == unreached.end() ? unreached.insert(same, {&check}) : same;
    ++same->checks;
    same->weight += weight;
  }
  const auto problem_view = [&](const Unreached& each) {
    return combined(failure_view(*each.first),
                    {{"cost", costs.text(each.weight)},
                     {"dependents", counted("teacher.unreached", each.checks)}});
  };
  const std::size_t failed = first.size() + rest.size();
  const bool is_idle = shows_no_work(evidence.checks);
  return {{"has_passed", !evidence.checks.empty() && failed == 0 && unreached.empty()},
          {"failed", failed == 0 ? "" : fmt::format("{} / {}", failed, evidence.checks.size())},
          {"question", unreached.empty() ? part.reason : std::nullopt},
          {"no_work", is_idle ? say({"hint.empty_body"}) : ""},
          {"no_work_cost", is_idle ? costs.text(costs.uncharged()) : ""},
          {"weighting", failed > 0 ? evidence.weighting : std::nullopt},
          {"how_many_more", if_any("teacher.more", rest.size())},
          {"rules", rules_view(part, evidence.rules)},
          {"problems", list_of(unreached, problem_view)},
          {"repair", repair_view(part)},
          {"smallest", evidence.smallest ? failure_view(evidence_of(*evidence.smallest)) : View()},
          {"first", std::move(first)},
          {"rest", std::move(rest)}};
}

}  // namespace grader::pages
