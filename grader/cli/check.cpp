#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "grader/assignment/load.hpp"
#include "grader/cli/judging.hpp"
#include "grader/report/feedback.hpp"
#include "grader/report/records.hpp"

namespace grader::cli {
namespace {

bool has_failure(const PartOutcomes& part) {
  return std::ranges::count(part.findings, Verdict::rule_broken, &Finding::verdict) > 0 ||
         std::ranges::any_of(part.checks, [](const Outcome& outcome) {
           return outcome.verdict() != Verdict::passed;
         });
}

class Check : public Command {
 public:
  Description describe() override {
    return {"check",
            "Check one student's work against the public checks",
            "grader check exam ex1.cpp",
            {assignment_argument(assignment_),
             {"PATH", &path_, "", "A file, or a folder of them (default: this folder)"},
             {"--json", &json_, "", "Print JSON in place of text"},
             {"--hidden", &hidden_, "", "Run the hidden checks too"},
             judging_.cache_option(),
             judging_.python_option()}};
  }

  Exit run() override {
    const Assignment assignment = load_assignment(assignment_);
    const Submission submission = submission_at(path_, assignment);
    Judge::Options options = judging_.for_own_code();
    options.public_only = !hidden_;
    const SubmissionOutcomes outcomes = Judge(assignment, options).judge(submission);
    const Mark mark = score(outcomes);
    fmt::print("{}", json_ ? self_check_json(assignment, outcomes, mark, !hidden_)
                           : show_feedback(outcomes, mark, !hidden_, Style::of(STDOUT_FILENO)));
    return std::ranges::any_of(outcomes.parts, has_failure) ? Exit::found_failure : Exit::done;
  }

 private:
  std::string assignment_;
  std::string path_ = ".";
  bool json_ = false;
  bool hidden_ = false;
  JudgingOptions judging_;
};

}  // namespace

std::unique_ptr<Command> check_command() {
  return std::make_unique<Check>();
}

}  // namespace grader::cli
