#include "grader/pages/check_facts.hpp"

#include <set>

namespace grader::pages {

bool is_about_the_file_alone(const Message& message) {
  static const std::set<std::string> keys = {"compile_error", "compile_error.file",
                                             "compile_error.signature", "python.import",
                                             "trial.language"};
  return message.key.starts_with("missing.") || message.key.starts_with("compile.") ||
         keys.contains(message.key);
}

bool was_run(const CheckEvidence& check) {
  if (check.verdict == Verdict::missing || check.verdict == Verdict::compile_error ||
      check.verdict == Verdict::pending) {
    return false;
  }
  if (!check.failure || !check.failure->stopped) {
    return true;
  }
  static const std::set<std::string> given_up = {"limit.part", "trial.group_lost"};
  const Message& why = *check.failure->stopped;
  return !given_up.contains(why.key) && !is_about_the_file_alone(why);
}

const StepQuote& culprit(const CheckEvidence& check) {
  return check.failure->failed_step ? *check.failure->failed_step : check.step;
}

}  // namespace grader::pages
