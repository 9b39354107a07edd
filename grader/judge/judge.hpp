#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/intake/submission.hpp"
#include "grader/judge/outcome.hpp"
#include "grader/judge/program.hpp"
#include "grader/judge/stand_ins.hpp"

namespace grader {

namespace probing {
class Prober;
}  // namespace probing

/// Builds submissions and runs an assignment's cases against them. `check`, `grade` and `verify`
/// are all this one engine. Usable from any thread.
class Judge {
 public:
  struct Options {
    std::filesystem::path cache;   ///< Empty for the default one.
    std::filesystem::path python;  ///< An interpreter or a virtual environment. Empty to find one.
    bool landlock = true;
    bool public_only = false;
    bool explain_crashes = true;  ///< Costs a second build of what crashes, and changes no verdict.
    bool shrink = false;  ///< Look for the smallest counterexample of each part, given a reference.
    bool until_failure = false;  ///< End each part at its first lost mark. Not for marking.

    /// What students' code must not read, besides the assignment, its reference and the cache.
    std::vector<std::filesystem::path> secrets;
  };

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

  /// The program that builds or runs a language, and a text that changes whenever that, or the
  /// grader, does. Throws Fault if there is none.
  struct Tool {
    std::filesystem::path program;
    std::string version;
    std::string identity;
  };
  Tool tool_for(Language language);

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

  /// Only builds. A whole program in Python gives no executable.
  Program build(const SubmittedContent& submitted_files, const Exercise& exercise);

 private:
  /// judge_each(), before what was printed is judged.
  std::vector<SubmissionOutcomes> run_each(const Submission& submission, const PartNames& only,
                                           Recordings* recordings);
  std::optional<bool> reference_returns(const Part& part, const Step& check);

  const Assignment& assignment_;
  bool public_only_;
  bool shrinks_;
  std::unique_ptr<class Tools> tools_;
  std::unique_ptr<probing::Prober> prober_;
  mutable std::mutex mutex_;
  std::set<Route> routes_;
  std::mutex reference_mutex_;
  std::map<const Part*, std::map<const Step*, bool>> reference_returns_;
};

}  // namespace grader
