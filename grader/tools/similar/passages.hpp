#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "grader/tools/similar/fingerprints.hpp"
#include "grader/tools/similar/index.hpp"

namespace grader::similar {

/// A stretch of shared code: its statements but for the given or common ones, as indexes into each
/// work's Digest::live. Never empty.
using SharedPassage = std::vector<std::array<std::size_t, 2>>;

/// The passages that account for a pair's score, the longest first. No two overlap.
std::vector<SharedPassage> passages_of(const Digest& a, const Digest& b,
                                       const FingerprintIndex& index);

}  // namespace grader::similar
