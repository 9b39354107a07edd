// The harness may be built by a newer GCC than students' code is. This file defines the symbols
// that the harness then needs and the older C++ library lacks. They are made local to the harness.

#include <exception>
#include <string>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __cxa_call_terminate(void* /*exception*/) noexcept {
  std::terminate();
}

#if _GLIBCXX_RELEASE >= 13
template void std::string::_M_replace_cold(char*, size_type, const char*, size_type, size_type);
#endif
