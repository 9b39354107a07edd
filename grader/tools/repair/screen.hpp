#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "grader/edits/edit_space.hpp"
#include "grader/judge/judge.hpp"

namespace grader::repair {

/// What one part's search may still spend. These are counts, so the machine's load changes nothing.
struct SearchBudget {
  int candidates = 2500;
  int probes = 400;        ///< Of whether a check reaches a statement.
  int syntax_checks = 40;  ///< Of edits to code that does not compile.
  int builds = 20;         ///< Of edits that cannot share a build.
  int timeouts = 6;
  int gradings = 10;

  bool is_spent() const { return candidates <= 0 || timeouts <= 0 || gradings <= 0; }
};

/// One part of one student's work. Edits apply to the source of the part's exercise.
struct StudentPart {
  Judge& judge;
  const Part& part;
  const Submission& submission;

  const submitted::Source& source() const;
  Submission with_files(std::vector<SourceFile> files) const;
};

/// The first check that the submission fails in a screening, if any.
std::optional<Outcome> first_failure(const PartOutcomes& outcomes);

/// Tells quickly which edits cannot be repairs. It runs the check that the code fails first, then
/// those that other edits failed, and only then the rest. The arguments must outlive it.
class Screen {
 public:
  /// `before` is the screening of the code as it is.
  Screen(const StudentPart& subject, const EditSpace& space, const PartOutcomes& before,
         SearchBudget& budget);

  enum class ScreenResult {
    failed,
    changed,   ///< It fails in a new way: with another compile error, or with no crash.
    improved,  ///< It passes the check that the code fails, or runs where the code did not.
    passed
  };
  ScreenResult run(std::vector<const Correction*> corrections);

  /// Whether the code runs no longer once it is prepared for edits, although none is selected.
  bool is_broken_by_sharing();

  /// How far a site is to blame.
  enum class Blame {
    none,    ///< The failing check does not reach it.
    shared,  ///< Checks that pass reach it too.
    exclusive
  };
  Blame blame_of(std::size_t site);

 private:
  PartOutcomes screen(const Selection& selection, std::set<const Step*> checks);
  std::optional<Outcome> run_check(Selection selection, const Step& check);
  std::int64_t max_steps_for(const Step& check);

  const StudentPart& subject_;
  const EditSpace& space_;
  SearchBudget& budget_;
  std::optional<Outcome> failing_;
  bool breaks_rule_;
  std::set<const Step*> passing_;     ///< A few of the checks that the code passes.
  std::vector<const Step*> telling_;  ///< The checks that other edits failed, the latest first.
  std::map<const Step*, std::int64_t> max_steps_;

  std::vector<SourceFile> built_files_;
  std::optional<SubmissionRun> built_;
};

}  // namespace grader::repair
