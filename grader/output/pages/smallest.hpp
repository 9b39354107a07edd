#pragma once

#include <map>
#include <vector>

#include "grader/feedback/evidence.hpp"

namespace grader::pages {

/// The students whose smallest counterexample for a part is the same, with the same answer.
struct SharedCounterexample {
  std::size_t part = 0;
  std::vector<std::size_t> students;
};

/// Gathers those of a class. It keeps a hash of each.
class CounterexampleTally {
 public:
  /// The order makes no difference.
  void add(std::size_t student, const StudentEvidence& evidence);

  /// A few for each part, the commonest first.
  std::vector<SharedCounterexample> commonest() const;

 private:
  std::map<std::pair<std::size_t, std::size_t>, std::vector<std::size_t>> students_;
};

}  // namespace grader::pages
