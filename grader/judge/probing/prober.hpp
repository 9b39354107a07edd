#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "grader/judge/probing/reference.hpp"

namespace grader::probing {

/// Looks for the smallest input on which a solution and the reference differ. Its budgets are
/// counts and not times, so every run finds the same one. Usable from any thread.
class Prober {
 public:
  Prober(const Assignment& assignment, Tools& tools);
  Prober(const Prober&) = delete;
  Prober& operator=(const Prober&) = delete;
  ~Prober();

  /// Starts from the inputs of the hidden checks that failed. The marks are known by now, so a
  /// fault only costs the counterexample: it never throws.
  std::optional<Counterexample> shrink(const PartOutcomes& outcomes, const Artifacts& artifacts);

  /// Starts from the first of many drawn inputs that tells the two apart. The reference is the one
  /// in the first language, if there is one.
  std::optional<Counterexample> distinguish(const Part& part, const Artifacts& artifacts);

 private:
  class PartProbes;
  class Search;

  PartProbes& notebook_of(const Part& part);
  const Artifacts* reference_for(const Part& part, const Artifact& solution, Language preferred);

  const Assignment& assignment_;
  Tools& tools_;
  Reference reference_;
  std::mutex mutex_;
  std::map<const Part*, std::unique_ptr<PartProbes>> notebooks_;
};

}  // namespace grader::probing
