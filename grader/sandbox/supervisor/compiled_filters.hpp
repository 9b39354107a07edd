#pragma once

// Compiling a seccomp filter would be a supervisor's slowest step. So filter_compiler.cpp compiles
// every variant while the grader is built, and a supervisor only picks one and loads it.

#include <linux/filter.h>
#include <sys/types.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <span>

namespace grader::sandbox {

/// Stands in a compiled filter for the id of the process that loads it. No real id is so high.
inline constexpr pid_t own_pid = 0x7F0F'F00D;

struct CompiledFilter {
  std::uint16_t length = 0;
  std::array<sock_filter, 500> steps{};

  /// Replaces `own_pid` with the caller's id, and returns a view of the filter for the kernel.
  sock_fprog bind_to_caller() {
    for (sock_filter& step : std::span(steps).first(length)) {
      if (step.k == own_pid) {
        step.k = static_cast<std::uint32_t>(::getpid());
      }
    }
    return {length, steps.data()};
  }
};

/// The ways in which filters differ. A variant is a bitwise or of these.
namespace filter_option {
inline constexpr unsigned may_truncate = 1U << 0;
inline constexpr unsigned may_signal_others = 1U << 1;
inline constexpr unsigned may_fork = 1U << 2;
inline constexpr unsigned is_template = 1U << 3;
inline constexpr unsigned is_gated = 1U << 4;
}  // namespace filter_option

inline constexpr unsigned filter_variants = 1U << 5;

/// Indexed by variant.
extern const std::array<CompiledFilter, filter_variants> compiled_filters;

}  // namespace grader::sandbox
