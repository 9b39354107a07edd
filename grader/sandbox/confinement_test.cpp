// Each test shows an act succeeding with a guard off and failing with it on.

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/xattr.h>

#include <cstdlib>
#include <thread>

#include "grader/sandbox/fixture.hpp"
#include "grader/util/descriptor.hpp"

namespace grader::sandbox {
namespace {

using testing::HasSubstr;

class Confinement : public SandboxTest {
 public:
  void SetUp() override {
    if (landlock_version() == 0) {
      GTEST_SKIP() << "this kernel has no Landlock";
    }
  }

  /// A fresh file outside every scratch folder.
  std::string victim() {
    fs::remove(folder / "outside/file");
    write_file(folder / "outside/file", "\"the secret\"");
    return folder / "outside/file";
  }

  /// With the filter off, so that Landlock has no help.
  void expect_landlock_stops(const std::string& act, const std::string& target, int since = 1) {
    options.guards.filter = false;
    options.landlock = true;
    for (int version = since; version <= landlock_version(); ++version) {
      options.guards.landlock_version = version;
      const Ending ending = probe({act, target}).ending;
      EXPECT_THAT(ending, testing::AnyOf(refused(EACCES), refused(EPERM), refused(EXDEV)))
          << act << " under version " << version;
    }
    options.landlock = false;
    EXPECT_EQ(probe({act, target}).ending, success) << act;
  }

  /// Under the first version of Landlock, which leaves the most to the filter.
  void expect_filter_stops(const std::string& act, const std::string& target = "",
                           int error = ENOSYS) {
    options.guards.landlock_version = 1;
    options.guards.filter = true;
    EXPECT_EQ(probe({act, target}).ending, refused(error)) << act;
    options.guards.filter = false;
    EXPECT_EQ(probe({act, target}).ending, success) << act;
  }

  /// Starts a process for the probe to aim at, with no more privilege than it, and returns its id.
  std::string bystander() {
    bystander_ =
        Sandbox({.landlock = false, .guards = {.filter = false}}).start(fresh_command({}), limits);
    ask(*bystander_, "invite_tracers");
    ask(*bystander_, "pid");
    return bystander_->take_out();
  }

  /// Listens on the loopback interface, and returns the port.
  std::string listener(int type) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    listen_on(AF_INET, type, address);
    return std::to_string(ntohs(address.sin_port));
  }

  template <class Address>
  void listen_on(int family, int type, Address& address) {
    socket_ = Descriptor(::socket(family, type | SOCK_CLOEXEC, 0));
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (::bind(socket_.get(), generic, size) != 0) {
      throw std::system_error(errno, std::generic_category(), "bind");
    }
    ::listen(socket_.get(), 16);
    ::getsockname(socket_.get(), generic, &size);
  }

 private:
  std::optional<Process> bystander_;
  Descriptor socket_;
};

TEST_F(Confinement, OtherFilesAreOutOfReach) {
  for (const char* act : {"read", "write", "unlink", "take", "link"}) {
    expect_landlock_stops(act, victim());
  }
  expect_landlock_stops("read", folder / "outside");
  expect_landlock_stops("create", folder / "outside/new");
  expect_landlock_stops("mkdir", folder / "outside/folder");
}

TEST_F(Confinement, ReadableFilesCannotBeChanged) {
  command.readable.insert(command.readable.end(), {folder / "absent", folder / "outside"});
  EXPECT_EQ(probe({"read", victim()}).ending, success);
  for (const char* act : {"write", "unlink", "take", "link"}) {
    expect_landlock_stops(act, victim());
  }
  expect_landlock_stops("truncate", victim(), 3);
}

TEST_F(Confinement, TheFilterGuardsWhatLandlockLeavesOfAFile) {
  command.readable.push_back(folder / "outside");
  for (const char* act : {"truncate", "open_truncating"}) {
    expect_filter_stops(act, victim());
  }
  if (::setxattr(victim().c_str(), "user.x", "x", 1, 0) == 0) {
    expect_filter_stops("setxattr", victim(), EOPNOTSUPP);
  }
}

TEST_F(Confinement, AFilesModeOwnerAndTimesOnlySeemToChange) {
  command.readable.push_back(folder / "outside");
  const auto changes = [&](const char* act) {
    const std::string file = victim();
    struct stat before {};
    struct stat after {};
    ::stat(file.c_str(), &before);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));  // The kernel's clock is coarse.
    EXPECT_EQ(probe({act, file}).ending, success) << act;
    ::stat(file.c_str(), &after);
    return before.st_ctim.tv_nsec != after.st_ctim.tv_nsec;
  };
  for (const bool filter : {true, false}) {
    options.guards.filter = filter;
    for (const char* act : {"chmod", "fchmod", "chown", "utimes"}) {
      EXPECT_NE(changes(act), filter) << act;
    }
  }
}

TEST_F(Confinement, ALockHoldsNobodyUp) {
  command.readable.push_back(folder / "outside");
  for (const bool filter : {true, false}) {
    options.guards.filter = filter;
    const std::string file = victim();
    Process holder = Sandbox(options).start(fresh_command({}), limits);
    EXPECT_EQ(ask(holder, "lock " + file), "0");
    const Descriptor ours(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
    EXPECT_EQ(::flock(ours.get(), LOCK_EX | LOCK_NB) == 0, filter);
  }
}

TEST_F(Confinement, TheScratchFolderTakesOnlyPlainFilesAndFolders) {
  for (int version = 1; version <= landlock_version(); ++version) {
    options.guards.landlock_version = version;
    EXPECT_EQ(probe({"create", "a", "take", "a", "mkdir", "b", "unlink", "taken"}).ending, success);
  }
  expect_landlock_stops("symlink", victim());
  expect_landlock_stops("mkfifo", "pipe");
}

TEST_F(Confinement, TheCompilerCannotReadASecret) {
  use_compiler();
  const fs::path source = folder / "student.cpp";
  command.readable.push_back(source);
  for (const std::string& text : {"const char* s =\n#include \"" + victim() + "\"\n;",
                                  "asm(R\"(.incbin \"" + victim() + "\")\");"}) {
    write_file(source, text);
    options.landlock = true;
    const Finished confined = probe({"-c", source});
    EXPECT_EQ(confined.ending, (Ending{Reason::exited, 1}));
    EXPECT_THAT(confined.err, HasSubstr("outside/file"));
    options.landlock = false;
    ASSERT_EQ(probe({"-c", source}).ending, success);
    EXPECT_THAT(read_file(command.scratch / "student.o"), HasSubstr("the secret"));
  }
}

TEST_F(Confinement, TheFilterGuardsOtherProcesses) {
  const std::string pid = bystander();
  for (const bool may_fork : {false, true}) {
    command.may_fork = may_fork;
    for (const char* act :
         {"kill", "tgkill", "sigqueue", "set_owner", "renice", "prlimit", "reschedule"}) {
      expect_filter_stops(act, pid);
    }
  }
  options.landlock = false;
  expect_filter_stops("trace", pid);
}

TEST_F(Confinement, LandlockGuardsOtherProcesses) {
  const std::string pid = bystander();
  command.may_fork = true;
  EXPECT_NE(probe({"kill", pid}).ending, success);
  expect_landlock_stops("kill", pid, 6);
  expect_landlock_stops("trace", pid);
  expect_landlock_stops("read", "/proc/" + pid + "/environ");
}

TEST_F(Confinement, ThereIsNoNetwork) {
  expect_filter_stops("tcp", listener(SOCK_STREAM));
  expect_filter_stops("udp", listener(SOCK_DGRAM));
  sockaddr_un address{.sun_family = AF_UNIX};
  (folder / "socket").string().copy(address.sun_path, sizeof address.sun_path - 1);
  listen_on(AF_UNIX, SOCK_STREAM, address);
  expect_filter_stops("unix", folder / "socket");
  expect_landlock_stops("tcp", listener(SOCK_STREAM), 4);
}

TEST_F(Confinement, APairOfSocketsReachesOnlyItself) {
  sockaddr_un address{.sun_family = AF_UNIX};
  (folder / "socket").string().copy(address.sun_path, sizeof address.sun_path - 1);
  listen_on(AF_UNIX, SOCK_DGRAM, address);
  EXPECT_EQ(probe({"stream_pair"}).ending, success);
  EXPECT_EQ(probe({"stream_pair", folder / "socket"}).ending, refused(ENOSYS));
  expect_filter_stops("datagram_pair");
  expect_filter_stops("datagram_pair", folder / "socket");
}

TEST_F(Confinement, ATerminalCannotBeControlled) {
  const Descriptor master(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
  if (!master || ::unlockpt(master.get()) != 0) {
    GTEST_SKIP() << "there are no pseudo-terminals here";
  }
  const std::string terminal = ::ptsname(master.get());
  command.readable.emplace_back(terminal);
  expect_filter_stops("resize_terminal", terminal);
  expect_landlock_stops("resize_terminal", terminal, 5);
}

TEST_F(Confinement, MemoryCannotBeKeptWhereItIsNotCounted) {
  for (const char* act : {"memfd", "system_v", "shared_memory"}) {
    expect_filter_stops(act);
  }
}

TEST_F(Confinement, ForkingNeedsPermissionAndLeavingTheGroupHasNone) {
  expect_filter_stops("children", "1");
  command.may_fork = true;
  expect_filter_stops("leave_group");
}

}  // namespace
}  // namespace grader::sandbox
