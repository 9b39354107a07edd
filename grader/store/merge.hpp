#pragma once

#include <cstddef>
#include <map>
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

  /// Adds the shards' decisions and overrides to the destination's ledger and sheet, and returns
  /// how many rows of the sheet changed. What an earlier merge brought is not added again, so the
  /// teacher's later edits are kept. Throws InputError if something was changed on both sides.
  std::size_t bring(Ledger& ledger, OverrideSheet& sheet, const ResultsFolder& destination) const;

  /// Records what was brought, for the next merge. Call it after publishing. Throws Fault.
  void note_brought(const ResultsFolder& destination) const;

 private:
  void add_decisions(const GradedShard& shard);
  void bring_decisions(Ledger& ledger, const ResultsFolder& destination) const;

  /// The shards' overrides, by the positions of the parts in `ledger`.
  Overrides overrides_in(const Ledger& ledger) const;

  std::vector<ResultsFolder> folders_;
  Ledger ledger_;                             ///< Without decisions.
  std::map<std::string, std::size_t> homes_;  ///< For each student's id, an index into `folders_`.
  std::set<std::string> superseded_;  ///< Hashes of work that the shards have since replaced.
  NamedOverrides overrides_;
  Decisions decisions_;
};

}  // namespace grader
