#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "grader/assignment/load.hpp"
#include "grader/cli/judging.hpp"
#include "grader/judge/recording.hpp"
#include "grader/report/feedback.hpp"

namespace grader::cli {
namespace {

bool report(bool holds, const std::string& claim) {
  const Style style = Style::of(STDOUT_FILENO);
  fmt::print("{} {}\n", holds ? style.good("✓") : style.bad("✗"), claim);
  return holds;
}

std::string score_text(const Mark& mark) {
  return fmt::format("{} of {}", mark.score ? mark.score->text() : "no mark out", mark.max.text());
}

void report_files(const Assignment& assignment) {
  std::size_t checks = 0;
  std::size_t hidden = 0;
  for (const Case& each : assignment.cases) {
    for (const Step& step : each.steps) {
      checks += step.is_check && step.code ? 1U : 0U;
      hidden += step.is_check && step.code && step.hidden ? 1U : 0U;
    }
  }
  report(true, fmt::format("the files are valid: {} parts, {} public and {} hidden checks",
                           assignment.parts.size(), checks - hidden, hidden));
}

bool reference_scores_full(const Assignment& assignment, Judge& judge) {
  if (!assignment.reference) {
    return report(false, "there is no reference: record one with grader import --reference DIR");
  }
  const SubmissionOutcomes outcomes = judge.judge(reference_of(assignment));
  const Mark mark = score(outcomes);
  const bool full = std::ranges::all_of(
      mark.parts, [](const PartMark& part) { return part.verdict == Verdict::passed; });
  if (!report(full, "the reference scores " + score_text(mark))) {
    fmt::print("\n{}\n", show_feedback(outcomes, mark, false, Style::of(STDOUT_FILENO)));
  }
  return full;
}

bool empty_files_score_zero(const Assignment& assignment, Judge& judge) {
  const TempDir folder;
  for (const Exercise& exercise : assignment.exercises) {
    // With a comment in it, so that it is built and run like any other.
    write_file(folder / exercise.file_name(), "// Empty.\n");
  }
  const Mark mark = score(judge.judge({.id = "empty", .folder = folder.path()}));
  std::string earning;
  for (const PartMark& part : mark.parts) {
    earning += part.passed > 0 ? fmt::format("; they pass {} in {}", part.passed, part.name) : "";
  }
  return report(earning.empty(), "empty files score " + score_text(mark) + earning);
}

class Verify : public Command {
 public:
  Description describe() override {
    return {"verify",
            "Check an assignment: its files, its reference, and that empty files score 0",
            "grader verify exam",
            {assignment_argument(assignment_), judging_.cache_option(), judging_.python_option()}};
  }

  Exit run() override {
    const Assignment assignment = load_assignment(assignment_);
    report_files(assignment);
    Judge judge(assignment, judging_.for_own_code());
    const bool full = reference_scores_full(assignment, judge);
    return empty_files_score_zero(assignment, judge) && full ? Exit::done : Exit::found_failure;
  }

 private:
  std::string assignment_;
  JudgingOptions judging_;
};

}  // namespace

std::unique_ptr<Command> verify_command() {
  return std::make_unique<Verify>();
}

}  // namespace grader::cli
