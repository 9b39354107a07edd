#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "grader/tools/similar/work.hpp"

namespace grader::similar {

/// Which works have each fingerprint, and what it weighs. The more works have it the less it
/// weighs, down to nothing if half of the class has it, or if given code does.
class FingerprintIndex {
 public:
  FingerprintIndex(const Corpus& corpus, std::size_t jobs);

  /// The weight of all that a work has.
  double weight_of(std::size_t work) const { return totals_[work]; }

  /// The works that share some weight with this one, itself among them, each with that weight.
  std::vector<std::pair<std::size_t, double>> neighbours_of(std::size_t work) const;

  /// Whether a fingerprint that two works share weighs anything.
  bool counts(std::uint64_t hash) const;

 private:
  /// A fingerprint that weighs something, and that several works have.
  struct Shared {
    std::uint32_t first;  ///< Its range in `postings_`.
    std::uint32_t end;
    float weight;
  };

  std::vector<std::uint64_t> postings_;  ///< Sorted. Each is a hash with a work in its low bits.
  std::vector<Shared> shared_;
  std::vector<std::vector<std::uint32_t>> held_;  ///< By work: indexes into `shared_`.
  std::vector<double> totals_;
};

}  // namespace grader::similar
