#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "grader/run/artifact.hpp"
#include "grader/run/tools.hpp"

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
  std::optional<Artifacts> build(const Exercise& wanted, Language language);

  struct Version {
    std::mutex mutex;
    bool is_built = false;
    std::optional<Artifacts> artifacts;
  };

  const Assignment& assignment_;
  Tools& tools_;
  std::mutex mutex_;
  std::map<std::pair<const Exercise*, Language>, Version> versions_;
};

}  // namespace grader::probing
