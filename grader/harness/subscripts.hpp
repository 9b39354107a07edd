#pragma once

// Replaces the library's bounds check for `[]`, which does not report the index or the size. This
// version first passes both to crash_trace.cpp, in the builds that link that file. Include this
// header before the containers' headers.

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
