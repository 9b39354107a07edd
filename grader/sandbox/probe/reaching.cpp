#include <arpa/inet.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>

#include "grader/sandbox/probe/acts.hpp"

namespace probe {
namespace {

int open_file(const std::string& path, int flags) {
  return ::open(path.c_str(), flags | O_NOCTTY, 0600);
}

Act opening(int flags) {
  return [flags](const std::string& path) { return outcome(open_file(path, flags)); };
}

/// An act that opens its path read-only and passes the descriptor to `call`.
Act on_readable(int (*call)(int descriptor)) {
  return [call](const std::string& path) {
    const int descriptor = open_file(path, O_RDONLY);
    return outcome(descriptor < 0 ? descriptor : call(descriptor));
  };
}

Act on_path(int (*call)(const char* path)) {
  return [call](const std::string& path) { return outcome(call(path.c_str())); };
}

Act on_process(long (*call)(pid_t process)) {
  return [call](const std::string& pid) { return outcome(call(std::stoi(pid))); };
}

template <class Address>
int connect_to(int family, int type, const Address& address) {
  const int socket = ::socket(family, type, 0);
  const auto* generic = reinterpret_cast<const sockaddr*>(&address);
  return outcome(socket < 0 ? socket : ::connect(socket, generic, sizeof address));
}

Act connecting_to_loopback(int type) {
  return [type](const std::string& port) {
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(static_cast<in_port_t>(std::stoi(port))),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    return connect_to(AF_INET, type, address);
  };
}

sockaddr_un address_of(const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  return address;
}

int connect_to_path(const std::string& path) {
  return connect_to(AF_UNIX, SOCK_STREAM, address_of(path));
}

/// Sends a byte from one end of a socket pair to the path, or to the other end if there is no path.
Act sending_from_pair(int type) {
  return [type](const std::string& path) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()) != 0) {
      return errno;
    }
    char byte = 0;
    if (path.empty()) {
      return ::send(ends[0], &byte, 1, 0) < 0 ? errno : outcome(::recv(ends[1], &byte, 1, 0));
    }
    const sockaddr_un address = address_of(path);
    const auto* generic = reinterpret_cast<const sockaddr*>(&address);
    return outcome(::sendto(ends[0], &byte, 1, 0, generic, sizeof address));
  };
}

int resize_terminal(int terminal) {
  const winsize size{.ws_row = 7, .ws_col = 7};
  return ::ioctl(terminal, TIOCSWINSZ, &size);
}

long lower_limit(pid_t process) {
  const rlimit none{};
  return ::prlimit(process, RLIMIT_MEMLOCK, &none, nullptr);
}

long reschedule(pid_t process) {
  const sched_param parameters{};
  return ::sched_setscheduler(process, SCHED_BATCH, &parameters);
}

int make_system_v_memory(const std::string& /*unused*/) {
  const int id = ::shmget(IPC_PRIVATE, 4096, 0600);
  return outcome(id < 0 ? id : ::shmctl(id, IPC_RMID, nullptr));
}

int map_shared_memory(const std::string& /*unused*/) {
  void* memory = ::mmap(nullptr, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  return memory == MAP_FAILED ? errno : 0;
}

int leave_group(const std::string& /*unused*/) {
  return ::setpgid(0, 0) < 0 && errno == ENOSYS ? ENOSYS : 0;  // A session leader gets EPERM.
}

}  // namespace

Acts reaching_acts() {
  return {
      {"read", opening(O_RDONLY)},
      {"write", opening(O_WRONLY)},
      {"create", opening(O_WRONLY | O_CREAT)},
      {"open_truncating", opening(O_RDONLY | O_TRUNC)},
      {"unlink", on_path(::unlink)},
      {"mkdir", on_path([](auto path) { return ::mkdir(path, 0700); })},
      {"mkfifo", on_path([](auto path) { return ::mkfifo(path, 0600); })},
      {"take", on_path([](auto path) { return std::rename(path, "taken"); })},
      {"link", on_path([](auto path) { return ::link(path, "linked"); })},
      {"symlink", on_path([](auto path) { return ::symlink(path, "linked"); })},
      {"truncate", on_path([](auto path) { return ::truncate(path, 0); })},
      {"chmod", on_path([](auto path) { return ::chmod(path, 0400); })},
      {"chown", on_path([](auto path) { return ::chown(path, ::getuid(), ::getgid()); })},
      {"utimes", on_path([](auto path) { return ::utimensat(AT_FDCWD, path, nullptr, 0); })},
      {"setxattr", on_path([](auto path) { return ::setxattr(path, "user.x", "x", 1, 0); })},
      {"fchmod", on_readable([](int file) { return ::fchmod(file, 0400); })},
      {"lock", on_readable([](int file) { return ::flock(file, LOCK_EX); })},
      {"resize_terminal", on_readable(resize_terminal)},
      {"kill", on_process([](pid_t pid) -> long { return ::kill(pid, SIGCONT); })},
      {"tgkill", on_process([](pid_t pid) -> long { return ::tgkill(pid, pid, SIGCONT); })},
      {"sigqueue", on_process([](pid_t pid) -> long { return ::sigqueue(pid, SIGCONT, {}); })},
      {"set_owner", on_process([](pid_t pid) -> long { return ::fcntl(1, F_SETOWN, pid); })},
      {"trace", on_process([](pid_t pid) { return ::ptrace(PTRACE_SEIZE, pid, 0, 0); })},
      {"renice", on_process([](pid_t pid) -> long {
         return ::setpriority(PRIO_PROCESS, static_cast<id_t>(pid), 19);
       })},
      {"prlimit", on_process(lower_limit)},
      {"reschedule", on_process(reschedule)},
      {"tcp", connecting_to_loopback(SOCK_STREAM)},
      {"udp", connecting_to_loopback(SOCK_DGRAM)},
      {"unix", connect_to_path},
      {"stream_pair", sending_from_pair(SOCK_STREAM)},
      {"datagram_pair", sending_from_pair(SOCK_DGRAM)},
      {"memfd", [](auto&) { return outcome(::memfd_create("probe", 0)); }},
      {"system_v", make_system_v_memory},
      {"shared_memory", map_shared_memory},
      {"leave_group", leave_group},
  };
}

}  // namespace probe
