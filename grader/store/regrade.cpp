#include "grader/store/regrade.hpp"

#include <numeric>
#include <set>

#include "grader/feedback/progress.hpp"
#include "grader/intake/enrolment.hpp"
#include "grader/sheets/cells.hpp"
#include "grader/store/decisions.hpp"
#include "grader/store/earlier_work.hpp"
#include "grader/store/former_ids.hpp"
#include "grader/store/versions.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/parallel.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

LedgerEntry entry_of(const Submission& submission) {
  LedgerEntry entry{{submission.id, submission.name, submission.lms, submission.group},
                    submission.notes};
  if (submission.problem) {
    entry.status = Mark::Status::pending;
    entry.reason = submission.problem;
  } else if (submission.absent) {
    entry.status = Mark::Status::absent;
    entry.reason = {"absent"};
  }
  return entry;
}

/// A pending entry's stored work predates the submission that could not be read, so it is not run.
bool has_work_to_run(const LedgerEntry& entry) {
  return !entry.work.empty() && entry.status != Mark::Status::pending;
}

LedgerEntry entry_of_gone(const LedgerEntry& before) {
  LedgerEntry entry{StudentIdentity(before), before.notes};
  entry.is_gone = true;
  if (!has_work_to_run(before)) {
    entry.status = before.status;
    entry.reason = before.reason;
  }
  return entry;
}

/// Whether the entry is a Canvas group's unowned work that the roster now gives to the members.
/// Such an entry is dropped, unless the teacher has marked it.
bool is_shared_out(const Ledger& ledger, const LedgerEntry& entry,
                   const std::vector<Submission>& submissions) {
  const auto dash = entry.id.rfind("-unlisted");
  const Submission* member =
      dash == std::string::npos ? nullptr : with_id(submissions, entry.id.substr(0, dash));
  return member != nullptr && member->lms == Lms::canvas && !member->group.empty() &&
         entry.bases.empty() &&
         std::ranges::none_of(decisions_about(ledger, entry.id),
                              [](const Decision* it) { return is_mark_or_comment(*it); }) &&
         with_id(submissions, entry.id) == nullptr;
}

/// Throws if an entry graded as a student is now a group. The entry would stay beside the members'
/// entries, or be mistaken for the participant who has the group's number.
void refuse_former_groups(const Ledger& before, const std::vector<Submission>& submissions) {
  std::set<std::string> groups;
  for (const Submission& submission : submissions) {
    if (!submission.group.empty()) {
      groups.insert(folded(submission.group));
    }
  }
  for (const LedgerEntry& entry : before.students) {
    const Submission* now = with_id(submissions, entry.id);
    if (entry.group.empty() && entry.lms != Lms::canvas &&
        !is_shared_out(before, entry, submissions) && groups.contains(folded(entry.name_or_id())) &&
        (now == nullptr || now->name != entry.name)) {
      throw InputError(entry.label() +
                       " was graded as a student, and the roster makes it a group; add "
                       "--drop-missing to grade its members instead");
    }
  }
}

/// The student's last run, if only the tests have changed since. A run with failed examples is not
/// reused, since those belong to no part and the run cannot be split by part.
std::optional<FullRun> reusable(const LedgerEntry* before, const Run& run, const RunStore& runs) {
  if (before == nullptr || !before->run || before->run->work != run.work ||
      before->run->tools != run.tools || before->run->round != run.round) {
    return std::nullopt;
  }
  auto found = runs.find_run(before->run->key);
  return found && found->evidence.failed_examples.empty() ? found : std::nullopt;
}

/// If true, no part is reused: the judge's note on whether the two agree covers all the parts.
bool is_in_two_languages(const SubmittedFiles& submitted_files) {
  return std::ranges::any_of(submitted_files,
                             [](const auto& each) { return each.second.size() > 1; });
}

/// The part's position in a run, if the run has the part with the same version of its tests.
std::optional<std::size_t> position_in(const std::optional<FullRun>& full, const LedgerPart& part) {
  const auto at = full ? position_of(full->evidence.parts, part.name) : std::nullopt;
  return at && full->versions[*at] == part.version ? at : std::nullopt;
}

}  // namespace

Submission kept_submission(const LedgerEntry& entry, const RunStore& runs,
                           const Assignment& assignment) {
  Submission submission{.id = entry.id};
  submission.kept = runs.work(entry.work);
  for (const Exercise& exercise : assignment.exercises) {
    const submitted::Undecided unknown{{"regrade.no_copy", {{"exercise", exercise.name}}}};
    submission.kept.try_emplace(exercise.name, std::vector{SubmittedFile{unknown}});
  }
  return submission;
}

Regrade::Regrade(const Assignment& assignment, const std::vector<Submission>& submissions,
                 const std::optional<Ledger>& before, const RunStore& runs, Judge& judge,
                 Options options)
    : assignment_(assignment),
      runs_(runs),
      judge_(judge),
      options_(std::move(options)),
      ledger_{.assignment = assignment.name,
              .round = (before ? before->round : 0) + (options_.rerun ? 1 : 0),
              .parts = versioned_parts(assignment)} {
  if (before && !options_.drop_missing) {
    refuse_former_groups(*before, submissions);
  }
  enrol(submissions, before);
  parallel_for(tasks_.size(), options_.jobs, [&](std::size_t i) {
    if (const auto submission = work_of(tasks_[i], ledger_.students[i])) {
      tasks_[i].tools = tools_version(judge_.require_tools(*submission));
    }
  });
}

void Regrade::enrol(const std::vector<Submission>& submissions,
                    const std::optional<Ledger>& before) {
  std::map<std::string, Task> everyone;
  for (const Submission& submission : submissions) {
    everyone[submission.id].submission = &submission;
  }
  for (std::size_t i = 0; before && i < before->students.size(); ++i) {
    if (!is_shared_out(*before, before->students[i], submissions)) {
      everyone[before->students[i].id].before = &before->students[i];
    }
  }
  if (before) {
    for (const auto& [is, was] : former_ids(before->students, submissions)) {
      everyone[is].before = everyone.extract(was).mapped().before;
    }
  }
  std::erase_if(everyone, [&](const auto& each) { return !options_.shard.has(each.first); });
  for (auto& [id, task] : everyone) {
    const bool had_work = task.before != nullptr && task.before->status != Mark::Status::absent &&
                          !intake::may_be_in_group(task.before->reason);
    const bool is_gone = task.submission == nullptr ||
                         (had_work && (task.submission->absent ||
                                       intake::may_be_in_group(task.submission->problem)));
    if (is_gone && !options_.drop_missing) {
      task.submission = nullptr;
      ledger_.students.push_back(entry_of_gone(*task.before));
      ledger_.students.back().id = id;
    } else if (task.submission != nullptr) {
      ledger_.students.push_back(entry_of(*task.submission));
    } else {
      continue;
    }
    tasks_.push_back(task);
    if (task.before != nullptr && !options_.drop_missing) {
      LedgerEntry& entry = ledger_.students.back();
      entry.work = task.before->work;
      entry.files = task.before->files;
      entry.inputs = task.before->inputs;
    }
  }
}

std::optional<Submission> Regrade::work_of(const Task& task, LedgerEntry& entry) const {
  if (task.submission != nullptr) {
    if (task.submission->absent || task.submission->problem) {
      return std::nullopt;
    }
    Submission submission = *task.submission;
    submission.kept = submitted_files_of(submission, assignment_);
    const std::string input = sha256(options_.input).substr(0, 16);
    entry.inputs[input] = code_versions(submission.kept);
    if (task.before != nullptr && !options_.drop_missing) {
      keep_earlier_work(submission.kept, *task.before, runs_);
    }
    return submission;
  }
  if (!has_work_to_run(*task.before)) {
    return std::nullopt;
  }
  try {
    return kept_submission(*task.before, runs_, assignment_);
  } catch (const InputError&) {
    throw InputError("the work of " + task.before->label() +
                     " is neither in the submissions nor in the results; put it back, or add "
                     "--drop-missing");
  }
}

/// Students who ran out of time before go first, so that the others are graded meanwhile.
std::vector<std::size_t> Regrade::order_of_work() const {
  std::vector<std::size_t> order(tasks_.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(), [&](std::size_t i) {
    const LedgerEntry* before = tasks_[i].before;
    return before != nullptr && before->run &&
           std::ranges::count(before->run->tallies, Verdict::time_limit, &Tally::verdict) > 0;
  });
  return order;
}

Ledger Regrade::run() {
  const std::vector<std::size_t> order = order_of_work();
  Progress progress(order.size());
  parallel_for(order.size(), options_.jobs, [&](std::size_t turn) {
    grade(tasks_[order[turn]], ledger_.students[order[turn]]);
    progress.advance();
  });
  return std::move(ledger_);
}

void Regrade::grade(const Task& task, LedgerEntry& entry) {
  auto submission = work_of(task, entry);
  if (!submission) {
    return;
  }
  // Read the files only once, so that what is judged is what was hashed, even if they are edited.
  submission->kept = submitted_files_of(*submission, assignment_);
  entry.files = code_versions(submission->kept);
  const std::string work = stored_text(submission->kept);
  if (!options_.dry_run) {
    runs_.keep_work(work);
  }
  entry.work = sha256(work);
  Run run{.work = entry.work, .tools = task.tools, .round = ledger_.round};
  std::vector<std::string> versions;
  std::ranges::transform(ledger_.parts, std::back_inserter(versions), &LedgerPart::version);
  run.key = run_key(run, entry.id, versions);
  if (const LedgerEntry* before = task.before;
      before != nullptr && before->run && before->run->key == run.key && runs_.has_run(run.key)) {
    entry.run = before->run;
    return;
  }
  if (auto kept = runs_.find_run(run.key)) {
    entry.run = std::move(kept->run);
    return;
  }

  FullRun full;
  try {
    full = complete(std::move(run), *submission, task.before);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& fault) {
    entry.status = Mark::Status::not_graded;
    entry.reason = {"not_graded", {{"cause", std::string(split(fault.what(), '\n').front())}}};
    return;
  }
  if (!options_.dry_run) {
    runs_.keep_run(full);
  }
  entry.run = std::move(full.run);
}

FullRun Regrade::complete(Run run, const Submission& submission, const LedgerEntry* before) {
  const auto earlier =
      is_in_two_languages(submission.kept) ? std::nullopt : reusable(before, run, runs_);
  Judge::PartNames changed;
  for (const LedgerPart& part : ledger_.parts) {
    if (!position_in(earlier, part)) {
      changed.insert(part.name);
    }
  }
  SubmissionOutcomes outcomes;
  if (!changed.empty()) {
    ++judged_;
    outcomes = judge_.judge(submission, changed);
  }
  FullRun full{
      .run = std::move(run),
      .evidence = changed.empty() ? earlier->evidence : evidence_of(outcomes, &assignment_)};
  const std::vector<PartEvidence> fresh = std::exchange(full.evidence.parts, {});
  for (const LedgerPart& part : ledger_.parts) {
    full.versions.push_back(part.version);
    if (const auto kept = position_in(earlier, part)) {
      full.run.tallies.push_back(earlier->run.tallies[*kept]);
      full.evidence.parts.push_back(earlier->evidence.parts[*kept]);
    } else {
      const std::size_t at = position_of(fresh, part.name).value();
      full.run.tallies.push_back(tally(outcomes.parts[at]));
      full.evidence.parts.push_back(fresh[at]);
    }
  }
  for (const ExerciseEvidence& exercise : full.evidence.exercises) {
    std::ranges::copy(exercise.rescues, std::back_inserter(full.run.rescues));
    if (exercise.doubt) {
      full.run.doubts.push_back(*exercise.doubt);
    }
  }
  return full;
}

}  // namespace grader
