#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/intake/submission.hpp"
#include "grader/judge/probing/prober.hpp"
#include "grader/judge/submission_run.hpp"
#include "grader/outcome/outcome.hpp"
#include "grader/run/artifact.hpp"
#include "grader/run/stand_ins.hpp"
#include "grader/run/tools.hpp"

namespace grader {

/// Builds submissions and runs an assignment's cases against them. `check`, `grade` and `verify`
/// all use this class. Usable from any thread.
class Judge {
 public:
  using Options = RunOptions;

  /// Throws InputError if a secret path lies inside a folder that students' programs may read.
  Judge(const Assignment& assignment, Options options);

  /// Finds the compiler, interpreter and libraries that a submission needs, and returns their
  /// versions as one text. Throws Fault if one is missing, as judging the submission would later.
  std::string require_tools(const Submission& submission);

  /// One way of building and running code.
  struct Route {
    Language language;
    bool is_whole_program;

    // NOLINTNEXTLINE(readability-implicit-bool-conversion): in the body that the compiler writes
    auto operator<=>(const Route&) const = default;
  };

  /// The routes of all the submissions that were passed to require_tools() so far.
  std::set<Route> routes() const;

  Tools& tools() { return tools_; }

  using PartNames = std::set<std::string>;

  /// Whatever the student's code does is an outcome. Throws Fault for any other problem. If `only`
  /// is not empty, only those parts are run.
  SubmissionOutcomes judge(const Submission& submission, const PartNames& only = {});

  /// Like judge(), but once for each language in which an exercise was submitted. Pass `recordings`
  /// with the reference, to record its answers to the calls that one part makes to another.
  std::vector<SubmissionOutcomes> judge_each(const Submission& submission,
                                             const PartNames& only = {},
                                             Recordings* recordings = nullptr);

  /// Tries a fixed series of the part's inputs, and shrinks the first on which the submission and
  /// the reference differ. There must be a reference.
  std::optional<Counterexample> distinguish(const Submission& submission, const Part& part);

  /// Whether no input outside the part's checks is found on which the submission and the reference
  /// differ. There must be a reference.
  bool agrees_with_reference(const Submission& submission, const Part& part);

  /// Builds a submission once, so that it can be screened many times.
  SubmissionRun prepare(const Submission& submission);

  PartOutcomes screen(const SubmissionRun& prepared, const Part& part, const Screening& screening);

  /// Builds one exercise without running it.
  std::shared_ptr<const Artifact> build(const SubmittedContent& submitted_files,
                                        const Exercise& exercise);

 private:
  /// Does the work of judge_each(), except for judge_printing().
  std::vector<SubmissionOutcomes> run_each(const Submission& submission, const PartNames& only,
                                           Recordings* recordings);
  void check_printing(SubmissionOutcomes& outcomes);

  /// For each of the part's checks that the reference passes, whether it returns the answer.
  std::map<const Step*, bool> reference_returns(const Part& part);

  const Assignment& assignment_;
  Tools tools_;
  probing::Prober prober_;
  mutable std::mutex mutex_;
  std::set<Route> routes_;
  Memo<const Part*, std::map<const Step*, bool>> reference_returns_;
};

}  // namespace grader
