#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/intake/submission.hpp"
#include "grader/outcome/outcome.hpp"
#include "grader/run/artifact.hpp"
#include "grader/run/stand_ins.hpp"
#include "grader/run/tools.hpp"

namespace grader {

namespace probing {
class Prober;
}  // namespace probing

/// Builds submissions and runs an assignment's cases against them. `check`, `grade` and `verify`
/// are all this one engine. Usable from any thread.
class Judge {
 public:
  using Options = RunOptions;

  /// Throws InputError if a secret lies where the sandbox lets programs read.
  Judge(const Assignment& assignment, Options options);
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;
  ~Judge();

  /// Finds the compiler, interpreter and libraries that a submission needs, and throws Fault if one
  /// is missing. Otherwise judging it does. Gives their versions, as one text.
  std::string require_tools(const Submission& submission);

  /// One way of building and running code.
  struct Route {
    Language language;
    bool is_whole_program;

    // NOLINTNEXTLINE(readability-implicit-bool-conversion): in the body that the compiler writes
    auto operator<=>(const Route&) const = default;
  };

  /// Those that require_tools() has met so far.
  std::set<Route> routes() const;

  Tools& tools() { return tools_; }

  using PartNames = std::set<std::string>;

  /// Whatever the student's code does is an outcome. Throws Fault for what is not their doing.
  /// Unless `only` is empty, the other parts are left out.
  SubmissionOutcomes judge(const Submission& submission, const PartNames& only = {});

  /// The same, once for each language that some exercise is handed in as. With `recordings`, it is
  /// for the reference, and adds what that answers where one part calls another.
  std::vector<SubmissionOutcomes> judge_each(const Submission& submission,
                                             const PartNames& only = {},
                                             Recordings* recordings = nullptr);

  /// Tries a fixed series of the part's inputs, and shrinks the first on which the submission and
  /// the reference differ. There must be a reference.
  std::optional<Counterexample> distinguish(const Submission& submission, const Part& part);

  /// Only builds.
  std::shared_ptr<const Artifact> build(const SubmittedContent& submitted_files,
                                        const Exercise& exercise);

 private:
  /// judge_each(), before what was printed is judged.
  std::vector<SubmissionOutcomes> run_each(const Submission& submission, const PartNames& only,
                                           Recordings* recordings);
  std::optional<bool> reference_returns(const Part& part, const Step& check);

  const Assignment& assignment_;
  Tools tools_;
  std::unique_ptr<probing::Prober> prober_;
  mutable std::mutex mutex_;
  std::set<Route> routes_;
  std::mutex reference_mutex_;
  std::map<const Part*, std::map<const Step*, bool>> reference_returns_;
};

}  // namespace grader
