#pragma once

// The messages between a supervisor and its template. The supervisor sends an Order to fork. The
// new child sends News when it has started, and the template sends News when the child has ended.

#include <linux/filter.h>
#include <sys/resource.h>
#include <sys/types.h>

#include <array>
#include <cstdint>

#include "grader/sandbox/parcel.hpp"

namespace grader::sandbox {

/// The template's end of the socket. In each child, this number is reused for the job's requests.
inline constexpr int orders_descriptor = 3;

/// A placeholder in a filter for the id of a child not yet forked. No real process id is so high.
inline constexpr pid_t unborn = 0x7F0F'F00D;

/// How a child is to confine itself.
struct Confinement {
  bool has_ruleset = false;
  std::uint16_t filter_length = 0;
  std::array<sock_filter, 500> filter{};
};

/// Positions among an Order's descriptors. The child's descriptors 0 to 4 come first.
inline constexpr std::size_t scratch_position = 5;
inline constexpr std::size_t ruleset_position = 6;
using Order = SocketMessage<Confinement, ruleset_position + 1>;

struct News {
  enum class Kind { birth, death, failure };
  Kind kind = Kind::failure;
  pid_t child = 0;
  int code = 0;  ///< The wait status of a death, or the errno of a failure.
  rusage usage{};
};

}  // namespace grader::sandbox
