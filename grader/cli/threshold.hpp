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

  /// These throw InputError, so that a mistyped MARK is known before any work is done.
  void validate(Points max) const;
  void validate(const Assignment& assignment) const { validate(full_marks(assignment)); }

  /// Whether the student is under it even with full points for every part that has no mark yet.
  /// Whoever handed in nothing has 0, and whom the grader failed to grade is never under it.
  bool fails(const StudentResult& student) const;

  /// Names those who are under it on standard error. If the grader failed on anyone, the answer is
  /// not known, and that is a fault.
  Exit enforce(const ClassResults& results) const;

 private:
  Fraction least_of(Points max) const;

  std::string text_;
};

}  // namespace grader::cli
