#include "grader/judge/probing/reference.hpp"

#include "grader/judge/recording.hpp"
#include "grader/judge/submission_run.hpp"

namespace grader::probing {

bool Reference::is_at_hand() const {
  std::error_code ignored;
  return assignment_.reference && fs::is_directory(*assignment_.reference, ignored);
}

const Artifacts* Reference::artifacts(const Exercise& exercise, Language language) {
  const Artifacts& built =
      versions_.get({&exercise, language}, [&] { return build(exercise, language); });
  return built.contains(exercise.name) ? &built : nullptr;
}

Artifacts Reference::build(const Exercise& wanted, Language language) {
  const Submission reference = reference_of(assignment_);
  SubmissionRun submission_run(tools_, reference.id);
  for (const Exercise& exercise : assignment_.exercises) {
    if (&exercise != &wanted && !language->imports_modules) {
      continue;
    }
    for (const SubmittedFile& submitted_file : read_submitted(reference, exercise, assignment_)) {
      const auto* source = std::get_if<submitted::Source>(&submitted_file.content);
      if (source != nullptr && source->language == language) {
        submission_run.add(exercise, submitted_file, false);
      }
    }
  }
  return submission_run.artifacts();
}

}  // namespace grader::probing
