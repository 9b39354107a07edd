#pragma once

#include <utility>

#include "grader/run/artifact.hpp"
#include "grader/run/tools.hpp"
#include "grader/util/memo.hpp"

namespace grader::probing {

/// The teacher's solution, each exercise of which is built when it is first needed. Usable from any
/// thread.
class Reference {
 public:
  Reference(const Assignment& assignment, Tools& tools) : assignment_(assignment), tools_(tools) {}

  /// Whether the assignment names a reference folder, and that folder exists.
  bool is_at_hand() const;

  /// The artifacts needed to run `exercise`. Null if the reference has no version in `language`.
  const Artifacts* artifacts(const Exercise& exercise, Language language);

 private:
  Artifacts build(const Exercise& wanted, Language language);

  const Assignment& assignment_;
  Tools& tools_;
  Memo<std::pair<const Exercise*, Language>, Artifacts> versions_;
};

}  // namespace grader::probing
