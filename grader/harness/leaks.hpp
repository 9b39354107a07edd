#pragma once

namespace __grader {

/// Looks for a block of memory that has leaked. If there is one, prints on standard error where the
/// oldest was allocated, and returns true. Only a program that is linked with leaks.o has this.
///
/// Pass an address on the stack if the functions that called this one may still own memory, as in
/// a call to exit(). Otherwise pass null, so that no stale pointer on the stack can hide a leak.
[[gnu::weak]] bool report_leak(const void* live_stack);

}  // namespace __grader
