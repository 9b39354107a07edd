#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "grader/assignment/load.hpp"
#include "grader/cli/grade_settings.hpp"
#include "grader/cli/judging.hpp"
#include "grader/cli/open_results.hpp"
#include "grader/intake/cohort.hpp"
#include "grader/report/catalogue.hpp"
#include "grader/results/changes.hpp"
#include "grader/results/regrade.hpp"
#include "grader/results/table.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/parallel.hpp"

namespace grader::cli {
namespace {

/// A name such as "exam" comes back every year, so the exercises have a say too.
bool shares_an_exercise(const Ledger& ledger, const Assignment& assignment) {
  return std::ranges::any_of(ledger.parts, [&](const LedgerPart& part) {
    return assignment.find_exercise(part.exercise) != nullptr;
  });
}

[[noreturn]] void refuse_losses(const Changes& changes) {
  std::vector<Identity> students(changes.losses.size());
  std::ranges::transform(changes.losses, students.begin(), [](const auto& it) { return it.first; });
  throw Fault(show_students("regrade.losses", students) + say(changes.losses.front().second) +
              "\n" + say({"regrade.nothing_lost"}));
}

class Grade : public Command {
 public:
  Description describe() override {
    std::vector<Option> options = {
        assignment_argument(assignment_),
        {"SUBMISSIONS", &submissions_, "",
         "A folder of students, or a Moodle, Canvas or other archive", true},
        {"-o,--output", &results_, "RESULTS", "The folder to write the marks in", true},
        {"-j,--jobs", &jobs_, "N", "Students at a time (default: one for each CPU)"}};
    std::ranges::copy(remembered_.options(), std::back_inserter(options));
    options.insert(options.end(),
                   {{"--dry-run", &regrade_.dry_run, "", "Show who would move, and change nothing"},
                    {"--rerun", &regrade_.rerun, "", "Run everything again, changed or not"},
                    {"--drop-missing", &regrade_.drop_missing, "",
                     "Forget students whose work is no longer in SUBMISSIONS"},
                    {"--force", &force_, "",
                     "Go on if the assignment was renamed, or a fault takes a student's mark away"},
                    judging_.cache_option(),
                    judging_.python_option(),
                    judging_.no_landlock_option()});
    return {"grade", "Grade a class, or resume or regrade it",
            "grader grade exam submissions -o results", options};
  }

  Exit run() override {
    const Assignment assignment = load_assignment(assignment_);
    Judge::Options options = judging_.for_strangers();
    options.secrets = {submissions_, results_};
    const ResultsFolder folder = results_folder(results_);
    const std::optional<Ledger> before = folder.find_ledger();
    refuse_another_assignment(folder, before, assignment);
    const GradeSettings settings = settings_for(before, assignment, options);

    const Cohort cohort(submissions_, assignment,
                        {.roster = settings.roster,
                         .ours = {results_, options.cache},
                         .choices = settings.choices});
    for (const Message& warning : cohort.warnings()) {
      fmt::print(stderr, "warning: {}\n", say(warning));
    }
    Judge judge(assignment, options);
    regrade_.jobs = static_cast<std::size_t>(jobs_);
    Regrade regrade(assignment, cohort.submissions(), before, folder.runs(), judge, regrade_);
    folder.overrides().resolve(regrade.plan());  // A mistake there is better known now.

    const Descriptor lock = regrade_.dry_run ? Descriptor() : folder.lock_for_grading(before);
    Ledger ledger = regrade.run();
    ledger.settings = settings;
    return finish(folder, std::move(ledger), regrade.judged());
  }

 private:
  void refuse_another_assignment(const ResultsFolder& folder, const std::optional<Ledger>& before,
                                 const Assignment& assignment) const {
    const std::string name = before ? before->assignment : folder.assignment();
    const bool is_another = (!name.empty() && name != assignment.name) ||
                            (before && !shares_an_exercise(*before, assignment));
    if (is_another && !force_) {
      throw InputError(folder.path(),
                       fmt::format("holds the results of another assignment, \"{}\"; choose "
                                   "another folder, or add --force if it was only renamed",
                                   name));
    }
  }

  GradeSettings settings_for(const std::optional<Ledger>& before, const Assignment& assignment,
                             const Judge::Options& options) const {
    GradeSettings settings =
        remembered_.over(before ? before->settings : GradeSettings(), assignment);
    settings.assignment = fs::weakly_canonical(fs::absolute(assignment.folder));
    settings.submissions = fs::absolute(submissions_).lexically_normal();
    settings.python =
        options.python.has_parent_path() ? fs::absolute(options.python) : options.python;
    return settings;
  }

  /// Overrides may have been given while the class was graded, so they are read again.
  Exit finish(const ResultsFolder& folder, Ledger ledger, std::size_t judged) const {
    Descriptor lock = regrade_.dry_run ? Descriptor() : folder.lock_for_publishing();
    const OverrideSheet sheet = folder.overrides();
    std::optional<Changes> changes;
    if (auto before = folder.find_ledger()) {
      changes = succeed(std::move(*before), ledger, sheet);
      if (!changes->losses.empty() && !force_) {
        refuse_losses(*changes);
      }
    }
    ResultsFolder::Published published;
    if (regrade_.dry_run) {
      published.results = folder.results(ledger, sheet);
    } else {
      published = folder.publish(ledger, sheet, ResultsFolder::Occasion::grading);
      folder.runs().sweep(ledger);
    }
    lock = Descriptor();  // The output may wait in a pager.

    print(published, changes, judged);
    return std::ranges::count(published.results.students, Mark::Status::not_graded,
                              &StudentResult::status) > 0
               ? Exit::fault
               : Exit::done;
  }

  void print(const ResultsFolder::Published& published, const std::optional<Changes>& changes,
             std::size_t judged) const {
    const Style style = Style::of(STDOUT_FILENO);
    const ClassResults& results = published.results;
    fmt::print("{}\n", show_table(results, style));
    if (changes) {
      fmt::print("{}\n{}",
                 say({"regrade.judged",
                      {{"count", std::to_string(judged)},
                       {"all", std::to_string(results.students.size())}}}),
                 show_changes(*changes, regrade_.dry_run, style));
    }
    if (!published.history.empty()) {
      fmt::print("{}\n", say({"regrade.history", {{"file", published.history}}}));
    }
    fmt::print("{}{}\n{}\n", changes ? "\n" : "", show_overview(results, style),
               say({regrade_.dry_run ? "results.dry_run" : "results.where",
                    {{"folder", results_}, {"report", fs::path(results_) / "report.html"}}}));
  }

  std::string assignment_;
  std::string submissions_;
  std::string results_;
  int jobs_ = static_cast<int>(usable_cpus());
  bool force_ = false;
  Regrade::Options regrade_;
  RememberedOptions remembered_;
  JudgingOptions judging_;
};

}  // namespace

std::unique_ptr<Command> grade_command() {
  return std::make_unique<Grade>();
}

}  // namespace grader::cli
