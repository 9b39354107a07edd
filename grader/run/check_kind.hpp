#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/draft.hpp"
#include "grader/assignment/import_request.hpp"
#include "grader/run/context.hpp"
#include "grader/run/session.hpp"

namespace grader {

/// One way of checking an exercise. Each folder in checks/ has one of these, and cli/registry.cpp
/// lists them. Usable from any thread.
///
/// Whatever a student's code does is an outcome. The methods throw Fault for any other problem.
class CheckKind {
 public:
  CheckKind() = default;
  CheckKind(const CheckKind&) = delete;
  CheckKind& operator=(const CheckKind&) = delete;
  virtual ~CheckKind() = default;

  /// How its exercises and steps are kept in JSON. Null if its steps are Python examples.
  virtual const CheckFormat* format() const { return nullptr; }

  /// Whether this kind grades the exercise. There is no language for an executable or no file.
  virtual bool takes(const Exercise& exercise, std::optional<Language> /*language*/) const {
    return exercise.format == format();
  }

  /// For a kind that has its own importer: writes the request's tests into `draft`, and returns a
  /// summary. Returns nothing if the files are not this kind's. Throws InputError.
  virtual std::optional<std::string> import_tests(const ImportRequest& /*request*/,
                                                  const fs::path& /*draft*/,
                                                  const RunOptions& /*options*/) const {
    return std::nullopt;
  }

  /// Completes this kind's exercises, whichever importer wrote them. Returns remarks for the
  /// teacher.
  virtual std::string finish_import(const ImportDraft& /*draft*/,
                                    const RunOptions& /*options*/) const {
    return "";
  }

  /// Throws InputError if the assignment's checks of this kind are invalid.
  virtual void validate(const Assignment& /*assignment*/) const {}

  /// The Debian packages that the assignment's checks of this kind need, besides a compiler.
  virtual std::vector<std::string> packages(const Assignment& /*assignment*/) const { return {}; }

  /// Prepares what this kind needs besides the language's compiler or interpreter, so that a fault
  /// shows before any student is marked.
  virtual void require(const Exercise& /*exercise*/, Tools& /*tools*/) const {}

  /// Builds a submission. `common` holds its language and its sources.
  virtual std::shared_ptr<const Artifact> build(const Artifact& common, Tools& tools) const = 0;

  /// Wraps an executable that a student built. Called only if takes() accepts an empty language.
  virtual std::shared_ptr<const Artifact> adopt(const Artifact& /*common*/,
                                                const std::string& /*bytes*/,
                                                Tools& /*tools*/) const {
    return nullptr;
  }

  /// Runs `parts` and fills in their outcomes. Their artifacts are of this kind or have a failure.
  /// Stand-ins are recorded only for exercises that have an interface.
  virtual void run(const RunContext& context, const std::vector<const Part*>& parts,
                   SubmissionOutcomes& outcomes) const = 0;

  /// Opens a session for steps outside the case files, such as generated ones. Null if unsupported.
  virtual std::unique_ptr<Session> open(const RunContext& /*context*/, const Part& /*part*/) const {
    return nullptr;
  }

  /// For a kind that cannot open a session: whether the part's code and the reference give the same
  /// answers to new inputs, made in the kind's own way.
  virtual bool agrees(const RunContext& /*context*/, const Part& /*part*/,
                      const Artifact& /*reference*/) const {
    return true;
  }

  /// Builds the same code so that it stops at any undefined behaviour. Null if that cannot be done.
  virtual std::shared_ptr<const Artifact> build_strict(const Artifact& /*plain*/,
                                                       Tools& /*tools*/) const {
    return nullptr;
  }
};

/// Call it once, before any thread starts.
void register_check_kinds(std::vector<const CheckKind*> kinds);

const std::vector<const CheckKind*>& all_check_kinds();

/// Returns the first registered kind that takes the exercise. Throws Fault if none does.
const CheckKind& check_kind_for(const Exercise& exercise, std::optional<Language> language);

}  // namespace grader
