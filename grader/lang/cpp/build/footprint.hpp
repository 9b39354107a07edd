#pragma once

#include <vector>

#include "grader/lang/cpp/build/symbols.hpp"

namespace grader {

/// Whether an object file uses only what is known to change nothing but its process's memory and
/// standard output: no files, threads, signals, timers or limits. Executing such a program again
/// in the same process is then as good as starting a new one.
bool stays_in_memory(const std::vector<Symbol>& object);

}  // namespace grader
