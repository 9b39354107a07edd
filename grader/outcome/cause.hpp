#pragma once

#include <optional>

#include "grader/util/message.hpp"

namespace grader {

/// Why a check failed or a file is in doubt, where some decision depends on that. Several sentences
/// can tell of one cause.
enum class Cause {
  other,

  // The student's file fails whatever the call is.
  unusable_file,  ///< It lacks a definition, does not compile, or is in the wrong language.
  failed_import,
  wrong_signature,

  not_run,  ///< Earlier checks used up the part's time.
  waited,
  killed,  ///< Perhaps by a kernel that is short of memory.

  aborted,
  bad_access,
  bad_index,  ///< Or an empty container. The library's own assertion caught it.
  division,
  exception,
  signal,
  stack_overflow,
  trap,

  failed_example,  ///< The error is in the example's own line, and not in the student's file.
  untested_tie,  ///< A last digit is wrong, and no other input could show whether that is rounding.

  // What running a crash again can find.
  index_unknown,
  large_frame,
  thrown,
  uninitialised,

  // What intake can say of the files. These come last: see is_from_intake().
  chosen_file,  ///< The teacher said which file to grade, or that there is none.
  misnamed_file,
  unknown_group,
  other_doubt
};

/// Results store a failure as its message, so that old ones can be read in any language. This is
/// the only function that reads a meaning into a message's key.
Cause cause_of(const Message& message);

bool is_from_intake(Cause cause);

inline Cause cause_of(const std::optional<Message>& message) {
  return message ? cause_of(*message) : Cause::other;
}

}  // namespace grader
