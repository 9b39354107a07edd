#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace grader {

/// The number of CPUs that this process may use, given its affinity and its CPU quota.
std::size_t usable_cpus();

/// Calls `work` for each number below `count`, on up to `jobs` threads. If a call throws, no new
/// calls start, and the exception is rethrown here.
void parallel_for(std::size_t count, std::size_t jobs,
                  const std::function<void(std::size_t)>& work);

using Tasks = std::vector<std::function<void()>>;

/// Like parallel_for(), for a list of different functions.
inline void run_all(const Tasks& tasks, std::size_t jobs) {
  parallel_for(tasks.size(), jobs, [&](std::size_t index) { tasks[index](); });
}

}  // namespace grader
