// A forked job is confined and limited as a fresh one is, and has nothing of the jobs before it.

#include "grader/sandbox/fork_server.hpp"

#include <csignal>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "grader/sandbox/fixture.hpp"
#include "grader/sandbox/proc.hpp"
#include "grader/util/errors.hpp"

namespace grader::sandbox {
namespace {

class Forked : public SandboxTest {
 public:
  void SetUp() override {
    SandboxTest::SetUp();
    command.fork_server = &server;
  }

  /// `warm_up` is what the probe does before its fork point.
  Process start(std::vector<std::string> warm_up = {}) {
    warm_up.insert(warm_up.end(), {"fork_point", "", "serve", ""});
    return start_probe(warm_up);
  }

  Process start_fresh() {
    command.fork_server = nullptr;
    Process process = start();
    command.fork_server = &server;
    return process;
  }

  static std::string printed(Process& process, const std::string& act) {
    ask(process, act);
    return process.take_out();
  }

  static bool is_forked(Process& process) {
    return fs::read_symlink("/proc/" + printed(process, "parent") + "/exe").filename() !=
           "supervisor";
  }

  Ending ending_of(const std::string& act) {
    Process process = start();
    EXPECT_TRUE(is_forked(process));
    process.send(act);
    process.send("sleep 15000");
    while (process.receive()) {
    }
    return process.ending();
  }

  ForkServer server{folder.path()};
};

TEST_F(Forked, ItStartsAsAFreshOneDoes) {
  Process forked = start();
  Process fresh = start_fresh();
  ASSERT_TRUE(is_forked(forked));
  ASSERT_FALSE(is_forked(fresh));
  for (const char* act : {"descriptors", "capabilities", "stack_limit", "core_limit", "ordinary"}) {
    EXPECT_EQ(printed(forked, act), printed(fresh, act)) << act;
  }
  EXPECT_THAT(printed(forked, "environment"), testing::Not(testing::HasSubstr("FORK")));
  EXPECT_EQ(ask(forked, "kill " + printed(forked, "pid")), "0");
}

TEST_F(Forked, ItIsRefusedWhatAFreshOneIs) {
  const std::string victim = folder / "outside/file";
  write_file(victim, "whole");
  for (int version = 1; version <= landlock_version(); ++version) {
    options.guards.landlock_version = version;
    Process forked = start();
    Process fresh = start_fresh();
    ASSERT_TRUE(is_forked(forked));
    const std::string original = printed(forked, "parent");
    for (const auto& [target, acts] : std::vector<std::pair<std::string, std::vector<std::string>>>{
             {victim, {"read", "write", "unlink", "take", "truncate", "open_truncating"}},
             {original, {"kill", "tgkill", "sigqueue", "trace", "renice", "prlimit"}},
             {"/proc/" + original + "/environ", {"read"}},
             {"..", {"read"}},
             {"../left", {"create", "mkdir"}},
             {"", {"fork", "leave_group", "memfd", "shared_memory", "datagram_pair"}}}) {
      for (const std::string& act : acts) {
        const std::string order = std::string(act).append(" ").append(target);
        const auto answer = ask(forked, order);
        EXPECT_NE(answer, "0") << act << ' ' << target;
        EXPECT_EQ(answer, ask(fresh, order)) << act << ' ' << target;
      }
    }
  }
}

TEST_F(Forked, JobsShareATemplateInTurnButNoFiles) {
  std::optional<Process> first = start();
  const fs::path firsts_scratch = command.scratch;
  const std::string original = printed(*first, "parent");
  EXPECT_EQ(ask(*first, "create note"), "0");
  Process meanwhile = start();
  EXPECT_NE(printed(meanwhile, "parent"), original);
  first.reset();
  EXPECT_TRUE(fs::exists(firsts_scratch / "note"));

  Process second = start();
  EXPECT_EQ(printed(second, "parent"), original);
  EXPECT_EQ(ask(second, "read note"), std::to_string(ENOENT));
}

TEST_F(Forked, EachJobHasItsOwnLimits) {
  limits = {100ms, 300ms, megabytes(64), {1000}, megabytes(1)};
  EXPECT_EQ(ending_of("spin 15000").reason, Reason::cpu);
  EXPECT_EQ(ending_of("print").reason, Reason::wall);
  EXPECT_EQ(ending_of("flood_out 500").reason, Reason::output);
  EXPECT_EQ(ending_of("files 8").reason, Reason::disk);
  EXPECT_EQ(ending_of("deleted_files 8").reason, Reason::disk);
  EXPECT_EQ(ending_of("abort"), (Ending{Reason::signalled, SIGABRT}));
  EXPECT_EQ(ending_of("exit 7"), (Ending{Reason::exited, 7}));

  limits.cpu = limits.wall = 20s;
  for (const bool is_reserved : {true, false}) {
    command.limit_address_space = is_reserved;
    EXPECT_EQ(ending_of("eat 80").reason, Reason::memory);
    EXPECT_EQ(ending_of("abort").reason, Reason::signalled);
  }
}

TEST_F(Forked, ThreadsAreLimited) {
  limits.memory = megabytes(4096);
  Process process = start();
  EXPECT_EQ(ask(process, "threads 20"), "0");
  process.send("threads " + std::to_string(2 * max_tasks + 10));
  process.send("sleep 15000");
  // A machine that allows no gate kills the job instead.
  if (process.receive() != std::to_string(EAGAIN)) {
    process.receive();
    EXPECT_EQ(process.ending().reason, Reason::memory);
  }
}

TEST_F(Forked, WarmingUpIsNotTheJobsTime) {
  Process process = start({"spin", "200"});
  ASSERT_TRUE(is_forked(process));
  EXPECT_LT(process.turn_usage().cpu, 200ms);
}

TEST_F(Forked, WhatAForkWouldShareOrLackIsStartedAfresh) {
  for (const auto& [act, argument] : std::vector<std::pair<std::string, std::string>>{
           {"threads", "1"}, {"deleted_files", "1"}, {"mkdir", "made"}}) {
    Process process = start({act, argument});
    EXPECT_FALSE(is_forked(process)) << act;
  }
  Process without_fork_point = start_probe({"reply", "hello", "serve", ""});
  EXPECT_EQ(without_fork_point.receive(), "hello");
  EXPECT_FALSE(is_forked(without_fork_point));
}

TEST_F(Forked, ADeadTemplateOrSupervisorIsAFaultAndIsReplaced) {
  for (const bool kills_supervisor : {false, true}) {
    for (const bool has_job : {false, true}) {
      std::optional<Process> process = start();
      std::string doomed = printed(*process, "parent");
      if (kills_supervisor) {
        const std::string status = read_proc("/proc/" + doomed + "/status");
        doomed = status.substr(status.find("PPid:") + 5);
      }
      if (!has_job) {
        process.reset();
      }
      ::kill(std::stoi(doomed), SIGKILL);
      if (has_job) {
        process->send("sleep 15000");
        EXPECT_THROW(process->receive(), Fault);
        process.reset();
      }
      std::this_thread::sleep_for(100ms);  // It takes a moment to die.
      Process next = start();
      EXPECT_TRUE(is_forked(next));
    }
  }
}

TEST_F(Forked, NothingOutlivesTheServer) {
  std::vector<pid_t> processes;
  {
    ForkServer brief(folder.path());
    command.fork_server = &brief;
    Process process = start();
    processes = {std::stoi(printed(process, "pid")), std::stoi(printed(process, "parent"))};
  }
  for (const pid_t each : processes) {
    EXPECT_NE(::kill(each, 0), 0);
  }
}

}  // namespace
}  // namespace grader::sandbox
