#include "grader/store/replay.hpp"

#include "grader/intake/cohort.hpp"
#include "grader/store/decisions.hpp"
#include "grader/store/regrade.hpp"
#include "grader/store/table.hpp"
#include "grader/store/versions.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

/// A message that says whether the submissions still hold the files that were graded.
Message state_of_files(const GradeSettings& settings, const LedgerEntry& entry,
                       const Assignment& assignment) {
  std::string key = "replay.files_gone";
  try {
    const std::string roster = fs::exists(settings.roster) ? settings.roster : "";
    const Cohort cohort(settings.submissions, assignment,
                        {.roster = roster, .choices = settings.choices});
    const Submission* found = with_id(cohort.submissions(), entry.id);
    if (found != nullptr && !found->absent) {
      const bool same =
          !found->problem && code_versions(submitted_files_of(*found, assignment)) == entry.files;
      key = same ? "replay.files_same" : "replay.files_changed";
    }
  } catch (const InputError&) {
    // The submissions have been moved. The replay uses the stored copy anyway.
  }
  return {key, {{"path", settings.submissions}}};
}

void compare_checks(const PartEvidence& was, const PartEvidence& is, Replay& replay) {
  for (const CheckEvidence& check : is.checks) {
    const auto recorded = std::ranges::find(was.checks, check.id, &CheckEvidence::id);
    if (recorded != was.checks.end() && recorded->step.call == check.step.call &&
        recorded->verdict != check.verdict) {
      replay.differences.push_back({"replay.check",
                                    {{"place", check.file + ":" + std::to_string(check.step.line)},
                                     {"call", std::string(trim(check.step.call))},
                                     {"was", name_of(recorded->verdict)},
                                     {"is", name_of(check.verdict)}}});
    }
  }
}

std::string score_of(const Tally& tally, const Fraction& max) {
  return show_score(mark_part("", tally, max).score);
}

}  // namespace

Replay replay(const Ledger& ledger, const LedgerEntry& entry, const RunStore& runs,
              const Assignment& assignment, Judge& judge) {
  const FullRun record = runs.run(entry.run.value().key);
  const Submission submission = kept_submission(entry, runs, assignment);
  const std::vector<LedgerPart> parts = versioned_parts(assignment);
  const std::vector<LedgerPart> recorded = own_parts(ledger.parts);
  const std::string version = tests_version(parts);
  const bool same_tools = tools_version(judge.require_tools(submission)) == record.run.tools;
  Replay replay{
      {state_of_files(ledger.settings, entry, assignment),
       {version == tests_version(ledger.parts) ? "replay.tests_same" : "replay.tests_changed",
        {{"version", version}}},
       {same_tools ? "replay.tools_same" : "replay.tools_changed"}}};

  const SubmissionOutcomes outcomes = judge.judge(submission);
  const StudentEvidence evidence = evidence_of(outcomes, &assignment);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::string& name = parts[i].name;
    const Tally now = tally(outcomes.parts.at(i));
    const std::string is = score_of(now, parts[i].points);
    const auto at = position_of(recorded, name);
    if (!at) {
      replay.differences.push_back({"move.new_part", {{"part", name}, {"is", is}}});
      continue;
    }
    const Tally& then = record.run.tallies.at(*at);
    if (const auto was = score_of(then, ledger.parts[*at].points);
        was != is || then.share != now.share) {
      replay.differences.push_back({"replay.part", {{"part", name}, {"was", was}, {"is", is}}});
    }
    compare_checks(record.evidence.parts.at(*at), evidence.parts[i], replay);
  }
  for (std::size_t i = 0; i < recorded.size(); ++i) {
    if (const LedgerPart& part = recorded[i]; !position_of(parts, part.name)) {
      const std::string was = score_of(record.run.tallies.at(i), part.points);
      replay.differences.push_back({"move.old_part", {{"part", part.name}, {"was", was}}});
    }
  }
  return replay;
}

}  // namespace grader
