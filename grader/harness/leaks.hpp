#pragma once

// Only a program that is linked with leaks.o has these functions. In any other they are null.

namespace __grader {

/// Looks for a block of memory that has leaked. If there is one, prints on standard error where it
/// was allocated, and returns true. It finds none while another thread is running.
///
/// Pass an address on the stack if the functions that called this one may still own memory, as in
/// a call to exit(). Otherwise pass null, so that no stale pointer on the stack can hide a leak.
[[gnu::weak]] bool report_leak(const void* live_stack);

/// Keeps the blocks that have leaked so far from ever being reported. The stack is not searched.
[[gnu::weak]] void excuse_leaks();

/// Notes a pointer that the student's code gave to its caller. If nothing else leads to its block
/// at the next search, the caller owns the block, and it is never reported.
[[gnu::weak]] void hand_over(const void* pointer);

}  // namespace __grader
