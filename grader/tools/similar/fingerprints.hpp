#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "grader/tools/similar/code_reader.hpp"

namespace grader::similar {

/// Where a statement is in one of a work's files.
struct Extent {
  std::size_t file = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The hash of a piece of code that two students may share, without what a disguise changes.
struct Fingerprint {
  /// Set in the hash of a whole statement or a constant, and not in that of a run of terms.
  static constexpr std::uint64_t heavy = std::uint64_t{1} << 63U;

  std::uint64_t hash = 0;
  std::size_t statement = 0;  ///< The last one that it covers, as an index into Digest::live.
};

struct Digest {
  std::vector<Fingerprint> fingerprints;
  std::vector<Extent> live;
  std::vector<std::uint64_t> shapes;  ///< For each live statement. Equal if they are alike.
  std::vector<Extent> dead;
  std::map<std::size_t, Extent> functions;  ///< The head of each, by its index in `live`.
};

enum class DeadCode { dropped, kept };

Digest digest_of(const CodeFiles& files, DeadCode dead_code = DeadCode::dropped);

}  // namespace grader::similar
