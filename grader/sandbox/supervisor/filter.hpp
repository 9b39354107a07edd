#pragma once

#include <string>

#include "grader/sandbox/protocol.hpp"
#include "grader/sandbox/supervisor/compiled_filters.hpp"
#include "grader/util/descriptor.hpp"

namespace grader::sandbox {

/// Permanently restricts the calling process and its descendants to the system calls that reach
/// nothing outside the job. Other calls fail with ENOSYS, which libraries can fall back from.
/// Throws Fault.
///
/// Returns the gate: a seccomp listener where each new thread or process waits for answer_gate().
/// There is none if the task limit is off, or if the host (such as WSL) holds the only listener.
Descriptor apply_filter(const Settings& settings);

/// The same filter without a gate. A forked process loads it on top of its template's filter, and
/// keeps the template's gate.
const CompiledFilter& ungated_filter(const Settings& settings);

/// Lets the new task that is waiting at the gate start, or makes it fail with EAGAIN. Calls to
/// fchmod also wait at the gate, and are handled by make_usable().
void answer_gate(const Descriptor& gate, bool admit, const std::string& scratch);

}  // namespace grader::sandbox
