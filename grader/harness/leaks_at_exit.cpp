// Makes a whole program fail if it has leaked when it ends. Link it with leaks.o and --wrap=exit.

#include <cstdio>
#include <cstdlib>

#include "leaks.hpp"

namespace {

/// Set by exit(), whose callers never get to free what they own. Null if `main` returned.
const void* live_stack = nullptr;

// This runs after the destructors of the program's globals.
[[gnu::destructor(101)]] void fail_if_leaked() {
  if (__grader::report_leak(live_stack)) {
    std::fflush(nullptr);
    std::_Exit(1);
  }
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __real_exit(int code);

extern "C" void __wrap_exit(int code) {
  __builtin_unwind_init();  // Saves the callers' registers on the stack, above `top`.
  const void* top = nullptr;
  live_stack = &top;
  __real_exit(code);
  live_stack = nullptr;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
