#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "grader/audit/solution.hpp"
#include "grader/judge/judge.hpp"

namespace grader::audit {

/// Proves mutants equivalent: two sources that optimise to the same bytes do the same. Usable from
/// any thread.
class ObjectCode {
 public:
  ObjectCode(const Assignment& assignment, const Solution& reference, Judge::Options options);
  ~ObjectCode();

  /// False proves nothing.
  bool is_the_same(const Solution& mutant, const Exercise& exercise);

 private:
  struct CompilerSetup;
  struct Original {
    std::once_flag once;
    bool needs_binding = false;
    std::string hash;  ///< Empty if it could not be compiled.
  };

  std::string hash_of(const submitted::Source& source, const Exercise& exercise, bool with_binding);

  const Assignment& assignment_;
  const Solution& reference_;
  Judge::Options options_;
  std::once_flag setup_once_;
  std::unique_ptr<CompilerSetup> setup_;
  std::map<std::string, Original> originals_;  ///< By exercise.
};

}  // namespace grader::audit
