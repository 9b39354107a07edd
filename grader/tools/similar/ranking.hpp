#pragma once

#include <cstddef>
#include <vector>

#include "grader/tools/similar/index.hpp"

namespace grader::similar {

struct Pair {
  std::size_t a = 0;  ///< Indexes into Corpus::works. `a` is the lower, and so is of the class.
  std::size_t b = 0;
  double score = 0;
  double share_of_a = 0;  ///< How much of its weight each has in common with the other.
  double share_of_b = 0;
  bool stands_out = false;  ///< Never if there are only two works, since any code may be common.
};

struct Ranking {
  std::vector<Pair> pairs;      ///< Highest first. Has at least the top five for each student.
  std::vector<double> highest;  ///< Each score that is the highest of a work of the class, sorted.
  bool can_tell = false;        ///< Otherwise honest answers are too alike, and no pair stands out.
  double threshold = 1;         ///< The score from which a pair stands out.

  /// Sets of three or more works that are linked by pairs that stand out, the largest first.
  std::vector<std::vector<std::size_t>> clusters;
};

/// The result does not depend on `jobs`.
Ranking rank(const Corpus& corpus, const FingerprintIndex& index, std::size_t jobs);

}  // namespace grader::similar
