#include <fmt/format.h>
#include <unistd.h>

#include "grader/cli/judging.hpp"
#include "grader/cli/open_results.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/loading/load.hpp"
#include "grader/store/explanation.hpp"
#include "grader/store/lookup.hpp"
#include "grader/store/override_log.hpp"
#include "grader/store/replay.hpp"
#include "grader/store/table.hpp"
#include "grader/util/errors.hpp"

namespace grader::cli {
namespace {

std::string show_replay(const Replay& replay, const Style& style) {
  std::string text = style.strong(say({"replay.title"})) + "\n";
  for (const Message& message : replay.circumstances) {
    text += indented(say(message), 2);
  }
  text += replay.differences.empty() ? style.good(say({"replay.agrees"}))
                                     : style.bad(say({"replay.differs"}));
  text += "\n";
  for (const Message& message : replay.differences) {
    text += indented(say(message), 2);
  }
  return text;
}

class Explain : public Subcommand {
 public:
  Description describe() override {
    return {"explain",
            "Show the evidence behind one student's mark",
            "grader explain results \"Núria Puig\" --replay",
            {results_argument(results_),
             {"STUDENT", &student_, "", "An id, a name, or enough words of the name", true},
             {"--all", &all_, "", "List every check, and not only the first that failed"},
             {"--replay", &replay_, "", "Run the graded files again, and compare with the record"},
             {"--assignment", &assignment_, "DIR", "For --replay, if the assignment has moved"},
             judging_.cache_option(),
             judging_.python_option(),
             judging_.no_landlock_option()}};
  }

  Exit run() override {
    const ResultsFolder folder = results_folder(results_);
    Ledger ledger;
    const ClassResults results = open_results(folder, ledger);
    const std::size_t index = StudentIndex(ledger).search(student_);
    const Style style = Style::of(STDOUT_FILENO);
    fmt::print("{}{}", show_explanation(results, results.students[index], all_, style),
               show_override_log(ledger, ledger.students[index].id));
    if (!replay_) {
      return Exit::done;
    }
    const Replay replayed = run_again(folder, ledger, ledger.students[index]);
    fmt::print("\n{}", show_replay(replayed, style));
    return replayed.differences.empty() ? Exit::done : Exit::found_failure;
  }

 private:
  Replay run_again(const ResultsFolder& folder, const Ledger& ledger,
                   const LedgerEntry& entry) const {
    const GradeSettings& settings = ledger.settings;
    if (!entry.run) {
      throw InputError("nothing was run for " + entry.label() + ", so there is nothing to replay");
    }
    if (assignment_.empty() && !fs::exists(settings.assignment)) {
      throw InputError(settings.assignment,
                       "the assignment is no longer here; say where it is with --assignment");
    }
    const Assignment assignment =
        load_assignment(assignment_.empty() ? settings.assignment : assignment_);
    Judge::Options options = judging_.for_strangers();
    options.secrets = {settings.submissions, folder.path()};
    if (options.python.empty()) {
      options.python = settings.python;
    }
    Judge judge(assignment, options);
    return replay(ledger, entry, folder.runs(), assignment, judge);
  }

  std::string results_;
  std::string student_;
  std::string assignment_;
  bool all_ = false;
  bool replay_ = false;
  JudgingOptions judging_;
};

}  // namespace

std::unique_ptr<Subcommand> explain_command() {
  return std::make_unique<Explain>();
}

}  // namespace grader::cli
