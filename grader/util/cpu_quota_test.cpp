#include "grader/util/cpu_quota.hpp"

#include <gtest/gtest.h>

#include <map>
#include <string>

#include "grader/util/files.hpp"

namespace grader {
namespace {

std::optional<std::size_t> quota_of(const std::string& memberships,
                                    const std::map<std::string, std::string>& files) {
  const TempDir root;
  write_file(root / "proc/self/cgroup", memberships);
  for (const auto& [name, text] : files) {
    write_file(root / "sys/fs/cgroup" / name, text);
  }
  return cpu_quota(root.path());
}

TEST(CpuQuota, APartOfACpuCountsAsOne) {
  EXPECT_EQ(quota_of("0::/\n", {{"cpu.max", "50000 100000\n"}}), 1);
  EXPECT_EQ(quota_of("0::/\n", {{"cpu.max", "200000 100000\n"}}), 2);
  EXPECT_EQ(quota_of("0::/\n", {{"cpu.max", "250000 100000\n"}}), 3);
}

TEST(CpuQuota, TheLeastOfTheGroupsAboveHolds) {
  EXPECT_EQ(quota_of("0::/batch/job:7/task\n", {{"batch/cpu.max", "800000 100000\n"},
                                                {"batch/job:7/cpu.max", "400000 100000\n"},
                                                {"batch/job:7/task/cpu.max", "max 100000\n"},
                                                {"other/cpu.max", "100000 100000\n"}}),
            4);
}

TEST(CpuQuota, AContainerOfVersion1SeesItsGroupAtTheTop) {
  EXPECT_EQ(quota_of("3:cpuset:/\n2:cpu,cpuacct:/docker/f00\n0::/\n",
                     {{"cpu/cpu.cfs_quota_us", "300000\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}),
            3);
}

TEST(CpuQuota, ThereMayBeNone) {
  EXPECT_EQ(quota_of("0::/\n", {{"cpu.max", "max 100000\n"}}), std::nullopt);
  EXPECT_EQ(quota_of("1:cpu:/\n",
                     {{"cpu/cpu.cfs_quota_us", "-1\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}),
            std::nullopt);
  EXPECT_EQ(quota_of("", {}), std::nullopt);
}

}  // namespace
}  // namespace grader
