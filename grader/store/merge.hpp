#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "grader/store/shard_set.hpp"

namespace grader {

/// Makes one class of its shards, which it only reads.
class Merge {
 public:
  /// Of what open_shards() gives. Throws InputError if a shard's overrides do not fit it.
  explicit Merge(std::vector<GradedShard> shards);

  /// What one run would have written.
  const Ledger& ledger() const { return ledger_; }

  /// Those whose work earlier results have, and the shards lack.
  std::vector<StudentIdentity> left_out_of(const Ledger& before) const;

  /// Throws InputError if a shard's evidence is missing or damaged, and Fault.
  void copy_evidence(const RunStore& destination) const;

  /// Adds the shards' overrides to the destination's sheet, and gives how many that changed. Those
  /// that an earlier merge brought are not brought again, so they stay as the teacher has since
  /// left them. Throws InputError if one was changed on both sides.
  std::size_t bring_overrides(OverrideSheet& sheet, const ResultsFolder& destination) const;

  /// For the next merge, once the sheet has been published. Throws Fault.
  void note_overrides(const ResultsFolder& destination) const;

 private:
  std::vector<ResultsFolder> folders_;
  Ledger ledger_;
  std::vector<std::size_t> homes_;    ///< For each student, which of the folders.
  std::set<std::string> superseded_;  ///< Hashes of the work that shards had before the present.
  Overrides overrides_;
};

}  // namespace grader
