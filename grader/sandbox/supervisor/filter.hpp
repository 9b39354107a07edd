#pragma once

#include <linux/filter.h>

#include <cstddef>
#include <span>

#include "grader/sandbox/protocol.hpp"
#include "grader/util/descriptor.hpp"

namespace grader::sandbox {

/// Restricts the calling process and its descendants, for good, to the system calls that reach
/// nothing outside the job. Any other fails with ENOSYS, which libraries know how to fall back
/// from. Throws Fault.
///
/// Returns the gate, where every new thread or process waits for answer_gate(). There is none if
/// the task limit is off or if something that encloses us, such as WSL, has the only one allowed.
Descriptor apply_filter(const Settings& settings);

/// The same filter for the process `self` to load, on top of its template's, whose gate it keeps.
/// Returns how much of `program` it fills. Throws Fault.
std::size_t compile_filter(const Settings& settings, pid_t self, std::span<sock_filter> program);

/// Lets the new task that is waiting at the gate go ahead, or makes it fail with EAGAIN. An fchmod
/// waits there too, and comes to make_usable().
void answer_gate(const Descriptor& gate, bool admit, const std::string& scratch);

}  // namespace grader::sandbox
