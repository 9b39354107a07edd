#pragma once

#include <functional>

#include "grader/lang/cpp/build/uninitialised.hpp"
#include "grader/outcome/outcome.hpp"

namespace grader {

/// With this in the environment, malloc fills new memory with 0x7f and freed memory with 0x80. Its
/// per-thread cache would bypass the filling, so that is turned off.
inline constexpr const char* heap_fill =
    "GLIBC_TUNABLES=glibc.malloc.perturb=128:glibc.malloc.tcache_count=0";

/// Runs a part again, with other values in the memory that its files leave uninitialised. A check
/// whose answer changes fails, even if it first passed by luck, and gets a hint that says why.
void fail_uninitialised(PartOutcomes& outcomes, const std::vector<SourceFile>& files,
                        const std::function<PartOutcomes(const Uninitialised&)>& run_refilled,
                        const std::function<PartOutcomes()>& run_unchanged);

}  // namespace grader
