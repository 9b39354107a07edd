#pragma once

#include "standard.hpp"

// Instantiating these templates is nearly half of a typical build, so it is done once. Compiled by
// itself, this file defines them. The precompiled header only declares them, by defining
// GRADER_INSTANCE as `extern template`.

#ifndef GRADER_INSTANCE
#define GRADER_INSTANCE template
#endif

// NOLINTBEGIN(bugprone-macro-parentheses)
#define GRADER_VECTOR_OF(T)                                                                  \
  GRADER_INSTANCE class std::vector<T>;                                                      \
  GRADER_INSTANCE struct std::_Vector_base<T, std::allocator<T>>;                            \
  GRADER_INSTANCE class __gnu_cxx::__normal_iterator<T*, std::vector<T>>;                    \
  GRADER_INSTANCE class __gnu_cxx::__normal_iterator<const T*, std::vector<T>>;              \
  GRADER_INSTANCE std::vector<T>& __grader::argument(const __grader::Node*, __grader::Size); \
  GRADER_INSTANCE std::vector<T>& __grader::hold(std::vector<T>*);                           \
  GRADER_INSTANCE void __grader::write(const std::vector<T>&)
// NOLINTEND(bugprone-macro-parentheses)

GRADER_INSTANCE class std::allocator<char>;
GRADER_INSTANCE class std::basic_string<char>;
GRADER_VECTOR_OF(int);
GRADER_VECTOR_OF(std::string);

#undef GRADER_VECTOR_OF
#undef GRADER_INSTANCE
