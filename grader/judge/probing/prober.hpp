#pragma once

#include <memory>
#include <optional>

#include "grader/judge/probing/reference.hpp"

namespace grader::probing {

/// Looks for the smallest input on which a solution and the reference differ. Its budgets are
/// counts and not times, so every run finds the same one. Usable from any thread.
class Prober {
 public:
  Prober(const Assignment& assignment, Tools& tools);
  ~Prober();

  /// Shrinks the inputs of the hidden checks that failed. Never throws: the marks are already
  /// known, so a fault only means that there is no counterexample.
  std::optional<Counterexample> shrink(const PartOutcomes& outcomes, const Artifacts& artifacts);

  /// Shrinks the first of many drawn inputs on which the solution and the reference differ. Prefers
  /// the reference's version in the first registered language.
  std::optional<Counterexample> distinguish(const Part& part, const Artifacts& artifacts);

  /// Whether distinguish() finds nothing, and nor does the part's kind of check by its own means.
  bool agrees(const Part& part, const Artifacts& artifacts);

 private:
  class PartProbes;
  class Search;

  PartProbes& probes_of(const Part& part);
  const Artifacts* reference_for(const Part& part, const Artifact& solution, Language preferred);

  const Assignment& assignment_;
  Tools& tools_;
  Reference reference_;
  Memo<const Part*, std::unique_ptr<PartProbes>> probes_;
};

}  // namespace grader::probing
