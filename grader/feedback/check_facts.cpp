#include "grader/feedback/check_facts.hpp"

#include <algorithm>
#include <set>

namespace grader {

bool is_about_the_file_alone(const Message& message) {
  return cause_of(message) == Cause::unusable_file || cause_of(message) == Cause::failed_import;
}

bool was_run(const CheckEvidence& check) {
  if (check.verdict == Verdict::missing || check.verdict == Verdict::compile_error ||
      check.verdict == Verdict::pending) {
    return false;
  }
  if (!check.failure || !check.failure->stopped) {
    return true;
  }

  const Message& why = *check.failure->stopped;
  return cause_of(why) != Cause::not_run && !is_about_the_file_alone(why);
}

std::size_t passed_in_vain(const std::vector<CheckEvidence>& checks) {
  std::set<std::string> failed_groups;
  for (const CheckEvidence& check : checks) {
    if (check.failure && !check.group.empty()) {
      failed_groups.insert(check.group);
    }
  }
  return static_cast<std::size_t>(std::ranges::count_if(checks, [&](const CheckEvidence& check) {
    return !check.failure && failed_groups.contains(check.group);
  }));
}

const StepQuote& culprit(const CheckEvidence& check) {
  return check.failure->failed_step ? *check.failure->failed_step : check.step;
}

}  // namespace grader
