#pragma once

#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"

// In a doctest, a returned value and a printed line look the same. These functions tell them apart
// where the assignment gives enough evidence.

namespace grader {

/// The option that marks a step whose output must be a returned value. Printing it does not pass.
inline constexpr const char* returns_option = "RETURNS";
bool is_marked_as_returning(const Step& step);

/// The expressions of a step whose values Python's prompt would display.
struct Showing {
  std::vector<const Declaration*> calls;  ///< The declarations that those expressions may call.
  bool has_others = false;

  /// Whether every displayed expression is a call that is declared to return None.
  bool is_void() const;
};

Showing showing_of(const Step& step, const Exercise& exercise);

/// Whether an expected output looks like the last line of a traceback.
bool names_exception(const std::string& want);

/// Whether any of the part's examples may expect the student's code to print.
bool expects_printing(const Part& part, const Assignment& assignment);

/// Whether the examples prove that the function which the step displays returns a value.
bool is_known_to_return(const Step& step, const Assignment& assignment);

}  // namespace grader
