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

/// Grades a class, running only what no kept run answers. Grading for the first time is the same,
/// with nothing kept. All that it is given must outlive it.
class Regrade {
 public:
  struct Options {
    std::size_t jobs = 1;
    bool dry_run = false;       ///< Keep no run.
    bool rerun = false;         ///< Use no run from before this round.
    bool drop_missing = false;  ///< Forget work that is no longer in the input.
    Shard shard;                ///< The rest of the class is left out of the ledger.
    std::string input;          ///< The absolute path that the submissions were read from.
  };

  /// Finds the tools that anybody needs, so that one that is missing is a Fault before any work.
  Regrade(const Assignment& assignment, const std::vector<Submission>& submissions,
          const std::optional<Ledger>& before, const RunStore& runs, Judge& judge, Options options);

  /// The parts and the students, before any has been graded.
  const Ledger& plan() const { return ledger_; }

  /// A fault with one student is never their zero, and does not stop the rest of the class. A
  /// mistake in the assignment does, since it bears on everyone, and so does a run that cannot be
  /// kept. Call it once.
  Ledger run();

  /// For how many students any code was run.
  std::size_t judged() const { return judged_; }

 private:
  /// Where one student's work comes from.
  struct Task {
    const Submission* submission = nullptr;  ///< Null if it is gone from the input.
    const LedgerEntry* before = nullptr;
    std::string tools;
  };

  void enrol(const std::vector<Submission>& submissions, const std::optional<Ledger>& before);
  /// With its files read. Notes in the entry what the input has.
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

/// A submission made of the copy that was kept of a student's work. Throws InputError.
Submission kept_submission(const LedgerEntry& entry, const RunStore& runs,
                           const Assignment& assignment);

}  // namespace grader
