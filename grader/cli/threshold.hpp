#pragma once

#include <string>

#include "grader/cli/command.hpp"
#include "grader/store/class_results.hpp"

namespace grader::cli {

Points full_marks(const Assignment& assignment);

/// `--fail-under MARK`, where MARK is points, or a percentage of the maximum.
class Threshold {
 public:
  Option option();

  bool is_given() const { return !text_.empty(); }

  /// Throws InputError if MARK is invalid. Call this early, so that a typing error wastes no work.
  void validate(Points max) const;
  void validate(const Assignment& assignment) const { validate(full_marks(assignment)); }

  /// Whether the student is under MARK even with full points for every part that has no mark yet.
  /// An absent student has 0. A student whom the grader failed to grade is never under MARK.
  bool fails(const StudentResult& student) const;

  /// Lists the students under MARK on standard error. Returns Exit::fault if any student could not
  /// be graded, since the answer is then unknown. Does nothing without --fail-under.
  Exit enforce(const ClassResults& results) const;

 private:
  Fraction least_of(Points max) const;

  std::string text_;
};

}  // namespace grader::cli
