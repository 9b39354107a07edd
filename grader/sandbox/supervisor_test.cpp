// Nothing outlives its job, and no job outlives the grader.

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>
#include <thread>

#include "grader/sandbox/fixture.hpp"
#include "grader/util/descriptor.hpp"
#include "grader/util/errors.hpp"

namespace grader::sandbox {
namespace {

bool exists(pid_t process) {
  return ::kill(process, 0) == 0;
}

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 2000; ++tries) {
    if (condition()) {
      return true;
    }
    std::this_thread::sleep_for(5ms);
  }
  return false;
}

/// A copy of this process that plays the grader, in a process group of its own as under a shell.
class Grader {
 public:
  explicit Grader(const std::function<bool()>& work) : pid_(::fork()) {
    if (pid_ < 0) {
      throw std::system_error(errno, std::generic_category(), "fork");
    }
    ::setpgid(pid_, 0);
    if (pid_ == 0) {
      std::signal(SIGINT, SIG_DFL);
      ::_exit([&]() noexcept { return work(); }() ? 0 : 1);
    }
  }
  Grader(const Grader&) = delete;
  Grader& operator=(const Grader&) = delete;
  ~Grader() {
    if (!status_) {
      signal(SIGKILL);
      succeeded();
    }
  }

  void signal(int number) const { ::kill(-pid_, number); }
  bool succeeded() { return ::waitpid(pid_, &status_.emplace(), 0) == pid_ && status_ == 0; }

 private:
  pid_t pid_;
  std::optional<int> status_;
};

class Lifetime : public SandboxTest {
 public:
  /// Kills a grader while its cc1plus waits for a header, which is a pipe that we hold. Returns
  /// whether cc1plus let go of the pipe within `patience`.
  bool compiler_dies_with_grader(int signal, std::chrono::milliseconds patience) {
    const TempDir sources(folder.path());
    const fs::path header = sources / "header";
    ::mkfifo(header.c_str(), 0600);
    write_file(sources / "main.cpp", "#include \"header\"");
    use_compiler();
    command.readable.push_back(sources.path());
    fresh_command({"-fsyntax-only", sources / "main.cpp"});

    Grader grader([&] { return Sandbox(options).run(command, limits).ending.succeeded(); });
    Descriptor writer;
    EXPECT_TRUE(eventually([&] {
      writer = Descriptor(::open(header.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC));
      return static_cast<bool>(writer);
    }));
    grader.signal(signal);
    EXPECT_FALSE(grader.succeeded());
    pollfd reader_gone{.fd = writer.get()};
    return ::poll(&reader_gone, 1, static_cast<int>(patience.count())) == 1;
  }
};

TEST_F(Lifetime, AChildThatHoldsTheOutputDiesWithTheProgram) {
  command.may_fork = true;
  const Finished finished = probe({"children", "1"});
  ASSERT_EQ(finished.ending, success);
  EXPECT_FALSE(exists(std::stoi(finished.out)));

  options.guards.reaping = false;
  const pid_t survivor = std::stoi(probe({"children", "1"}).out);
  ASSERT_TRUE(exists(survivor));
  ::kill(survivor, SIGKILL);
}

TEST_F(Lifetime, DestroyingAProcessKillsIt) {
  std::optional<Process> process = start_probe();
  ask(*process, "pid");
  const pid_t program = std::stoi(process->take_out());
  process->send("sleep 15000");
  EXPECT_TRUE(exists(program));
  process.reset();
  EXPECT_FALSE(exists(program));
}

TEST_F(Lifetime, TheGradersDeathLeavesNoCompilerAndNoScratchFolder) {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    EXPECT_TRUE(compiler_dies_with_grader(signal, 10s)) << signal;
    EXPECT_TRUE(eventually([&] { return !fs::exists(command.scratch); })) << signal;
  }
  options.guards.reaping = false;
  EXPECT_FALSE(compiler_dies_with_grader(SIGKILL, 200ms));
}

TEST_F(Lifetime, AJanitorActsOnlyIfTheGraderDies) {
  const fs::path work = folder / "work";
  fs::create_directory(work);
  { const TempDirCleaner dismissed(work); }
  EXPECT_TRUE(fs::exists(work));

  const Grader grader([&] {
    const TempDirCleaner cleaner(work);
    return std::raise(SIGKILL) == 0;
  });
  EXPECT_TRUE(eventually([&] { return !fs::exists(work); }));
}

TEST_F(Lifetime, StoppingTheGraderChangesNoVerdict) {
  limits.wall = 200ms;
  // The probe fills its pipe, and then sleeps on it for as long as the grader is stopped.
  fresh_command({"create", "started", "spin", "100", "flood_out", "500"});
  Grader grader([&] { return Sandbox(options).run(command, limits).ending.succeeded(); });
  ASSERT_TRUE(eventually([&] { return fs::exists(command.scratch / "started"); }));
  grader.signal(SIGSTOP);
  std::this_thread::sleep_for(600ms);
  grader.signal(SIGCONT);
  EXPECT_TRUE(grader.succeeded());
}

TEST_F(Lifetime, ASupervisorsDeathIsAFault) {
  for (const int signal : {SIGTERM, SIGKILL}) {
    Process process = start_probe();
    ask(process, "parent");
    const pid_t supervisor = std::stoi(process.take_out());
    process.send("sleep 15000");
    ::kill(supervisor, signal);
    EXPECT_THROW(process.receive(), Fault);
  }
}

}  // namespace
}  // namespace grader::sandbox
