#pragma once

#include <vector>

#include "grader/lang/cpp/build/symbols.hpp"

namespace grader {

/// Whether an object file uses only functions known to affect nothing but its process's memory and
/// standard output: no files, threads, signals, timers or limits. Executing such a program again in
/// the same process is as safe as starting a new process.
bool stays_in_memory(const std::vector<Symbol>& object);

}  // namespace grader
