#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "grader/store/shard_set.hpp"

namespace grader {

/// Combines shards into one class. The shards are only read.
class Merge {
 public:
  /// Takes the result of open_shards(). Throws InputError if a shard's overrides do not fit it.
  explicit Merge(std::vector<GradedShard> shards);

  /// The ledger that grading the whole class at once would have written.
  const Ledger& ledger() const { return ledger_; }

  /// The students whose work is in the earlier results, `before`, but not in the shards.
  std::vector<StudentIdentity> left_out_of(const Ledger& before) const;

  /// Throws InputError if a shard's evidence is missing or damaged, and Fault if it cannot write.
  void copy_evidence(const RunStore& destination) const;

  /// Adds the shards' overrides to the destination's sheet, and returns how many rows changed.
  /// Overrides from an earlier merge are not added again, so the teacher's later edits are kept.
  /// Throws InputError if an override was changed on both sides.
  std::size_t bring_overrides(OverrideSheet& sheet, const ResultsFolder& destination) const;

  /// Records the shards' overrides for the next merge. Call it after publishing. Throws Fault.
  void note_overrides(const ResultsFolder& destination) const;

 private:
  std::vector<ResultsFolder> folders_;
  Ledger ledger_;
  std::vector<std::size_t> homes_;    ///< For each student, an index into `folders_`.
  std::set<std::string> superseded_;  ///< Hashes of work that the shards have since replaced.
  Overrides overrides_;
};

}  // namespace grader
