// What a program finds when it starts, and that real programs can live with it.

#include <fcntl.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#include "grader/sandbox/fixture.hpp"
#include "grader/util/descriptor.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::sandbox {
namespace {

using testing::HasSubstr;

class Start : public SandboxTest {
 public:
  void use_program(const std::string& bytes) {
    command.program = folder / "program";
    write_file(command.program, bytes);
    fs::permissions(command.program, fs::perms::owner_all);
  }
};

TEST_F(Start, AnOrdinaryProgramWorks) {
  const Finished finished = probe({"ordinary", "", "warn", "careful", "write", "/dev/null", "read",
                                   "/dev/zero", "read", "/dev/urandom", "exit", "7"});
  EXPECT_EQ(finished.ending, (Ending{Reason::exited, 7}));
  EXPECT_EQ(finished.out, "fine");
  EXPECT_EQ(finished.err, "careful");
  EXPECT_EQ(probe({"abort"}).ending, (Ending{Reason::signalled, SIGABRT}));
}

TEST_F(Start, TheToolchainWorksUnderTheOldestAndNewestLandlock) {
  const fs::path source = folder / "main.cpp";
  write_file(source, "int main() { return 7; }");
  command.readable.push_back(source);
  for (const int version : {1, landlock_version()}) {
    options.guards.landlock_version = version;
    use_compiler();
    command.program = "/bin/sh";
    const Finished built =
        probe({"-ec", "$0 -c $1; objcopy -G main main.o; $0 main.o", compiler, source});
    ASSERT_EQ(built.ending, success) << built.err;
    command.program = command.scratch / "a.out";
    fs::permissions(command.program, fs::perms::owner_all);  // The linker's chmod did nothing.
    EXPECT_EQ(probe({}).ending, (Ending{Reason::exited, 7}));
  }
}

TEST_F(Start, PythonWorks) {
  command.program = "/usr/bin/python3";
  command.readable.emplace_back("/usr");
  const Finished finished = probe({"-c",
                                   "import random, tempfile, threading\n"
                                   "tempfile.TemporaryFile().write(random.randbytes(9))\n"
                                   "threading.Thread(target=print, args=['hello']).start()"});
  EXPECT_EQ(finished.out, "hello\n") << finished.err;
  EXPECT_EQ(probe({"-c", "bytes(1 << 30)"}).ending.reason, Reason::memory);
}

TEST_F(Start, TheEnvironmentIsFixed) {
  ::setenv("GRADER_TEST_SECRET", "1", 1);
  command.environment = {"PATH=/bin", "EXTRA=a=b"};
  const std::string printed = probe({"environment"}).out;
  const std::string scratch = fs::canonical(command.scratch);
  EXPECT_THAT(lines_of(printed),
              testing::UnorderedElementsAre("LC_ALL=C", "HOME=" + scratch, "TMPDIR=" + scratch,
                                            "MALLOC_ARENA_MAX=1", "PATH=/bin", "EXTRA=a=b"));
  options.guards.clean_start = false;
  EXPECT_THAT(probe({"environment"}).out, HasSubstr("GRADER_TEST_SECRET"));
}

TEST_F(Start, NoDescriptorIsInherited) {
  const Descriptor careless(::fcntl(STDOUT_FILENO, F_DUPFD, 100));
  EXPECT_EQ(probe({"descriptors"}).out, "0 1 2 ");
  Process process = start_probe({"descriptors"});
  process.receive();
  EXPECT_EQ(process.take_out(), "0 1 2 3 4 ");
  options.guards.clean_start = false;
  EXPECT_THAT(probe({"descriptors"}).out, HasSubstr(std::to_string(careless.get())));
}

TEST_F(Start, SignalsHaveTheirDefaults) {
  const auto before = std::signal(SIGUSR1, SIG_IGN);
  EXPECT_EQ(probe({"raise", std::to_string(SIGUSR1)}).ending, (Ending{Reason::signalled, SIGUSR1}));
  options.guards.clean_start = false;
  EXPECT_EQ(probe({"raise", std::to_string(SIGUSR1)}).ending, success);
  std::signal(SIGUSR1, before);
}

TEST_F(Start, TheStackIsFixedAndThereAreNoCoreDumps) {
  EXPECT_EQ(probe({"stack_limit"}).out, std::to_string(32 << 20));
  EXPECT_THAT(probe({"core_limit"}).out, testing::AnyOf("0", "1"));
  options.guards.clean_start = false;
  rlimit ours{};
  ::getrlimit(RLIMIT_CORE, &ours);
  EXPECT_EQ(probe({"core_limit"}).out, std::to_string(ours.rlim_max));
  EXPECT_NE(probe({"stack_limit"}).out, std::to_string(32 << 20));
}

TEST_F(Start, AddressesRepeat) {
  const int before = ::personality(ADDR_NO_RANDOMIZE);
  if (before < 0) {
    GTEST_SKIP() << "address randomisation cannot be turned off here";
  }
  ::personality(static_cast<unsigned>(before));
  EXPECT_EQ(probe({"address"}).out, probe({"address"}).out);
  options.guards.clean_start = false;
  if (before == 0 && read_file("/proc/sys/kernel/randomize_va_space") != "0\n") {
    const std::string first = probe({"address"}).out;
    EXPECT_TRUE(probe({"address"}).out != first || probe({"address"}).out != first);
  }
}

TEST_F(Start, ItLeadsASessionAndSoHasNoTerminal) {
  options.guards.filter = false;
  EXPECT_EQ(probe({"lead_session"}).ending, success);
}

TEST_F(Start, ItHasNoPrivileges) {
  options = {.landlock = false, .guards = {.filter = false}};
  EXPECT_EQ(probe({"capabilities"}).out, "0");
  EXPECT_EQ(probe({"no_new_privs"}).ending.code, 1);
  options.guards.no_privileges = false;
  const auto as_we_are = [&](const char* act) { return run_trusted(command.program, {act}); };
  EXPECT_EQ(probe({"capabilities"}).out, as_we_are("capabilities").out);
  EXPECT_EQ(probe({"no_new_privs"}).ending, as_we_are("no_new_privs").ending);
}

TEST_F(Start, WhatTheKernelWillNotExecuteIsAnEnding) {
  std::string foreign = read_file(command.program);
  foreign[18] = foreign[19] = '\x7f';  // The ELF header's machine.
  for (const std::string& bytes : {std::string("just words"), foreign}) {
    use_program(bytes);
    EXPECT_EQ(probe({}).ending, (Ending{Reason::unrunnable, ENOEXEC}));
  }
  use_program("#!" + (folder / "absent").string() + "\n");
  Process process = start_probe();
  EXPECT_EQ(ask(process, "anything"), std::nullopt);
  EXPECT_EQ(process.ending(), (Ending{Reason::unrunnable, ENOENT}));
}

TEST_F(Start, AnAbsentProgramIsAFault) {
  command.program = folder / "absent";
  EXPECT_THROW(probe({}), Fault);
}

TEST_F(Start, AProgramThatIsStillOpenForWritingIsWaitedFor) {
  use_program(read_file(command.program));
  const std::jthread writer([file = ::open(command.program.c_str(), O_WRONLY | O_CLOEXEC)] {
    std::this_thread::sleep_for(100ms);
    ::close(file);
  });
  EXPECT_EQ(probe({"exit", "0"}).ending, success);
}

TEST_F(Start, ManyThreadsWriteAndRunProgramsAtOnce) {
  const Sandbox sandbox(options);
  const auto work = [&] {
    for (int round = 0; round < 10; ++round) {
      const TempDir own(folder.path());
      fs::copy_file(command.program, own / "program");
      const Command copy{own / "program", {"print", own.path()}, {}, own.path(), runtime_paths()};
      EXPECT_EQ(sandbox.run(copy, limits).out, own.path());
    }
  };
  std::array<std::jthread, 8> threads;
  for (std::jthread& thread : threads) {
    thread = std::jthread(work);
  }
}

TEST_F(Start, ATrustedToolIsUnconfined) {
  ::setenv("GRADER_TEST_SECRET", "1", 1);
  const Finished finished = run_trusted(command.program, {"create", folder / "new", "environment"});
  EXPECT_EQ(finished.ending, success);
  EXPECT_THAT(finished.out, HasSubstr("GRADER_TEST_SECRET"));
}

}  // namespace
}  // namespace grader::sandbox
