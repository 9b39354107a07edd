#include "grader/util/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

#include "grader/util/cpu_quota.hpp"

namespace grader {

std::size_t usable_cpus() {
  cpu_set_t allowed;
  const std::size_t cpus = ::sched_getaffinity(0, sizeof allowed, &allowed) == 0
                               ? static_cast<std::size_t>(CPU_COUNT(&allowed))
                               : std::max(1U, std::thread::hardware_concurrency());
  return std::min(cpus, cpu_quota().value_or(cpus));
}

void parallel_for(std::size_t count, std::size_t jobs,
                  const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        work(index);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers;
  while (workers.size() < std::min(jobs, count)) {
    workers.push_back(std::async(std::launch::async, take_turns));
  }
  for (auto& worker : workers) {
    worker.get();
  }
}

}  // namespace grader
