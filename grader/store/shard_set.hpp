#pragma once

#include <vector>

#include "grader/store/folder.hpp"
#include "grader/store/shard.hpp"

namespace grader {

/// A shard that has been graded to its end.
struct GradedShard {
  ResultsFolder folder;
  ShardLabel label;
  Ledger ledger;
};

/// Every shard of one grading, in order. Throws InputError, naming the folder and the cause, unless
/// together they are what one run would have given. With `force` they may have been graded from
/// different lists of students, or with different tools. Writes nothing.
std::vector<GradedShard> open_shards(const std::vector<ResultsFolder>& folders, bool force);

}  // namespace grader
