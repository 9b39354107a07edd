#pragma once

#include <functional>

#include "grader/lang/cpp/build/uninitialised.hpp"
#include "grader/outcome/outcome.hpp"

namespace grader {

/// With this in its environment, malloc fills what it gives with 0x7f and what it takes back with
/// 0x80, but for its cache.
inline constexpr const char* heap_fill =
    "GLIBC_TUNABLES=glibc.malloc.perturb=128:glibc.malloc.tcache_count=0";

/// Runs a part again, with other values in the memory that its files leave unset. A check whose
/// answer then changes fails, also if it was right by luck, and says why.
void fail_uninitialised(PartOutcomes& outcomes, const std::vector<SourceFile>& files,
                        const std::function<PartOutcomes(const Uninitialised&)>& run_refilled,
                        const std::function<PartOutcomes()>& run_unchanged);

}  // namespace grader
