#include "grader/feedback/check_facts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/feedback/failure_view.hpp"

namespace grader {

bool is_about_the_file_alone(const Message& message) {
  return cause_of(message) == Cause::unusable_file || cause_of(message) == Cause::failed_import;
}

bool had_nothing_to_run(const CheckEvidence& check) {
  return check.verdict == Verdict::missing || check.verdict == Verdict::compile_error ||
         check.verdict == Verdict::pending;
}

bool was_run(const CheckEvidence& check) {
  if (had_nothing_to_run(check)) {
    return false;
  }
  if (!check.failure || !check.failure->stopped) {
    return true;
  }
  const Message& why = *check.failure->stopped;
  return cause_of(why) != Cause::not_run && !is_about_the_file_alone(why);
}

bool shows_no_work(const std::vector<CheckEvidence>& checks) {
  std::set<std::string> failed_groups;
  for (const CheckEvidence& check : checks) {
    if (check.failure && !check.group.empty()) {
      failed_groups.insert(check.group);
    }
  }
  bool has_counted = false;
  for (const CheckEvidence& check : checks) {
    if (!check.failure && !failed_groups.contains(check.group)) {
      if (!check.passes_when_empty) {
        return false;
      }
      has_counted = true;
    }
  }
  return has_counted && !std::ranges::all_of(checks, &CheckEvidence::passes_when_empty);
}

std::vector<VoidedGroup> voided_groups(const std::vector<CheckEvidence>& checks) {
  std::vector<VoidedGroup> groups;
  std::map<std::string, std::size_t> places;
  for (const CheckEvidence& check : checks) {
    if (check.failure && check.verdict != Verdict::pending && !check.group.empty()) {
      const auto [place, is_new] = places.try_emplace(check.group, groups.size());
      if (is_new) {
        groups.push_back({&check});
      } else if (auto& failed = groups[place->second].failed;
                 failed->step.hidden && !check.step.hidden) {
        failed = &check;
      }
    }
  }
  for (const CheckEvidence& check : checks) {
    if (const auto place = places.find(check.group); !check.failure && place != places.end()) {
      ++groups[place->second].passed;
    }
  }
  std::erase_if(groups, [](const VoidedGroup& group) { return group.passed == 0; });
  return groups;
}

const StepQuote& culprit(const CheckEvidence& check) {
  return check.failure->failed_step ? *check.failure->failed_step : check.step;
}

FailureList list_failures(const std::vector<CheckEvidence>& failures, std::size_t limit,
                          bool (*is_about_file)(const CheckEvidence&),
                          const std::function<std::string(std::size_t)>& step_of) {
  FailureList list;
  std::map<std::string, std::size_t> entries;
  std::set<std::string> left_out;
  for (std::size_t i = 0; i < failures.size(); ++i) {
    const CheckEvidence& check = failures[i];
    const std::string step =
        step_of ? step_of(i) : place_of(check.file, culprit(check)) + culprit(check).call;
    const std::size_t dependents = check.failure->failed_step ? 1 : 0;
    if (const auto known = entries.find(step); known != entries.end()) {
      list.shown[known->second].dependents += dependents;
    } else if (is_about_file != nullptr && is_about_file(check)) {
      list.shown.push_back({&check, true});
    } else if (entries.size() < limit) {
      entries.emplace(step, list.shown.size());
      list.shown.push_back({&check, false, dependents});
    } else {
      left_out.insert(step);
      ++list.checks_left_out;
    }
  }
  list.steps_left_out = left_out.size();
  return list;
}

}  // namespace grader
