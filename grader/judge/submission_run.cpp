#include "grader/judge/submission_run.hpp"

#include <algorithm>

#include "grader/lang/support.hpp"
#include "grader/run/check_kind.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

/// What the reports say of an exercise as a whole.
ExerciseOutcome summary_of(const SubmittedFile& submitted_file, const Artifact& artifact) {
  ExerciseOutcome summary{.exercise = artifact.exercise,
                          .file = submitted_file.file,
                          .language = artifact.language,
                          .sources = artifact.sources,
                          .rescues = submitted_file.rescues,
                          .notes = artifact.notes};
  if (const auto* source = std::get_if<submitted::Source>(&submitted_file.content)) {
    summary.sha256 = source->sha256;
  } else if (const auto* executable = std::get_if<submitted::Executable>(&submitted_file.content)) {
    summary.sha256 = sha256(executable->bytes);
    summary.notes.push_back({"note.executable", {{"file", summary.file}}});
  } else if (const auto* absent = std::get_if<submitted::Absent>(&submitted_file.content);
             absent != nullptr && !absent->similar.empty()) {
    summary.doubt = artifact.failure->message;
  } else if (const auto* undecided = std::get_if<submitted::Undecided>(&submitted_file.content)) {
    summary.candidates = undecided->candidates;
  }
  return summary;
}

/// The failure for a submitted file that is neither a source nor an executable.
Failure nothing_to_run(const SubmittedFile& submitted_file, const Exercise& exercise) {
  if (const auto* undecided = std::get_if<submitted::Undecided>(&submitted_file.content)) {
    return {Verdict::pending, undecided->why};
  }
  const auto* absent = std::get_if<submitted::Absent>(&submitted_file.content);
  const std::string similar = absent == nullptr ? "" : absent->similar;
  if (exercise.needs_listed_files && absent != nullptr && similar.empty()) {
    return {Verdict::missing, {"missing.project", {{"files", join(exercise.files, ", ")}}}};
  }
  const char* key = absent == nullptr ? "missing.empty"
                    : similar.empty() ? "missing.file"
                                      : "missing.similar";
  return {Verdict::missing,
          {key,
           {{"file", submitted_file.file.empty() ? exercise.main_file() : submitted_file.file},
            {"other", exercise.file_name(exercise.languages().back())},
            {"detail", similar}}}};
}

}  // namespace

void SubmissionRun::add(const Exercise& exercise, const SubmittedFile& submitted_file,
                        bool listed) {
  const auto& artifact = artifacts_[exercise.name] = build(exercise, submitted_file);
  if (listed) {
    outcomes_.exercises.push_back(summary_of(submitted_file, *artifact));
  }
}

std::shared_ptr<const Artifact> SubmissionRun::build(const Exercise& exercise,
                                                     const SubmittedFile& submitted_file) {
  if (const auto* source = std::get_if<submitted::Source>(&submitted_file.content)) {
    const Language language = source->language;
    (language->is_compiled ? outcomes_.compiler : outcomes_.interpreter) =
        language.support().require(exercise, tools_);
    Artifact common(exercise, check_kind_for(exercise, language));
    common.language = language;
    common.sources = source->files;
    return common.kind->build(common, tools_);
  }
  Artifact common(exercise, check_kind_for(exercise, std::nullopt));
  if (const auto* executable = std::get_if<submitted::Executable>(&submitted_file.content)) {
    return common.kind->adopt(common, executable->bytes, tools_);
  }
  common.failure = nothing_to_run(submitted_file, exercise);
  return std::make_shared<Artifact>(common);
}

SubmissionOutcomes SubmissionRun::run(const std::vector<const Part*>& parts, Recordings* recordings,
                                      const Screening* screening) const {
  SubmissionOutcomes outcomes = outcomes_;
  const RunContext context{
      .tools = tools_, .artifacts = artifacts_, .recordings = recordings, .screening = screening};
  for (const Part* part : parts) {
    outcomes.parts.push_back({part});
  }
  for (const CheckKind* kind : all_check_kinds()) {
    std::vector<const Part*> taken;
    std::ranges::copy_if(parts, std::back_inserter(taken), [&](const Part* part) {
      const Artifact& artifact = context.artifact_of(*part);
      return !part->manual && artifact.kind == kind &&
             (recordings == nullptr || artifact.exercise->has_interface());
    });
    if (!taken.empty()) {
      kind->run(context, taken, outcomes);
    }
  }
  return outcomes;
}

}  // namespace grader
