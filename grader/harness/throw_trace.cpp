// Linked only into the build that explains a crash. By the time that an exception is caught its
// stack is gone, so this keeps the stack of the latest throw.

#include <dlfcn.h>
#include <execinfo.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

thread_local std::array<void*, 64> frames;
thread_local int frame_count = 0;

}  // namespace

namespace __grader {

/// In the sanitizers' format, which gives an address within each call.
void report_throw() {
  std::fputs("\nERROR: uncaught exception\n", stderr);
  for (int i = 0; i < frame_count; ++i) {
    const auto address = reinterpret_cast<std::uintptr_t>(frames[static_cast<std::size_t>(i)]);
    std::fprintf(stderr, "    #%d 0x%jx\n", i, std::uintmax_t{address - 1});
  }
}

}  // namespace __grader

/// Takes the place of the library's function, also for the library's own throws.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" void __cxa_throw(void* exception, void* type, void (*destroy)(void*)) {
  static const auto real =
      reinterpret_cast<void (*)(void*, void*, void (*)(void*))>(::dlsym(RTLD_NEXT, "__cxa_throw"));
  frame_count = ::backtrace(frames.data(), static_cast<int>(frames.size()));
  real(exception, type, destroy);
  std::abort();
}
