#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/run/context.hpp"
#include "grader/run/session.hpp"

namespace grader {

/// One way of checking an exercise. Each folder in checks/ has one of these, and cli/registry.cpp
/// lists them. Usable from any thread.
///
/// Whatever a student's code does is an outcome. These throw Fault for what is not their doing.
class CheckKind {
 public:
  CheckKind() = default;
  CheckKind(const CheckKind&) = delete;
  CheckKind& operator=(const CheckKind&) = delete;
  virtual ~CheckKind() = default;

  /// There is no language if the student handed in an executable, or nothing.
  virtual bool takes(const Exercise& exercise, std::optional<Language> language) const = 0;

  /// Throws InputError if its checks in the assignment make no sense.
  virtual void validate(const Assignment& /*assignment*/) const {}

  /// Prepares what it needs besides the language's own tool, so that a fault shows before anybody
  /// is marked.
  virtual void require(const Exercise& /*exercise*/, Tools& /*tools*/) const {}

  /// `common` has the language and the sources.
  virtual std::shared_ptr<const Artifact> build(const Artifact& common, Tools& tools) const = 0;

  /// Takes an executable that a student built. Only asked of a kind that takes no language.
  virtual std::shared_ptr<const Artifact> adopt(const Artifact& /*common*/,
                                                const std::string& /*bytes*/,
                                                Tools& /*tools*/) const {
    return nullptr;
  }

  /// Fills in the outcomes of those parts, whose artifacts are of this kind or have a failure.
  virtual void run(const RunContext& context, const std::vector<const Part*>& parts,
                   SubmissionOutcomes& outcomes) const = 0;

  /// A session for steps that no case file holds, such as generated ones. Null if it has none.
  virtual std::unique_ptr<Session> open(const RunContext& /*context*/, const Part& /*part*/) const {
    return nullptr;
  }

  /// The same code, built to stop at any undefined behaviour. Null if that cannot be done.
  virtual std::shared_ptr<const Artifact> build_strict(const Artifact& /*plain*/,
                                                       Tools& /*tools*/) const {
    return nullptr;
  }
};

/// Call it once, before any thread starts.
void register_check_kinds(std::vector<const CheckKind*> kinds);

const std::vector<const CheckKind*>& all_check_kinds();

/// The first that takes it.
const CheckKind& check_kind_for(const Exercise& exercise, std::optional<Language> language);

}  // namespace grader
