#pragma once

// What a supervisor and its template say to each other. The supervisor sends an Order. The
// template's new child answers with News of its birth, and the template with that of its death.

#include <linux/filter.h>
#include <sys/resource.h>
#include <sys/types.h>

#include <array>
#include <cstdint>

#include "grader/sandbox/parcel.hpp"

namespace grader::sandbox {

/// The template's end of the socket, where each of its children will find its requests.
inline constexpr int orders_descriptor = 3;

/// Stands in a filter for the id of a process that does not exist yet. No real id is so high.
inline constexpr pid_t unborn = 0x7F0F'F00D;

/// How a child is to confine itself.
struct Confinement {
  bool has_ruleset = false;
  std::uint16_t filter_length = 0;
  std::array<sock_filter, 500> filter{};
};

/// The child's descriptors 0 to 4 come first, and then these.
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
