#include <fmt/format.h>

#include <functional>

#include "grader/cli/judging.hpp"
#include "grader/cli/open_results.hpp"
#include "grader/cli/publication.hpp"
#include "grader/cli/threshold.hpp"
#include "grader/feedback/catalogue.hpp"
#include "grader/intake/cohort.hpp"
#include "grader/loading/load.hpp"
#include "grader/selftest/known_solutions.hpp"
#include "grader/selftest/reference_check.hpp"
#include "grader/store/lateness.hpp"
#include "grader/store/overrides.hpp"
#include "grader/store/regrade.hpp"
#include "grader/store/versions.hpp"
#include "grader/tools/generate/files.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/parallel.hpp"

namespace grader::cli {
namespace {

/// The value that makes RESULTS forget a remembered option.
constexpr std::string_view forget = "none";

Points read_pass_mark(const std::string& text, const Assignment& assignment) {
  try {
    return read_points(text, full_marks(assignment));
  } catch (const InputError& error) {
    throw InputError(std::string("--pass-mark: ") + error.what());
  }
}

/// Throws InputError if grading would mix two shards, or a shard and a whole class, in one folder.
void refuse_another_shard(const ResultsFolder& folder, bool has_marks,
                          const std::optional<Shard>& shard) {
  const auto label = ShardLabel::find(folder.path());
  if (label && label->shard != shard) {
    throw InputError(folder.path(), fmt::format("holds shard {0}; give --shard {0}, or choose "
                                                "another folder",
                                                label->shard.text()));
  }
  if (!label && has_marks && shard) {
    throw InputError(folder.path(), "holds a whole class; give each shard a folder of its own");
  }
}

/// Finds a bad override before grading starts. Throws InputError.
void require_fitting_overrides(const ResultsFolder& folder, const Ledger& before, Ledger plan) {
  hand_on_decisions(before, plan);
  folder.overrides(before).resolve(plan);
}

class Grade : public Subcommand {
 public:
  Description describe() override {
    const std::vector<Option> options = {
        assignment_argument(assignment_),
        {"SUBMISSIONS", &submissions_, "",
         "A folder of students, or a Moodle, Canvas or other archive", true},
        {"-o,--output", &results_, "RESULTS", "The folder to write the marks in", true},
        {"-j,--jobs", &jobs_, "N", "Students at a time (default: one for each usable CPU)"},
        {"--shard", &shard_, "I/N", "Grade only the I-th of N shares of the class, from 1"},
        {"--roster", &roster_, "FILE", "A CSV file of who should hand in, or none (remembered)"},
        {"--choose", &choices_, "STUDENT:EXERCISE=FILE", "Say which file to grade (remembered)"},
        {"--pass-mark", &pass_mark_, "POINTS", "The lowest mark that passes, or none (remembered)"},
        {"--hidden-in-pages", &hidden_in_pages_, "show|hide",
         "Whether students' pages show hidden checks (default: hide; remembered)"},
        {"--dry-run", &regrade_.dry_run, "", "Show who would move, and change nothing"},
        {"--rerun", &regrade_.rerun, "", "Run everything again, changed or not"},
        {"--drop-missing", &regrade_.drop_missing, "",
         "Forget the students and the files that are no longer in SUBMISSIONS"},
        {"--force", &force_, "",
         "Go on if the reference loses marks, the assignment was renamed, or a fault "
         "takes a mark away"},
        threshold_.option(),
        judging_.cache_option(),
        judging_.python_option(),
        judging_.no_landlock_option()};
    return {"grade", "Grade a class, or resume or regrade it",
            "grader grade exam submissions -o results", options};
  }

  Exit run() override {
    const auto shard = shard_.empty() ? std::nullopt : std::optional(Shard::parse(shard_));
    const Assignment assignment = load_assignment(assignment_);
    threshold_.validate(assignment);
    Judge::Options options = judging_.for_strangers();
    options.shrink = true;
    options.secrets = {submissions_, results_};
    const ResultsFolder folder = results_folder(results_);
    const std::optional<Ledger> before = folder.find_ledger();
    if (!force_) {
      refuse_another_assignment(folder, before, assignment.name, versioned_parts(assignment));
    }
    refuse_another_shard(folder, before.has_value(), shard);
    const GradeSettings settings = settings_for(before, assignment, options);

    regrade_.jobs = static_cast<std::size_t>(jobs_);
    regrade_.input = settings.submissions;
    regrade_.shard = shard.value_or(Shard());
    const Cohort cohort(submissions_, assignment,
                        {.roster = settings.roster,
                         .ours = {results_, options.cache},
                         .choices = settings.choices,
                         .is_wanted = std::bind_front(&Shard::has, regrade_.shard)});
    for (const auto& doubt :
         {generate::staleness_of(assignment), generate::dropped_inputs_of(assignment)}) {
      if (doubt) {
        fmt::print(stderr, "warning: {}\n", *doubt);
      }
    }
    print_warnings(cohort.warnings());
    Judge judge(assignment, options);
    Regrade regrade(assignment, cohort.submissions(), before, folder.runs(), judge, regrade_);
    const Deadlines deadlines(assignment, cohort.submissions(), before, settings.roster);
    require_fitting_overrides(folder, before.value_or(Ledger()), regrade.plan());
    selftest::require_passed(judge);
    if (!force_) {
      selftest::require_full_reference(assignment, judge);
    }

    const Descriptor lock = regrade_.dry_run ? Descriptor() : folder.lock_for_grading(before);
    if (shard && !regrade_.dry_run) {
      label_ = ShardLabel::of(*shard, cohort.submissions());
      label_->keep(folder.path());
    }
    Ledger ledger = regrade.run();
    ledger.settings = settings;
    deadlines.apply(ledger, before);
    return finish(folder, std::move(ledger), regrade.judged());
  }

 private:
  /// The settings that RESULTS remembers, updated with the options given now. Throws InputError.
  GradeSettings settings_for(const std::optional<Ledger>& before, const Assignment& assignment,
                             const Judge::Options& options) const {
    GradeSettings settings = before ? before->settings : GradeSettings();
    if (!roster_.empty()) {
      settings.roster = roster_ == forget ? "" : fs::absolute(roster_).string();
    } else if (!settings.roster.empty() && !fs::exists(settings.roster)) {
      throw InputError(settings.roster,
                       "the roster of these results is no longer here; give --roster FILE, or "
                       "--roster none");
    }
    for (const std::string& choice : choices_) {
      std::erase(settings.choices, choice);
      settings.choices.push_back(choice);
    }
    if (pass_mark_ == forget) {
      settings.pass_mark.reset();
    } else if (!pass_mark_.empty()) {
      settings.pass_mark = read_pass_mark(pass_mark_, assignment);
    }
    if (hidden_in_pages_ == "show" || hidden_in_pages_ == "hide") {
      settings.pages_show_hidden = hidden_in_pages_ == "show";
    } else if (!hidden_in_pages_.empty()) {
      throw InputError("--hidden-in-pages: say show or hide");
    }
    settings.assignment = fs::weakly_canonical(fs::absolute(assignment.folder));
    settings.submissions = fs::absolute(submissions_).lexically_normal();
    settings.python =
        options.python.has_parent_path() ? fs::absolute(options.python) : options.python;
    return settings;
  }

  /// Publishes the marks. Reads the decisions again, since some may have been added during grading.
  Exit finish(const ResultsFolder& folder, Ledger ledger, std::size_t judged) {
    Descriptor lock = regrade_.dry_run ? Descriptor() : folder.lock_for_publishing();
    auto before = folder.find_ledger();
    OverrideSheet sheet = folder.overrides(before.value_or(Ledger()));
    const auto changes = follow_on(folder, std::move(before), ledger, sheet, force_);
    const auto published =
        regrade_.dry_run
            ? ResultsFolder::Published{folder.results(ledger, sheet)}
            : folder.publish(std::move(ledger), sheet, ResultsFolder::Occasion::grading);
    if (label_) {
      label_->is_finished = true;
      label_->keep(folder.path());
    }
    lock = Descriptor();  // Unlock before printing, which a pager may block.

    const std::string all = std::to_string(published.results.students.size());
    std::string news;
    if (!shard_.empty()) {
      news += say({"shard.share", {{"shard", regrade_.shard.text()}, {"count", all}}}) + "\n";
    }
    if (changes) {
      news += say({"regrade.judged", {{"count", std::to_string(judged)}, {"all", all}}}) + "\n";
    }
    print_publication(folder, published, changes, news, regrade_.dry_run);
    return exit_for(published.results, threshold_);
  }

  std::string assignment_;
  std::string submissions_;
  std::string results_;
  std::string shard_;
  std::string roster_;
  std::vector<std::string> choices_;
  std::string pass_mark_;
  std::string hidden_in_pages_;
  int jobs_ = static_cast<int>(usable_cpus());
  bool force_ = false;
  Regrade::Options regrade_;
  Threshold threshold_;
  JudgingOptions judging_;
  std::optional<ShardLabel> label_;
};

}  // namespace

std::unique_ptr<Subcommand> grade_command() {
  return std::make_unique<Grade>();
}

}  // namespace grader::cli
