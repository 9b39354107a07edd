#pragma once

#include <map>
#include <string>

#include "grader/intake/submission.hpp"

namespace grader::audit {

/// A source for each of some exercises, held in memory.
struct Solution {
  std::map<std::string, submitted::Source> sources;  ///< By exercise.

  /// Null if it has none.
  const submitted::Source* find(const std::string& exercise) const;

  Submission as_submission(const Assignment& assignment) const;
};

/// The teacher's solutions.
struct References {
  Solution main;    ///< Of each exercise: in C++ if it can be, else in C, else in Python.
  Solution python;  ///< The same, with Python first. Empty if that makes no difference.

  /// Both are empty if the assignment has no reference. Throws InputError.
  static References of(const Assignment& assignment);

  /// Whether the two are different solutions of that exercise.
  bool has_both(const std::string& exercise) const;
};

/// Whether checks decide some of the mark for it.
bool is_marked(const Part& part);

}  // namespace grader::audit
