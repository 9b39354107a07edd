#pragma once

#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"

// doctest spells a result and a printed line alike. These tell them apart where an assignment can.

namespace grader {

/// The option of a step that is known to show a result, which printing does not stand in for.
inline constexpr const char* returns_option = "RETURNS";
bool is_marked_as_returning(const Step& step);

/// The values that a step leaves to the prompt to show.
struct Showing {
  std::vector<const Declaration*> calls;  ///< What the calls among them may be calls of.
  bool has_others = false;

  /// Whether all are calls that are declared to give nothing.
  bool is_void() const;
};

Showing showing_of(const Step& step, const Exercise& exercise);

/// Whether an expected output looks like the last line of a traceback.
bool names_exception(const std::string& want);

/// Whether one of the part's examples may expect its code to print.
bool expects_printing(const Part& part, const Assignment& assignment);

/// Whether the examples prove that the function whose result a step shows has one.
bool is_known_to_return(const Step& step, const Assignment& assignment);

}  // namespace grader
