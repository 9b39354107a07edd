// A limit is switched off by being generous, as the fixture's are.

#include "grader/sandbox/fixture.hpp"

namespace grader::sandbox {
namespace {

class Limit : public SandboxTest {
 public:
  /// Returns how the run under the tight limit finished.
  template <class Value>
  Finished expect_stopped(Value Limits::*limit, std::type_identity_t<Value> tight, Reason reason,
                          const std::vector<std::string>& acts) {
    EXPECT_EQ(probe(acts).ending, success) << acts.front();
    const Value generous = std::exchange(limits.*limit, tight);
    Finished finished = probe(acts);
    limits.*limit = generous;
    EXPECT_EQ(finished.ending, Ending{reason}) << acts.front();
    return finished;
  }
};

TEST_F(Limit, Cpu) {
  EXPECT_GE(expect_stopped(&Limits::cpu, 50ms, Reason::cpu, {"spin", "100"}).usage.cpu, 50ms);
  limits.cpu = 50ms;
  EXPECT_LT(probe({"spin", "15000"}).usage.cpu, 15s);
}

TEST_F(Limit, CpuCountsTheWholeJob) {
  command.may_fork = true;
  expect_stopped(&Limits::cpu, 150ms, Reason::cpu, {"in_child_first", "", "spin", "100"});
  limits.cpu = 50ms;
  EXPECT_LT(probe({"in_child_first", "", "spin", "15000"}).usage.cpu, 15s);
}

TEST_F(Limit, Wall) {
  EXPECT_EQ(probe({"sleep", "100"}).ending, success);
  limits.wall = 50ms;
  EXPECT_EQ(probe({"sleep", "15000"}).ending.reason, Reason::wall);
  EXPECT_EQ(probe({"drip", "5000"}).ending.reason, Reason::wall);
}

TEST_F(Limit, WallDoesNotCountTimeSpentRunnable) {
  limits.wall = 50ms;
  EXPECT_EQ(probe({"spin", "200"}).ending, success);
  command.may_fork = true;
  EXPECT_EQ(probe({"in_child_first", "", "spin", "150"}).ending, success);
}

TEST_F(Limit, AddressSpace) {
  expect_stopped(&Limits::memory, megabytes(48), Reason::memory, {"eat", "64"});
  expect_stopped(&Limits::memory, megabytes(48), Reason::memory, {"reserve", "64"});
  limits.memory = megabytes(48);
  command.limit_address_space = false;
  EXPECT_EQ(probe({"reserve", "64"}).ending, success);
}

TEST_F(Limit, ResidentMemory) {
  command.limit_address_space = false;
  const Finished quick =
      expect_stopped(&Limits::memory, megabytes(32), Reason::memory, {"eat", "48"});
  EXPECT_GT(quick.usage.peak_memory.count, megabytes(32).count);
  limits.memory = megabytes(32);
  limits.wall = 5s;
  EXPECT_EQ(probe({"eat_without_first_thread", "48"}).ending.reason, Reason::memory);
}

TEST_F(Limit, MemoryCountsTheWholeJob) {
  command.may_fork = true;
  limits.memory = megabytes(48);
  EXPECT_EQ(probe({"eat", "20"}).ending, success);
  EXPECT_EQ(probe({"fork", "", "fork", "", "eat", "20", "sleep", "15000"}).ending.reason,
            Reason::memory);
}

TEST_F(Limit, OnlyADeathNearTheLimitIsPutDownToMemory) {
  command.limit_address_space = false;
  limits.memory = megabytes(128);
  EXPECT_EQ(probe({"eat", "116", "abort"}).ending.reason, Reason::memory);
  EXPECT_EQ(probe({"eat", "116"}).ending, success);
  EXPECT_EQ(probe({"eat", "8", "abort"}).ending.reason, Reason::signalled);
  EXPECT_EQ(probe({"warn", "error: catch (std::bad_alloc e)", "exit", "1"}).ending.reason,
            Reason::exited);
}

TEST_F(Limit, OutputKeepsItsFirstBytes) {
  const Finished out =
      expect_stopped(&Limits::output, {1000}, Reason::output, {"print", "a", "flood_out", "500"});
  EXPECT_EQ(out.out, "a" + std::string(999, 'x'));
  const Finished err =
      expect_stopped(&Limits::output, {1000}, Reason::output, {"flood_err", "500"});
  EXPECT_EQ(err.err, std::string(1000, 'x'));
}

TEST_F(Limit, OutputIsOneSumAndMayBeUsedUpExactly) {
  limits.output = {2048};
  EXPECT_EQ(probe({"flood_out", "1", "flood_err", "1"}).ending, success);
  EXPECT_EQ(probe({"flood_out", "1", "flood_err", "1", "print", "!"}).ending.reason,
            Reason::output);
}

TEST_F(Limit, Disk) {
  expect_stopped(&Limits::disk, megabytes(1), Reason::disk, {"big_file", "2048"});
  EXPECT_LE(fs::file_size(command.scratch / "0"), megabytes(1).count + 1);
  expect_stopped(&Limits::disk, megabytes(1), Reason::disk, {"files", "8"});
  expect_stopped(&Limits::disk, megabytes(1), Reason::disk, {"empty_files", "300"});
}

TEST_F(Limit, DiskCountsDeletedFiles) {
  EXPECT_EQ(probe({"deleted_files", "8", "sleep", "100"}).ending, success);
  limits.disk = megabytes(1);
  EXPECT_EQ(probe({"deleted_files", "8", "sleep", "15000"}).ending.reason, Reason::disk);
  EXPECT_EQ(probe({"mapped_files", "8", "sleep", "15000"}).ending.reason, Reason::disk);
}

TEST_F(Limit, ATreeTooDeepToMeasureIsTooMuchAndCanBeRemoved) {
  EXPECT_EQ(probe({"descend", "10"}).ending, success);
  EXPECT_EQ(probe({"descend", "400"}).ending.reason, Reason::disk);
  for (fs::recursive_directory_iterator entry(command.scratch), end; entry != end; ++entry) {
    ASSERT_LT(entry.depth(), 20);
  }
}

TEST_F(Limit, ThreadsAndProcesses) {
  command.may_fork = true;
  limits.memory = megabytes(4096);
  // A machine that allows no gate kills the job instead.
  const auto stopped = testing::AnyOf(refused(EAGAIN), Ending{Reason::memory});
  const std::string too_many = std::to_string(2 * max_tasks + 10);
  for (const char* act : {"threads", "children"}) {
    options.guards.task_limit = true;
    EXPECT_EQ(probe({act, "20"}).ending, success) << act;
    EXPECT_THAT(probe({act, too_many, "sleep", "15000"}).ending, stopped) << act;
    options.guards.task_limit = false;
    EXPECT_EQ(probe({act, too_many}).ending, success) << act;
  }
}

}  // namespace
}  // namespace grader::sandbox
