#pragma once

#include <functional>

#include "grader/feedback/evidence.hpp"

namespace grader {

/// Whether a message says that the student's file cannot be used or imported, whatever the call.
bool is_about_the_file_alone(const Message& message);

/// Whether the code was missing or did not compile, or the check waits for the teacher.
bool had_nothing_to_run(const CheckEvidence& check);

/// Whether a check reached the student's code. If not, its call did not cause the failure.
bool was_run(const CheckEvidence& check);

/// A group in which some checks passed but earn nothing, because another failed.
struct VoidedGroup {
  const CheckEvidence* failed;  ///< The first failure, or the first public one if there is one.
  std::size_t passed = 0;
};

/// In the order of their first failures. The result points into `checks`.
std::vector<VoidedGroup> voided_groups(const std::vector<CheckEvidence>& checks);

/// Whether checks passed but earn nothing, because an empty function body would pass them too.
bool shows_no_work(const std::vector<CheckEvidence>& checks);

/// The step that went wrong at a failed check: the check, or an earlier one whose result it needs.
const StepQuote& culprit(const CheckEvidence& check);

/// Which of a part's failures a view shows. It points into the checks that it was made from.
struct FailureList {
  struct ShownFailure {
    const CheckEvidence* check;
    bool is_about_file = false;
    std::size_t dependents = 0;  ///< How many checks failed because they need this step's result.
  };
  std::vector<ShownFailure> shown;
  std::size_t steps_left_out = 0;
  std::size_t checks_left_out = 0;  ///< The checks that failed at the steps left out.
};

/// Lists the first check that failed at each step, for at most `limit` steps. Checks for which
/// `is_about_file` holds do not count towards the limit. `step_of` names the step at which the
/// check with a given index failed. By default, a step is named by its place and its call.
FailureList list_failures(const std::vector<CheckEvidence>& failures, std::size_t limit,
                          bool (*is_about_file)(const CheckEvidence&) = nullptr,
                          const std::function<std::string(std::size_t)>& step_of = {});

}  // namespace grader
