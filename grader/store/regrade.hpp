#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "grader/judge/judge.hpp"
#include "grader/store/run_store.hpp"
#include "grader/store/shard.hpp"

namespace grader {

/// Grades a class, running only what the stored runs do not already cover. A first grading is a
/// regrade with no stored runs. The constructor's arguments must outlive this object.
class Regrade {
 public:
  struct Options {
    std::size_t jobs = 1;
    bool dry_run = false;       ///< Do not store any run.
    bool rerun = false;         ///< Do not reuse runs from earlier rounds.
    bool drop_missing = false;  ///< Forget work that is no longer in the input.
    Shard shard;                ///< Students outside this shard are left out of the ledger.
    std::string input;          ///< The absolute path that the submissions were read from.
  };

  /// Finds the tools that the submissions need, so that a missing one is a Fault before any work.
  Regrade(const Assignment& assignment, const std::vector<Submission>& submissions,
          const std::optional<Ledger>& before, const RunStore& runs, Judge& judge, Options options);

  /// The parts and the students, before any has been graded.
  const Ledger& plan() const { return ledger_; }

  /// Grades everyone; call it only once. A fault with one student never gives them a zero, and does
  /// not stop the rest. A mistake in the assignment does stop the grading, since it affects
  /// everyone, and so does a failure to store a run.
  Ledger run();

  /// The number of students for whom any code was run.
  std::size_t judged() const { return judged_; }

 private:
  /// Where one student's work comes from.
  struct Task {
    const Submission* submission = nullptr;  ///< Null if the student is gone from the input.
    const LedgerEntry* before = nullptr;
    std::string tools;
  };

  void enrol(const std::vector<Submission>& submissions, const std::optional<Ledger>& before);
  /// Returns the submission to grade, with its files read. Records the input's code in `entry`.
  std::optional<Submission> work_of(const Task& task, LedgerEntry& entry) const;
  std::vector<std::size_t> order_of_work() const;
  void grade(const Task& task, LedgerEntry& entry);
  FullRun complete(Run run, const Submission& submission, const LedgerEntry* before);

  const Assignment& assignment_;
  const RunStore& runs_;
  Judge& judge_;
  Options options_;
  Ledger ledger_;
  std::vector<Task> tasks_;  ///< One for each student of the ledger.
  std::atomic<std::size_t> judged_ = 0;
};

/// Makes a submission from the stored copy of a student's work. Throws InputError.
Submission kept_submission(const LedgerEntry& entry, const RunStore& runs,
                           const Assignment& assignment);

}  // namespace grader
