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
  std::optional<Counterexample> shrink(const PartOutcomes& outcomes, const Programs& programs);

  /// Starts from the first of many drawn inputs that tells the two apart. The reference is the one
  /// in C++, if there is one.
  std::optional<Counterexample> distinguish(const Part& part, const Programs& programs);

 private:
  class Notebook;
  class Search;

  Notebook& notebook_of(const Part& part);
  const Programs* reference_for(const Part& part, const Program& solution, bool prefers_python);

  const Assignment& assignment_;
  Tools& tools_;
  Reference reference_;
  std::mutex mutex_;
  std::map<const Part*, std::unique_ptr<Notebook>> notebooks_;
};

}  // namespace grader::probing
