#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <ctime>

#include "grader/cli/check_export.hpp"
#include "grader/cli/judging.hpp"
#include "grader/cli/threshold.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/disclosure.hpp"
#include "grader/feedback/feedback.hpp"
#include "grader/feedback/records.hpp"
#include "grader/loading/load.hpp"
#include "grader/output/exports/own_results.hpp"
#include "grader/selftest/known_solutions.hpp"
#include "grader/tools/selfcheck/check_target.hpp"
#include "grader/tools/selfcheck/watcher.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/unicode.hpp"

namespace grader::cli {
namespace {

using selfcheck::CheckTarget;

bool has_failure(const PartOutcomes& part) {
  return std::ranges::count(part.findings, Verdict::rule_broken, &Finding::verdict) > 0 ||
         std::ranges::any_of(part.checks, [](const Outcome& outcome) {
           return outcome.verdict() != Verdict::passed;
         });
}

void show_now(std::FILE* stream, const std::string& text) {
  if (std::fputs(text.c_str(), stream) < 0 || std::fflush(stream) != 0) {
    throw Fault("cannot write the output");
  }
}

std::string time_of_day() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  ::localtime_r(&now, &local);
  return fmt::format("{:02}:{:02}:{:02}", local.tm_hour, local.tm_min, local.tm_sec);
}

class Check : public Subcommand {
 public:
  Description describe() override {
    std::vector<Option> options = {
        {"ASSIGNMENT", &first_, "", "The folder that holds assignment.json; not needed inside it"},
        {"PATH", &second_, "", "A file, or a folder of them (default: this folder)"},
        {"--part", &part_, "PART", "Check only this part"},
        {"--watch", &watch_, "", "Check again whenever a file is saved"},
        {"--list-parts", &list_parts_, "", "Print the names of the parts, and check nothing"},
        {"--json", &json_, "", "Print JSON in place of text"},
        {"--hidden", &hidden_, "", "Run the hidden checks too"},
        threshold_.option()};
    std::ranges::copy(export_.options(), std::back_inserter(options));
    options.insert(options.end(), {judging_.cache_option(), judging_.python_option()});
    return {"check", "Check one student's work against the public checks",
            "grader check ex1.cpp --watch", options};
  }

  Exit run() override {
    const CheckTarget target = selfcheck::find_check_target(first_, second_);
    const Assignment assignment = load_assignment(target.assignment);
    if (list_parts_) {
      for (const std::string& name : disclosed_part_names(assignment, student_audience(hidden_))) {
        fmt::print("{}\n", printable_line(name));
      }
      return Exit::done;
    }
    export_.validate(json_);
    threshold_.validate(assignment);
    if (watch_ && (export_.is_given() || threshold_.is_given())) {
      throw InputError("--watch never ends, so --to and --fail-under do not go with it");
    }
    if (hidden_ && selfcheck::is_pack(assignment)) {
      hidden_ = false;
      show_now(stderr, wrapped(say({"check.no_hidden"}), 0));
    }
    if (export_.gives_marks() && !hidden_ && !selfcheck::is_pack(assignment)) {
      if (json_) {
        throw InputError("--json would show the hidden checks that a mark needs; add --hidden");
      }
      hidden_ = true;
    }
    if (watch_) {
      watch(target, assignment);
    }
    const SubmissionOutcomes outcomes = judge(target.work, assignment);
    show_now(stdout, report(outcomes, target.work, assignment));
    if (threshold_.is_given()) {
      return threshold_.enforce(exports::own_results(assignment, outcomes));
    }
    return std::ranges::any_of(outcomes.parts, has_failure) ? Exit::found_failure : Exit::done;
  }

 private:
  SubmissionOutcomes judge(const fs::path& work, const Assignment& assignment) const {
    Submission submission = submission_at(work, assignment);
    Judge::PartNames only;
    if (!part_.empty()) {
      submission =
          selfcheck::narrowed(submission, selfcheck::part_named(part_, assignment), assignment);
      only = {part_};
    }
    Judge::Options options = judging_.for_own_code();
    options.public_only = !hidden_;
    try {
      Judge judge(assignment, options);
      judge.require_tools(submission);
      selftest::require_passed(judge);
      return judge.judge(submission, only);
    } catch (const InputError&) {
      throw;
    } catch (const std::exception&) {
      if (export_.is_given()) {  // Or an earlier run's report would pass for this one's.
        const std::string text =
            export_.write(exports::ungraded_results(assignment, submission.id), work, false);
        show_now(stdout, json_ ? "" : text);
      }
      throw;
    }
  }

  std::string report(SubmissionOutcomes outcomes, const fs::path& work,
                     const Assignment& assignment) const {
    if (!hidden_) {
      withhold_secret_parts(outcomes);
    }
    const SubmissionMark mark = score(outcomes);
    std::string text =
        export_.is_given()
            ? export_.write(exports::own_results(assignment, outcomes), work, !hidden_)
            : show_feedback(outcomes, mark, !hidden_, Style::of(STDOUT_FILENO));
    if (!export_.is_given() && !part_.empty() && assignment.parts.size() > 1) {
      text += wrapped(say({"check.only_part", {{"part", part_}}}), 0);
    }
    return json_ ? self_check_json(assignment, outcomes, mark, !hidden_) : text;
  }

  /// Ctrl-C needs no handler: when the grader dies, its supervisors end their jobs and clear up.
  [[noreturn]] void watch(const CheckTarget& target, const Assignment& at_first) const {
    if (!part_.empty()) {
      selfcheck::part_named(part_, at_first);  // No saved file could mend that.
    }
    const bool redraws = !json_ && is_terminal(STDOUT_FILENO);
    const std::string clear = redraws ? "\x1b[H\x1b[2J" : "";
    std::FILE* status = json_ ? stderr : stdout;
    const Style style = Style::of(::fileno(status));
    selfcheck::Watcher watcher(
        selfcheck::files_to_watch(target, at_first, judging_.for_own_code().cache));
    for (;; watcher.await_change()) {
      if (redraws) {
        show_now(stdout, clear + style.faint(say({"watch.checking"})));
      }
      try {
        const Assignment assignment = load_assignment(target.assignment);
        show_now(stdout, clear + report(judge(target.work, assignment), target.work, assignment));
      } catch (const std::runtime_error& error) {
        show_now(stdout, clear);
        show_now(stderr, printable(error.what()) + "\n");
      }
      const std::string waiting = wrapped(say({"watch.waiting", {{"time", time_of_day()}}}), 0);
      show_now(status, "\n" + style.faint(waiting) + (redraws ? "" : "\n"));
    }
  }

  std::string first_;
  std::string second_;
  std::string part_;
  bool watch_ = false;
  bool list_parts_ = false;
  bool json_ = false;
  bool hidden_ = false;
  CheckExport export_;
  Threshold threshold_;
  JudgingOptions judging_;
};

}  // namespace

std::unique_ptr<Subcommand> check_command() {
  return std::make_unique<Check>();
}

}  // namespace grader::cli
