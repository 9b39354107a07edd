#pragma once

#include <optional>
#include <vector>

#include "grader/util/message.hpp"

namespace grader {

/// Why a check failed or a file is in doubt. Only the causes that some decision depends on are
/// listed, and several messages can share one cause.
enum class Cause {
  other,

  // The student's file fails whatever the call is.
  unusable_file,  ///< The file lacks a definition, does not compile, or is in the wrong language.
  failed_import,
  wrong_signature,

  uncompiled_test,  ///< A suite's test does not compile with the student's code.

  not_run,  ///< Earlier checks used up the part's time.
  waited,
  killed,  ///< Perhaps by a kernel that is short of memory.

  aborted,
  bad_access,
  bad_index,  ///< A bad index or an empty container, caught by the library's own assertion.
  division,
  exception,
  signal,
  stack_overflow,
  trap,

  failed_example,  ///< The error is in the example's own line, and not in the student's file.
  untested_tie,  ///< A last digit is wrong, and no other input could show if rounding is the cause.

  // Causes that are found by running a crashed step again.
  index_unknown,
  large_frame,
  thrown,
  uninitialised,

  needs_decision,  ///< Lateness is in doubt, or the code has changed since the teacher's decision.

  // Causes that intake finds in the submitted files. These must come last: see is_from_intake().
  chosen_file,   ///< The teacher said which file to grade, or that there is none.
  earlier_file,  ///< The code is kept from an earlier download.
  late_in_lms,
  matched_by_name,  ///< The student has the roster's id, in place of their folder's name.
  misnamed_file,
  stray_file,  ///< It belongs to no student.
  unknown_group,
  unlisted,  ///< The student is not on the roster.
  other_doubt
};

/// Returns the cause that a message reports. Results store a failure as its message, so that old
/// results can be read in any language. No other function may interpret a message's key.
Cause cause_of(const Message& message);

bool has_cause(const std::vector<Message>& messages, Cause cause);

bool is_from_intake(Cause cause);

inline Cause cause_of(const std::optional<Message>& message) {
  return message ? cause_of(*message) : Cause::other;
}

}  // namespace grader
