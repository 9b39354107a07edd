#include "grader/feedback/check_facts.hpp"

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

const StepQuote& culprit(const CheckEvidence& check) {
  return check.failure->failed_step ? *check.failure->failed_step : check.step;
}

}  // namespace grader
