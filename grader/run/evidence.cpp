#include "grader/run/evidence.hpp"

#include <algorithm>
#include <optional>

#include "grader/run/dependencies.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

class RuleJudge {
 public:
  RuleJudge(const Rule& rule, const Exercise& exercise, const Evidence& evidence,
            const PartOutcomes& outcomes)
      : rule_(rule), exercise_(exercise), evidence_(evidence), outcomes_(outcomes) {}

  std::optional<Finding> verdict() const {
    // The judge itself sees when an input is read and what is returned. For any other rule it would
    // have to trust the reports of a handed-in executable.
    const bool seen_by_judge = rule_.kind == Rule::Kind::returns_type ||
                               (rule_.kind == Rule::Kind::lazy && evidence_.was_given_iterator);
    if (!evidence_.is_from_source && !seen_by_judge) {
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
        return returns_type();
      case Rule::Kind::lazy:
        return must(is_lazy());
      case Rule::Kind::no_leaks:
        return std::nullopt;  // This takes another run, with sanitizers.
      case Rule::Kind::inherits:
        break;
    }
    return must(std::ranges::all_of(outcomes_.part->covers, [&](const std::string& subject) {
      const bool is_function = !exercise_.signatures(subject).empty();
      return is_function || subject == rule_.base ||
             evidence_.bases.contains({subject, rule_.base});
    }));
  }

 private:
  Finding finding(Verdict verdict, std::string key,
                  std::map<std::string, std::string> blanks) const {
    return {&rule_, verdict, {std::move(key), std::move(blanks)}, outcomes_.checks.size()};
  }

  /// The rule's functions, without those whose names use another language's scope separator.
  std::vector<std::string> functions() const {
    auto names = rule_.functions;
    std::erase_if(names, [&](const std::string& name) {
      return std::ranges::any_of(all_languages(), [&](Language other) {
        const std::string& separator = other->scope_separator;
        return !separator.empty() && separator != evidence_.language->scope_separator &&
               name.find(separator) != std::string::npos;
      });
    });
    return names;
  }

  std::string key() const { return "rule." + name_of(rule_.kind); }

  std::optional<Finding> must(bool observed) const {
    if (observed) {
      return std::nullopt;
    }
    return finding(Verdict::rule_broken, key(),
                   {{"functions", join(functions(), " / ")}, {"base", rule_.base}});
  }

  std::optional<Finding> must_not(const Evidence::Occurrence& seen,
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
      if (evidence_.unobservable.contains(name)) {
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
    if (functions().empty()) {
      return finding(Verdict::pending, "rule.other_language",
                     {{"functions", join(rule_.functions, " / ")}});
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

  /// A result of the wrong type breaks the rule only if a passed check used it, or if no result had
  /// the right type. Otherwise the failed check is penalty enough.
  std::optional<Finding> returns_type() const {
    std::set<const Step*> rewarded;
    for (const Outcome& outcome : outcomes_.checks) {
      if (outcome.verdict() == Verdict::passed && !evidence_.mistyped.empty()) {
        for (const auto index :
             inputs_of(*outcome.where, index_of(*outcome.where, *outcome.check))) {
          rewarded.insert(&outcome.where->steps[index]);
        }
      }
    }
    for (const auto& [occurrence, declared, actual] : evidence_.mistyped) {
      if (!evidence_.returned_declared_type || rewarded.contains(occurrence.step)) {
        auto found = must_not(occurrence);
        found->message.blanks.insert({{"declared", declared}, {"actual", actual}});
        found->message.key += actual == "None" || actual == "void" ? ".nothing" : "";
        return found;
      }
    }
    return std::nullopt;
  }

  /// Decides laziness from the strongest evidence that the checks produced.
  bool is_lazy() const {
    if (evidence_.was_given_iterator && evidence_.was_resumed) {
      return evidence_.read_between_items;
    }
    return evidence_.returned_iterator && !evidence_.drained_input;
  }

  const Rule& rule_;
  const Exercise& exercise_;
  const Evidence& evidence_;
  const PartOutcomes& outcomes_;
};

}  // namespace

void Evidence::note_arguments(bool changed) {
  (changed ? changed_in : unchanged_in).insert(now.step);
  if (changed) {
    note(changed_argument);
  }
}

void Evidence::note_mistyped(const std::string& declared, const std::string& actual) {
  if (mistyped.empty() || mistyped.back().occurrence.step != now.step) {
    mistyped.push_back({now, declared, actual});
  }
}

void Evidence::place(const Step& step, std::size_t checks_before) {
  const auto update = [&](Occurrence& occurrence) {
    occurrence.checks_before = occurrence.step == &step ? checks_before : occurrence.checks_before;
  };
  update(changed_argument);
  update(returned_argument);
  for (auto& [name, occurrence] : forbidden) {
    update(occurrence);
  }
  for (Mistyped& each : mistyped) {
    update(each.occurrence);
  }
}

std::vector<Finding> judge_rules(const PartOutcomes& outcomes, const Exercise& exercise,
                                 const Evidence& evidence) {
  // Code that never ran has already failed every check, so reporting its rules would not help.
  if (!evidence.ran &&
      std::ranges::count(outcomes.checks, Verdict::passed, &Outcome::verdict) == 0) {
    return {};
  }
  std::vector<Finding> findings;
  for (const Rule& rule : outcomes.part->rules) {
    if (auto found = RuleJudge(rule, exercise, evidence, outcomes).verdict()) {
      findings.push_back(*std::move(found));
    }
  }
  return findings;
}

}  // namespace grader
