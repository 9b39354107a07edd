#pragma once

// The library's check of `[]` does not say what the index and the size were. This one is the same,
// but first tells them to crash_trace.cpp, in the builds that have that. It must precede the
// containers' headers.

#include <debug/assertions.h>

namespace __grader {
[[gnu::weak]] void report_index(std::size_t index, std::size_t size);
}

#undef __glibcxx_requires_subscript
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
#define __glibcxx_requires_subscript(index)            \
  do {                                                 \
    if (!((index) < this->size())) {                   \
      if (::__grader::report_index != nullptr) {       \
        ::__grader::report_index(index, this->size()); \
      }                                                \
      __glibcxx_assert((index) < this->size());        \
    }                                                  \
  } while (false)
