#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/intake/submission.hpp"
#include "grader/judge/outcome.hpp"
#include "grader/judge/program.hpp"
#include "grader/judge/stand_ins.hpp"

namespace grader {

/// Builds submissions and runs an assignment's cases against them. `check`, `grade` and `verify`
/// are all this one engine. Usable from any thread.
class Judge {
 public:
  struct Options {
    std::filesystem::path cache;  ///< Empty for the default one.
    bool landlock = true;
    bool public_only = false;

    /// What students' code must not read, besides the assignment, its reference and the cache.
    std::vector<std::filesystem::path> secrets;
  };

  /// Throws InputError if a secret lies where the sandbox lets programs read.
  Judge(const Assignment& assignment, Options options);
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;
  ~Judge();

  /// Finds the compiler now, and throws Fault if there is none. Otherwise the first build does.
  void require_compiler();

  /// Whatever the student's code does is an outcome. Throws Fault for what is not their doing.
  SubmissionOutcomes judge(const Submission& submission);

  /// The same for the reference, which also gives what it answered where one part calls another.
  SubmissionOutcomes record(const Submission& reference, Recordings& recordings);

  /// Only builds.
  Program build(const Handed& handed, const Exercise& exercise);

 private:
  struct Workshop;
  SubmissionOutcomes run(const Submission& submission, Recordings* recordings);

  const Assignment& assignment_;
  Options options_;
  std::unique_ptr<Workshop> workshop_;
};

}  // namespace grader
