#include "grader/judge/evidence.hpp"

#include <algorithm>
#include <optional>

#include "grader/util/text.hpp"

namespace grader {
namespace {

class RuleJudge {
 public:
  RuleJudge(const Rule& rule, const Program& program, const Evidence& evidence,
            std::size_t check_count)
      : rule_(rule), program_(program), evidence_(evidence), check_count_(check_count) {}

  std::optional<Finding> verdict_for(const Part& part) const {
    // The judge itself sees when an input is read. For all else it would have to take an unknown
    // executable's word.
    const bool seen_by_judge = rule_.kind == Rule::Kind::lazy && evidence_.was_given_iterator;
    if (program_.origin != Program::Origin::built && !seen_by_judge) {
      return finding(Verdict::pending, "rule.no_source", {{"rule", name_of(rule_.kind)}});
    }
    switch (rule_.kind) {
      case Rule::Kind::calls:
        return calls();
      case Rule::Kind::forbids:
        return forbids();
      case Rule::Kind::recursive:
        return must(evidence_.recursed);
      case Rule::Kind::keeps_arguments:
        return keeps_arguments();
      case Rule::Kind::returns_new:
        return must_not(evidence_.returned_argument);
      case Rule::Kind::returns_type:
        return std::nullopt;
      case Rule::Kind::lazy:
        return must(is_lazy());
      case Rule::Kind::inherits:
        break;
    }
    return must(std::ranges::all_of(part.covers, [&](const std::string& subject) {
      const bool is_function = !program_.exercise->signatures(subject).empty();
      return is_function || subject == rule_.base ||
             std::ranges::count(program_.build.bases, std::pair(subject, rule_.base)) > 0;
    }));
  }

 private:
  Finding finding(Verdict verdict, std::string key,
                  std::map<std::string, std::string> blanks) const {
    return {&rule_, verdict, {std::move(key), std::move(blanks)}, check_count_};
  }

  std::string key() const { return "rule." + name_of(rule_.kind); }

  std::optional<Finding> must(bool observed) const {
    if (observed) {
      return std::nullopt;
    }
    return finding(Verdict::rule_broken, key(),
                   {{"functions", join(rule_.functions, ", ")}, {"base", rule_.base}});
  }

  std::optional<Finding> must_not(const Evidence::Sighting& seen,
                                  const std::string& name = "") const {
    if (!seen) {
      return std::nullopt;
    }
    Finding found =
        finding(Verdict::rule_broken, key(), {{"call", seen.step->source}, {"name", name}});
    found.checks_before = seen.checks_before;
    return found;
  }

  std::optional<Finding> unobservable() const {
    for (const auto& name : rule_.functions) {
      if (program_.build.trace.unobservable.contains(name)) {
        return finding(Verdict::pending, "rule.unobservable", {{"name", name}});
      }
    }
    return std::nullopt;
  }

  std::optional<Finding> calls() const {
    if (std::ranges::any_of(rule_.functions,
                            [&](const auto& name) { return evidence_.called.contains(name); })) {
      return std::nullopt;
    }
    const auto undecided = unobservable();
    return undecided ? undecided : must(false);
  }

  std::optional<Finding> forbids() const {
    for (const auto& name : rule_.functions) {
      if (const auto seen = evidence_.forbidden.find(name); seen != evidence_.forbidden.end()) {
        return must_not(seen->second, name);
      }
    }
    return unobservable();
  }

  std::optional<Finding> keeps_arguments() const {
    if (evidence_.was_given_object && !evidence_.changed_argument) {
      return finding(Verdict::pending, "rule.object_argument", {});
    }
    return must_not(evidence_.changed_argument);
  }

  /// By the best evidence that the checks gave it a chance to show.
  bool is_lazy() const {
    if (evidence_.was_given_iterator && evidence_.was_resumed) {
      return evidence_.read_between_items;
    }
    return evidence_.returned_iterator && !evidence_.drained_input;
  }

  const Rule& rule_;
  const Program& program_;
  const Evidence& evidence_;
  std::size_t check_count_;
};

}  // namespace

void Evidence::note_entry(std::uint64_t address, const TracePlan& plan) {
  for (const auto& [name, addresses] : plan.called) {
    if (addresses.contains(address)) {
      called.insert(name);
    }
  }
  for (const auto& [name, addresses] : plan.forbidden) {
    if (addresses.contains(address)) {
      note(forbidden[name]);
    }
  }
}

std::vector<Finding> judge_rules(const Part& part, const Program& program, const Evidence& evidence,
                                 std::size_t check_count) {
  std::vector<Finding> findings;
  for (const Rule& rule : part.rules) {
    if (auto found = RuleJudge(rule, program, evidence, check_count).verdict_for(part)) {
      findings.push_back(*std::move(found));
    }
  }
  return findings;
}

}  // namespace grader
