#pragma once

#include "grader/feedback/evidence.hpp"

namespace grader {

/// Whether a message is made from the student's file and the exercise's interface, and no test.
bool is_about_the_file_alone(const Message& message);

/// Whether the student's code got to try a check. If not, the call has no bearing on the failure.
bool was_run(const CheckEvidence& check);

/// How many checks passed and earn nothing, because another of their group failed.
std::size_t passed_in_vain(const std::vector<CheckEvidence>& checks);

/// The step that went wrong at a failed check: the check, or an earlier one whose result it needs.
const StepQuote& culprit(const CheckEvidence& check);

}  // namespace grader
