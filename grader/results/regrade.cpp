#include "grader/results/regrade.hpp"

#include <numeric>
#include <set>

#include "grader/report/progress.hpp"
#include "grader/results/former_ids.hpp"
#include "grader/results/versions.hpp"
#include "grader/sheets/cells.hpp"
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

LedgerEntry entry_of_gone(const LedgerEntry& before) {
  LedgerEntry entry{Identity(before), before.notes};
  entry.is_gone = true;
  if (before.work.empty()) {
    entry.status = before.status;
    entry.reason = before.reason;
  }
  return entry;
}

/// Work that was graded under a group's name would stay beside its members', or pass for that of
/// the participant with the group's number.
void refuse_former_groups(const Ledger& before, const std::vector<Submission>& submissions) {
  std::set<std::string> groups;
  for (const Submission& submission : submissions) {
    if (!submission.group.empty()) {
      groups.insert(folded(submission.group));
    }
  }
  for (const LedgerEntry& entry : before.students) {
    const Submission* now = with_id(submissions, entry.id);
    if (entry.group.empty() &&
        groups.contains(folded(entry.name.empty() ? entry.id : entry.name)) &&
        (now == nullptr || now->name != entry.name)) {
      throw InputError(entry.label() +
                       " was graded as a student, and the roster makes it a group; add "
                       "--drop-missing to grade its members instead");
    }
  }
}

/// Never shared between students: code that draws on entropy has one run for each of them.
std::string key_of(const Run& run, const std::string& id, const std::vector<LedgerPart>& parts) {
  std::vector pieces = {id, run.work, run.tools, std::to_string(run.round)};
  std::ranges::transform(parts, std::back_inserter(pieces), &LedgerPart::version);
  return sha256_of_all(pieces);
}

/// The student's last run, if it differs from this one in the tests alone. Failed examples belong
/// to no part, so a run that has any cannot be taken apart.
std::optional<FullRun> reusable(const LedgerEntry* before, const Run& run, const RunStore& runs) {
  if (before == nullptr || !before->run || before->run->work != run.work ||
      before->run->tools != run.tools || before->run->round != run.round) {
    return std::nullopt;
  }
  auto found = runs.find_run(before->run->key);
  return found && found->evidence.failed_examples.empty() ? found : std::nullopt;
}

/// Then the judge's note on whether they agree is about all of the parts.
bool is_in_two_languages(const Deliveries& deliveries) {
  return std::ranges::any_of(deliveries, [](const auto& each) { return each.second.size() > 1; });
}

/// Where a run has the part, with these very tests.
std::optional<std::size_t> position_in(const std::optional<FullRun>& full, const LedgerPart& part) {
  const auto at = full ? position_of(full->evidence.parts, part.name) : std::nullopt;
  return at && full->versions[*at] == part.version ? at : std::nullopt;
}

void summarise_exercises(FullRun& full) {
  for (const ExerciseEvidence& exercise : full.evidence.exercises) {
    std::ranges::copy(exercise.rescues, std::back_inserter(full.run.rescues));
    if (exercise.doubt) {
      full.run.doubts.push_back(*exercise.doubt);
    }
  }
}

}  // namespace

Submission kept_submission(const LedgerEntry& entry, const RunStore& runs,
                           const Assignment& assignment) {
  Submission submission{.id = entry.id};
  submission.kept = runs.work(entry.work);
  for (const Exercise& exercise : assignment.exercises) {
    const handed::Undecided unknown{{"regrade.no_copy", {{"exercise", exercise.name}}}};
    submission.kept.try_emplace(exercise.name, std::vector{Delivery{unknown}});
  }
  return submission;
}

Regrade::Regrade(const Assignment& assignment, const std::vector<Submission>& submissions,
                 const std::optional<Ledger>& before, const RunStore& runs, Judge& judge,
                 Options options)
    : assignment_(assignment),
      runs_(runs),
      judge_(judge),
      options_(options),
      ledger_{.assignment = assignment.name,
              .round = (before ? before->round : 0) + (options.rerun ? 1 : 0),
              .parts = versioned_parts(assignment)} {
  if (before && !options.drop_missing) {
    refuse_former_groups(*before, submissions);
  }
  enrol(submissions, before);
  parallel_for(tasks_.size(), options_.jobs, [&](std::size_t i) {
    if (const auto submission = work_of(tasks_[i])) {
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
    everyone[before->students[i].id].before = &before->students[i];
  }
  if (before) {
    for (const auto& [is, was] : former_ids(before->students, submissions)) {
      everyone[is].before = everyone.extract(was).mapped().before;
    }
  }
  std::erase_if(everyone, [&](const auto& each) { return !options_.shard.has(each.first); });
  for (auto& [id, task] : everyone) {
    const bool had_work = task.before != nullptr && task.before->status != Mark::Status::absent;
    const bool is_gone = task.submission == nullptr || (task.submission->absent && had_work);
    if (is_gone && !options_.drop_missing) {
      task.submission = nullptr;
      ledger_.students.push_back(entry_of_gone(*task.before));
      ledger_.students.back().id = id;
      tasks_.push_back(task);
    } else if (task.submission != nullptr) {
      ledger_.students.push_back(entry_of(*task.submission));
      tasks_.push_back(task);
    }
  }
}

std::optional<Submission> Regrade::work_of(const Task& task) const {
  if (const Submission* given = task.submission) {
    return given->absent || given->problem ? std::nullopt : std::optional(*given);
  }
  if (task.before->work.empty()) {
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

/// Whoever ran out of time before goes first, so that the others are graded meanwhile.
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
  auto submission = work_of(task);
  if (!submission) {
    return;
  }
  // The files are read once, so what is judged is what was hashed, whoever edits them meanwhile.
  submission->kept = deliveries_of(*submission, assignment_);
  entry.files = code_versions(submission->kept);
  const std::string work = stored_text(submission->kept);
  if (!options_.dry_run) {
    runs_.keep_work(work);
  }
  entry.work = sha256(work);
  Run run{.work = entry.work, .tools = task.tools, .round = ledger_.round};
  run.key = key_of(run, entry.id, ledger_.parts);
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
      .evidence = changed.empty() ? earlier->evidence : evidence_of(assignment_, outcomes)};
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
  summarise_exercises(full);
  return full;
}

}  // namespace grader
