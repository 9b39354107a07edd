// The harness may be built by a newer GCC than the one that builds students' code. These are what
// it would then ask of a C++ library that lacks them. They are made local to the harness.

#include <exception>
#include <string>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __cxa_call_terminate(void* /*exception*/) noexcept {
  std::terminate();
}

#if _GLIBCXX_RELEASE >= 13
template void std::string::_M_replace_cold(char*, size_type, const char*, size_type, size_type);
#endif
