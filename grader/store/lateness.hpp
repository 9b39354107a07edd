#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/late_policy.hpp"
#include "grader/sheets/hand_in_times.hpp"
#include "grader/store/ledger.hpp"

namespace grader {

/// Works out how late each student is, from the assignment's policy and the LMS's own records.
/// Where those are lacking or disagree, the student gets a doubt and no penalty.
class Deadlines {
 public:
  /// `everyone` is the whole class, also for a shard. `roster` may be empty. Throws InputError,
  /// also if an extension names nobody.
  Deadlines(const Assignment& assignment, const std::vector<Submission>& everyone,
            const std::optional<Ledger>& before, const std::string& roster);

  /// Sets the ledger's penalties, and each student's lateness.
  void apply(Ledger& ledger, const std::optional<Ledger>& before) const;

 private:
  void judge(const LedgerEntry& entry, Lateness& lateness) const;

  std::optional<LatePolicy> policy_;
  std::map<std::string, HandInTime> times_;
  std::map<std::string, ClockTime> extensions_;  ///< By id.
};

}  // namespace grader
