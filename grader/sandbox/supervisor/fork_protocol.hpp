#pragma once

// The messages between a supervisor and its template. The supervisor sends a ForkOrder to fork. The
// new child sends a ChildEvent when it has started, and the template sends a ChildEvent when the
// child has ended.

#include <sys/resource.h>
#include <sys/types.h>

#include <cstddef>

#include "grader/sandbox/parcel.hpp"
#include "grader/sandbox/supervisor/compiled_filters.hpp"

namespace grader::sandbox {

/// The template's end of the socket. In each child, this number is reused for the job's requests.
inline constexpr int orders_descriptor = 3;

/// How a child is to confine itself.
struct Confinement {
  bool has_ruleset = false;
  CompiledFilter filter;  ///< Empty if there is to be none.
};

/// Positions among a ForkOrder's descriptors. The child's descriptors 0 to 4 come first.
inline constexpr std::size_t scratch_position = 5;
inline constexpr std::size_t ruleset_position = 6;
using ForkOrder = SocketMessage<Confinement, ruleset_position + 1>;

struct ChildEvent {
  enum class Kind { birth, death, failure };
  Kind kind = Kind::failure;
  pid_t child = 0;
  int code = 0;  ///< The wait status of a death, or the errno of a failure.
  rusage usage{};
};

}  // namespace grader::sandbox
