#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace grader {

/// The CPUs that this process may use.
std::size_t usable_cpus();

/// Calls `work` for each number below `count`, on up to `jobs` threads, each of which takes the
/// next number when it is free. An exception stops the handing out, and is thrown from here.
void parallel_for(std::size_t count, std::size_t jobs,
                  const std::function<void(std::size_t)>& work);

using Chores = std::vector<std::function<void()>>;

/// The same, for pieces of work that are not alike.
inline void run_all(const Chores& chores, std::size_t jobs) {
  parallel_for(chores.size(), jobs, [&](std::size_t index) { chores[index](); });
}

}  // namespace grader
