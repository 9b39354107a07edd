#pragma once

#include <map>
#include <mutex>
#include <string>

#include "grader/judge/programs/runnable.hpp"
#include "grader/judge/programs/schedule.hpp"
#include "grader/judge/programs/validator.hpp"

namespace grader::programs {

class Execution;
struct Comparison;

/// Builds whole programs, and runs them on an assignment's trials. Usable from any thread.
class ProgramJudge {
 public:
  /// Throws InputError if the options of a comparison make no sense.
  ProgramJudge(const Assignment& assignment, ProgramTools tools);

  /// Code that does not compile gives a Runnable with a failure.
  Runnable build(const submitted::Source& source, const Exercise& exercise) const;
  Runnable build(const submitted::Executable& executable, const Exercise& exercise) const;

  /// Builds the exercise's validator, if it has one. Throws InputError if that does not compile.
  void require_validator(const Exercise& exercise) const;

  /// Throws Fault if the validator fails.
  PartOutcomes run_part(const Part& part, const Runnable& program, bool public_only,
                        bool until_failure = false) const;

 private:
  const Validator* validator_of(const Exercise& exercise) const;
  Attempt run_trial(const Step& step, const Part& part, const Runnable& program,
                    Allowance allowance) const;
  Attempt assess(const Execution& execution, const Step& step, const Part& part,
                 const Runnable& program) const;

  /// Gives a second look to an output that is wrong only in last digits: see ties.hpp.
  void reconsider_ties(const Execution& execution, const Comparison& rules, const Runnable& program,
                       Attempt& attempt) const;

  const Assignment& assignment_;
  ProgramTools tools_;
  mutable std::mutex validators_mutex_;
  mutable std::map<std::string, Validator> validators_;  ///< By exercise.
};

}  // namespace grader::programs
