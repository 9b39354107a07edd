#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "grader/tools/similar/fingerprints.hpp"
#include "grader/tools/similar/index.hpp"

namespace grader::similar {

/// A stretch of code that two works share.
struct Passage {
  /// For each work, the passage's terms but for those that are given or common. Never empty.
  std::array<std::vector<Extent>, 2> terms;
};

/// The passages that account for a pair's score, the longest first. No two overlap.
std::vector<Passage> passages_of(const Digest& a, const Digest& b, const FingerprintIndex& index);

}  // namespace grader::similar
