#pragma once

#include <map>
#include <string>

#include "grader/intake/submission.hpp"

namespace grader::audit {

/// The source files of a solution, held in memory. It may lack some exercises.
struct Solution {
  std::map<std::string, submitted::Source> sources;  ///< By exercise.

  /// Returns null if the solution has no source for the exercise.
  const submitted::Source* find(const std::string& exercise) const;

  Submission as_submission(const Assignment& assignment) const;
};

/// The teacher's solutions.
struct ReferenceSolutions {
  Solution main;  ///< For each exercise, the version whose language was registered first.

  /// Like `main`, but prefers a language that runs the doctests as they were written. Empty if it
  /// would equal `main`.
  Solution second;

  /// Both solutions are empty if the assignment has no reference. Throws InputError.
  static ReferenceSolutions of(const Assignment& assignment);

  /// Whether `main` and `second` solve the exercise in different languages.
  bool has_both(const std::string& exercise) const;
};

/// Whether the part is worth points that its checks decide, and not the teacher.
bool is_marked(const Part& part);

}  // namespace grader::audit
