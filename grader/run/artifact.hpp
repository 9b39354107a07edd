#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/outcome/outcome.hpp"

namespace grader {

class CheckKind;

/// One exercise of one submission, built and ready to be started as often as needed. Each kind of
/// check derives a class with what it needs in order to start one.
struct Artifact {
  Artifact(const Exercise& answered, const CheckKind& run_by)
      : exercise(&answered), kind(&run_by) {}
  Artifact(const Artifact&) = default;
  Artifact& operator=(const Artifact&) = delete;
  virtual ~Artifact() = default;

  const Exercise* exercise;
  const CheckKind* kind;
  std::optional<Language> language;  ///< Absent unless a source was handed in.
  std::vector<SourceFile> sources;

  /// Set if there is nothing to run. Every check that needs this exercise gets this failure.
  std::optional<Failure> failure;

  std::optional<std::filesystem::path> executable;  ///< Set if the sources were compiled.
  std::vector<Message> notes;                       ///< Notes on the definitions that were dropped.
  std::vector<std::string> uncallable;              ///< The declarations that cannot be called.
};

/// Artifacts by exercise name.
using Artifacts = std::map<std::string, std::shared_ptr<const Artifact>>;

/// The failure of a step that needs an exercise which was submitted in another language.
inline Failure mixed_languages(const Artifact& needed) {
  return {Verdict::pending, {"languages.mixed", {{"exercise", needed.exercise->name}}}};
}

}  // namespace grader
