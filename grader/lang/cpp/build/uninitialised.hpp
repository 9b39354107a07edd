#pragma once

#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"

namespace grader {

/// Where C or C++ code seems to leave memory uninitialised. This only decides whether to run it
/// again with other values in that memory. That run shows whether an answer depends on them.
struct Uninitialised {
  static Uninitialised in(std::vector<SourceFile> files);

  /// Whether some local variable is not clearly given a value before its first use.
  bool on_stack = false;

  /// Whether there is a member with no default value, a `new` or a `malloc`.
  bool on_heap = false;

  /// The first few such variables, written as `count (main.cpp:7)`.
  std::vector<std::string> names;

  /// The files, edited so that such local variables start as large positive numbers, or as true.
  /// The compiler can fill them only with a negative number or with zero. Line numbers are kept.
  std::vector<SourceFile> refilled;
};

}  // namespace grader
