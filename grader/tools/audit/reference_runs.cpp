#include "grader/tools/audit/reference_runs.hpp"

#include <algorithm>
#include <set>

#include "grader/feedback/catalogue.hpp"
#include "grader/run/dependencies.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/parallel.hpp"

namespace grader::audit {
namespace {

/// The check or the rule that a FailedItem is about.
using CheckOrRule = std::variant<const Step*, const Rule*>;

CheckOrRule item_of(const FailedItem& failed) {
  const auto* outcome = std::get_if<Outcome>(&failed.first_failure);
  return outcome != nullptr ? CheckOrRule(outcome->check)
                            : CheckOrRule(std::get<Finding>(failed.first_failure).rule);
}

/// The outcomes of all the runs of one reference, and what it failed in them.
struct ReferenceRuns {
  const Solution& solution;
  bool is_main;
  Judge::PartNames parts;
  std::vector<SubmissionOutcomes> runs;
  std::set<CheckOrRule> tried;
  std::vector<FailedItem> failed_items;

  /// Adds the tasks that fill `runs`.
  void plan(std::size_t count, const Assignment& assignment, Judge& judge, Tasks& tasks) {
    runs.resize(parts.empty() ? 0 : count);
    for (SubmissionOutcomes& run : runs) {
      tasks.emplace_back([&] { run = judge.judge(solution.as_submission(assignment), parts); });
    }
  }

  void add_failure(const Part& part, const std::variant<Outcome, Finding>& failure) {
    const FailedItem failed{.language = solution.find(part.exercise)->language,
                            .is_in_main = is_main,
                            .part = &part,
                            .first_failure = failure,
                            .failures = 1,
                            .runs = runs.size()};
    if (const auto known = std::ranges::find(failed_items, item_of(failed), item_of);
        known != failed_items.end()) {
      known->failures = std::min(known->failures + 1, runs.size());
    } else {
      failed_items.push_back(failed);
    }
  }

  void add(const PartOutcomes& outcomes) {
    for (const Outcome& outcome : outcomes.checks) {
      tried.insert(outcome.check);
      if (outcome.verdict() != Verdict::passed && outcome.verdict() != Verdict::pending) {
        add_failure(*outcomes.part, outcome);
      }
    }
    for (const Rule& rule : outcomes.part->rules) {
      tried.insert(&rule);
    }
    for (const Finding& finding : outcomes.findings) {
      if (finding.verdict == Verdict::rule_broken) {
        add_failure(*outcomes.part, finding);
      }
    }
  }

  bool ever_passes(CheckOrRule item) const {
    const auto failed = std::ranges::find(failed_items, item, item_of);
    return tried.contains(item) &&
           (failed == failed_items.end() || failed->failures < failed->runs);
  }
};

void require_compiling(const Assignment& assignment, const Exercise& exercise,
                       const submitted::Source& source, Judge& judge) {
  const auto built = judge.build(source, exercise);
  if (built->failure || !built->notes.empty()) {
    throw InputError(*assignment.reference / source.files.front().name,
                     "the reference cannot be audited: " +
                         say(built->failure ? built->failure->message : built->notes.front()));
  }
}

}  // namespace

std::vector<FailedItem> run_references(const Assignment& assignment,
                                       const ReferenceSolutions& references, Judge& judge,
                                       std::size_t runs, std::size_t jobs) {
  ReferenceRuns main{references.main, true};
  ReferenceRuns second{references.second, false};
  for (const Part& part : assignment.parts) {
    if (references.main.find(part.exercise) != nullptr) {
      main.parts.insert(part.name);
    }
    if (references.has_both(part.exercise)) {
      second.parts.insert(part.name);
    }
  }

  Tasks earlier;  // The second reference runs while the main one compiles.
  for (const Exercise& exercise : assignment.exercises) {
    if (const auto* source = references.main.find(exercise.name)) {
      earlier.emplace_back(
          [&, source] { require_compiling(assignment, exercise, *source, judge); });
    }
  }
  second.plan(runs, assignment, judge, earlier);
  run_all(earlier, jobs);
  Tasks later;
  main.plan(runs, assignment, judge, later);
  run_all(later, jobs);
  for (ReferenceRuns* record : {&main, &second}) {
    for (const SubmissionOutcomes& run : record->runs) {
      std::ranges::for_each(run.parts, [&](const PartOutcomes& part) { record->add(part); });
    }
  }

  std::vector<FailedItem> failed_items;
  for (const ReferenceRuns* record : {&main, &second}) {
    const ReferenceRuns& other = record->is_main ? second : main;
    for (FailedItem failed : record->failed_items) {
      failed.kind = failed.failures < failed.runs        ? FailedItem::Kind::flaky
                    : other.ever_passes(item_of(failed)) ? FailedItem::Kind::disagreement
                                                         : FailedItem::Kind::failure;
      failed_items.push_back(std::move(failed));
    }
  }
  return failed_items;
}

Assignment without_failed(const Assignment& assignment,
                          const std::vector<FailedItem>& failed_items) {
  Assignment copy = assignment;
  const auto place = [](const auto* item, const auto& all) {
    return static_cast<std::size_t>(item - all.data());
  };
  for (const FailedItem& failed : failed_items) {
    if (!failed.is_in_main) {
      continue;
    }
    if (const auto* outcome = std::get_if<Outcome>(&failed.first_failure)) {
      Step& step = copy.cases[place(outcome->where, assignment.cases)]
                       .steps[index_of(*outcome->where, *outcome->check)];
      step.weight = {};
      step.group.clear();
    } else {
      const Rule* rule = std::get<Finding>(failed.first_failure).rule;
      Part& part = copy.parts[place(failed.part, assignment.parts)];
      part.rules[place(rule, failed.part->rules)].penalty = {};
    }
  }
  return copy;
}

}  // namespace grader::audit
