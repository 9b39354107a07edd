#pragma once

#include <vector>

#include "grader/store/folder.hpp"
#include "grader/store/shard.hpp"

namespace grader {

/// A shard whose grading has finished.
struct GradedShard {
  ResultsFolder folder;
  ShardLabel label;
  Ledger ledger;
};

/// Opens every shard of one grading, in order. Throws InputError, naming the folder and the cause,
/// unless together they equal a grading of the whole class. With `force`, they may have been graded
/// from different lists of students, or with different tools. Writes nothing.
std::vector<GradedShard> open_shards(const std::vector<ResultsFolder>& folders, bool force);

}  // namespace grader
