#include "grader/util/cpu_quota.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

/// Returns one control group's quota. "No quota" is "max" in cgroup v2, and -1 in cgroup v1.
std::optional<std::size_t> quota_in(const fs::path& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (std::ifstream both(group / "cpu.max"); both) {
    both >> quota >> period;
  } else {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) {
    return std::nullopt;
  }
  return static_cast<std::size_t>((quota - 1) / period + 1);
}

/// Lists this process's control groups and their ancestors, since any may hold the quota. In a
/// container only the top one may exist, as /proc can give the group's path on the host.
std::vector<fs::path> cpu_groups(const fs::path& root) {
  std::vector<fs::path> groups;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const auto fields = split(line, ':');  // A number, the controllers, and the path.
    if (fields.size() < 3 ||
        (!fields[1].empty() && std::ranges::count(split(fields[1], ','), "cpu") == 0)) {
      continue;
    }
    groups.push_back(root / "sys/fs/cgroup" / (fields[1].empty() ? "" : "cpu"));
    const fs::path path = line.substr(fields[0].size() + fields[1].size() + 2);
    for (const fs::path& name : path.relative_path()) {
      groups.push_back(groups.back() / name);
    }
  }
  return groups;
}

}  // namespace

std::optional<std::size_t> cpu_quota(const fs::path& root) {
  std::optional<std::size_t> least;
  for (const fs::path& group : cpu_groups(root)) {
    if (const auto quota = quota_in(group)) {
      least = std::min(*quota, least.value_or(*quota));
    }
  }
  return least;
}

}  // namespace grader
