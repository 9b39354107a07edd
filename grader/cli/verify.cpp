#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "grader/cli/judging.hpp"
#include "grader/feedback/feedback.hpp"
#include "grader/judge/recording.hpp"
#include "grader/loading/load.hpp"
#include "grader/tools/generate/files.hpp"
#include "grader/util/text.hpp"

namespace grader::cli {
namespace {

bool report(bool holds, const std::string& claim) {
  const Style style = Style::of(STDOUT_FILENO);
  fmt::print("{} {}\n", holds ? style.good("✓") : style.bad("✗"), claim);
  return holds;
}

/// Formats the score as "3 of 4", leaving out the parts that are marked by hand.
std::string score_text(SubmissionOutcomes outcomes) {
  const auto manual =
      std::erase_if(outcomes.parts, [](const auto& each) { return each.part->manual; });
  const SubmissionMark mark = score(outcomes);
  return fmt::format("{} of {}{}", mark.score ? mark.score->text() : "no mark out", mark.max.text(),
                     manual > 0 ? ", apart from what is marked by hand" : "");
}

std::string extensions(const SubmissionOutcomes& outcomes) {
  std::set<std::string> found;
  for (const ExerciseOutcome& exercise : outcomes.exercises) {
    found.insert(fs::path(exercise.file).extension());
  }
  found.erase("");
  return join({found.begin(), found.end()}, " and ") + " files";
}

void report_files(const Assignment& assignment) {
  std::size_t checks = 0;
  std::size_t hidden = 0;
  for (const Step& step : assignment.all_steps()) {
    checks += step.is_check ? 1U : 0U;
    hidden += step.is_check && step.hidden ? 1U : 0U;
  }
  report(true, fmt::format("the files are valid: {} part{}, {} public and {} hidden checks",
                           assignment.parts.size(), assignment.parts.size() == 1 ? "" : "s",
                           checks - hidden, hidden));
}

bool reference_scores_full(const Assignment& assignment,
                           const std::vector<SubmissionOutcomes>& versions) {
  if (versions.empty()) {
    return report(false, "there is no reference: record one with grader import --reference DIR");
  }
  bool all_full = true;
  for (const SubmissionOutcomes& outcomes : versions) {
    const SubmissionMark mark = score(outcomes);
    const bool full = std::ranges::all_of(mark.parts, [&](const PartMark& part) {
      return part.verdict == Verdict::passed || assignment.find_part(part.name)->manual;
    });
    const std::string which = &outcomes == versions.data() ? "" : " in " + extensions(outcomes);
    if (!report(full, fmt::format("the reference{} scores {}", which, score_text(outcomes)))) {
      fmt::print("\n{}\n", show_feedback(outcomes, mark, false, Style::of(STDOUT_FILENO)));
    }
    all_full &= full;
  }
  return all_full;
}

bool empty_files_score_zero(const Assignment& assignment, Judge& judge, Language language) {
  const TempDir folder;

  for (const Exercise& exercise : assignment.exercises) {
    // The file has a comment, since a blank file would be neither built nor run.
    write_file(folder / (exercise.needs_listed_files ? exercise.main_file()
                                                     : exercise.file_name(language)),
               language->comment + " Empty.\n");
  }
  const SubmissionOutcomes outcomes = judge.judge({.id = "empty", .folder = folder.path()});
  std::string earning;
  for (const PartMark& part : score(outcomes).parts) {
    earning += part.earned != Fraction()
                   ? fmt::format("; they pass {} in {}", part.passed, part.name)
                   : "";
  }
  return report(earning.empty(), fmt::format("empty {}files score {}{}",
                                             language == Language() ? "" : language->name + " ",
                                             score_text(outcomes), earning));
}

/// One language for each tool that the reference needs, since the machine may lack the others.
std::set<Language> languages_to_try(const std::vector<SubmissionOutcomes>& reference) {
  const std::vector<Language> all = all_languages();
  std::set<Language> languages;
  for (const SubmissionOutcomes& version : reference) {
    for (const ExerciseOutcome& exercise : version.exercises) {
      if (const auto used = exercise.language) {
        languages.insert(
            *std::ranges::find(all, (*used)->tool, [](Language each) { return each->tool; }));
      }
    }
  }
  return languages.empty() ? std::set{Language()} : languages;
}

class Verify : public Subcommand {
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
    const auto versions = assignment.reference ? judge.judge_each(reference_of(assignment))
                                               : std::vector<SubmissionOutcomes>();
    bool holds = reference_scores_full(assignment, versions);
    if (const auto stale = generate::staleness_of(assignment)) {
      holds = report(false, *stale);
    }
    for (const Language language : languages_to_try(versions)) {
      holds &= empty_files_score_zero(assignment, judge, language);
    }
    return holds ? Exit::done : Exit::found_failure;
  }

 private:
  std::string assignment_;
  JudgingOptions judging_;
};

}  // namespace

std::unique_ptr<Subcommand> verify_command() {
  return std::make_unique<Verify>();
}

}  // namespace grader::cli
