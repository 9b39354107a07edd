#pragma once

#include "grader/intake/submission.hpp"
#include "grader/run/context.hpp"

namespace grader {

/// One version of one submission: a file for each exercise, built and ready to be tried.
class SubmissionRun {
 public:
  SubmissionRun(Tools& tools, std::string id) : tools_(tools), outcomes_{.id = std::move(id)} {}

  /// Builds the file. An exercise that is not `listed` is left out of the outcomes.
  void add(const Exercise& exercise, const SubmittedFile& submitted_file, bool listed);

  const Artifacts& artifacts() const { return artifacts_; }

  /// Runs each part with the kind of check that takes its exercise.
  SubmissionOutcomes run(const std::vector<const Part*>& parts, Recordings* recordings,
                         const Screening* screening = nullptr) const;

 private:
  std::shared_ptr<const Artifact> build(const Exercise& exercise,
                                        const SubmittedFile& submitted_file);

  Tools& tools_;
  Artifacts artifacts_;
  SubmissionOutcomes outcomes_;
};

}  // namespace grader
