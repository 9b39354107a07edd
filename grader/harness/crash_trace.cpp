// Linked only into the builds that explain a crash. Prints the stack when the standard library
// stops a program for an exception or a failed assertion. This needs no sanitizer.

#include <dlfcn.h>
#include <execinfo.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

class Backtrace {
 public:
  void capture() { depth_ = ::backtrace(frames_.data(), static_cast<int>(frames_.size())); }

  /// Prints in the sanitizers' format, which gives an address inside each call instruction.
  void print() const {
    for (int i = 0; i < depth_; ++i) {
      const auto address = reinterpret_cast<std::uintptr_t>(frames_[static_cast<std::size_t>(i)]);
      std::fprintf(stderr, "    #%d 0x%jx\n", i, std::uintmax_t{address - 1});
    }
  }

 private:
  std::array<void*, 64> frames_{};
  int depth_ = 0;
};

/// Saved at each throw, since the stack is already unwound when the exception is caught.
thread_local Backtrace latest_throw;

[[noreturn]] void stop_here() {
  Backtrace here;
  here.capture();
  here.print();
  ::_exit(1);
}

}  // namespace

namespace __grader {

void report_throw() {
  std::fputs("\nERROR: uncaught exception\n", stderr);
  latest_throw.print();
}

void report_index(std::size_t index, std::size_t size) {
  std::fprintf(stderr, "\nERROR: failed assertion: the index is %zu and the size %zu.\n", index,
               size);
  stop_here();
}

}  // namespace __grader

// These take the place of the library's functions, also for the library's own calls.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl58-cpp)

extern "C" void __cxa_throw(void* exception, void* type, void (*destroy)(void*)) {
  static const auto real =
      reinterpret_cast<void (*)(void*, void*, void (*)(void*))>(::dlsym(RTLD_NEXT, "__cxa_throw"));
  latest_throw.capture();
  real(exception, type, destroy);
  std::abort();
}

namespace std {

[[noreturn]] void __glibcxx_assert_fail(const char* file, int line, const char* /*function*/,
                                        const char* condition) noexcept {
  std::fprintf(stderr, "\nERROR: failed assertion: %s:%d: Assertion '%s' failed.\n", file, line,
               condition);
  stop_here();
}

}  // namespace std

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl58-cpp)
