#pragma once

#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"

namespace grader {

/// Where some C or C++ leaves memory without a value. This only says whether a second run, with
/// other values there, is worth its time. Whether an answer depends on them is for that run to
/// show.
struct Uninitialised {
  static Uninitialised in(std::vector<SourceFile> files);

  /// A local variable that the text does not plainly give a value before its first use.
  bool on_stack = false;

  /// A member with no default, a `new` or a `malloc`.
  bool on_heap = false;

  /// The first few, as `count (main.cpp:7)`.
  std::vector<std::string> names;

  /// The files, with the numbers in each such variable starting large and positive, and a `bool` as
  /// true. The compiler can fill them only with a negative number, or with zero. No line moves.
  std::vector<SourceFile> refilled;
};

}  // namespace grader
