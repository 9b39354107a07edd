#include "grader/judge/probing/reference.hpp"

#include "grader/judge/docket.hpp"
#include "grader/judge/recording.hpp"

namespace grader::probing {

bool Reference::is_at_hand() const {
  std::error_code ignored;
  return assignment_.reference && fs::is_directory(*assignment_.reference, ignored);
}

const Programs* Reference::programs(const Exercise& exercise, Language language) {
  std::unique_lock lock(mutex_);
  Version& version = versions_[{&exercise, language}];
  lock.unlock();
  const std::scoped_lock building(version.mutex);
  if (!version.is_built) {
    version.programs = build(exercise, language);
    version.is_built = true;
  }
  return version.programs ? &*version.programs : nullptr;
}

std::optional<Programs> Reference::build(const Exercise& wanted, Language language) {
  const Submission reference = reference_of(assignment_);
  Docket docket(assignment_, workshop_, reference.id);
  for (const Exercise& exercise : assignment_.exercises) {
    if (&exercise != &wanted && language != Language::python) {
      continue;  // Only in Python may one import another.
    }
    for (const Delivery& delivery : read_handed(reference, exercise, assignment_)) {
      const auto* source = std::get_if<handed::Source>(&delivery.content);
      if (source != nullptr && source->language == language) {
        docket.add(exercise, delivery, false);
      }
    }
  }
  return docket.programs().contains(wanted.name) ? std::optional(docket.programs()) : std::nullopt;
}

}  // namespace grader::probing
