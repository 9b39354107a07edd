#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "grader/tools/similar/work.hpp"

namespace grader::similar {

/// Some bytes of one of a work's files.
struct Extent {
  std::size_t file = 0;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// A term of live code, without what a disguise changes. A statement's end is one too.
struct Symbol {
  std::uint64_t shape = 0;     ///< Equal for all the student's own names, and for all strings.
  std::uint64_t wording = 0;   ///< A string's hash.
  std::uint32_t variable = 0;  ///< 0 unless it is one of the student's own names.
  Extent extent;
};

/// The hash of a piece of code that two students may share: a run of symbols, or a statement with
/// its context, which survives the reordering and insertion of statements.
struct Fingerprint {
  std::uint32_t hash = 0;   ///< Odd for a statement.
  std::uint32_t first = 0;  ///< The symbols that it covers.
  std::uint32_t count = 0;
  bool is_uncalled = false;  ///< It is in a function that the program never calls.
};

struct Digest {
  std::vector<Symbol> symbols;
  std::vector<Fingerprint> fingerprints;
  std::vector<Extent> dead;
  std::vector<Extent> functions;  ///< The first term of each.
};

enum class DeadCode { dropped, kept };

Digest digest_of(const CodeFiles& files, DeadCode dead_code = DeadCode::dropped);

}  // namespace grader::similar
