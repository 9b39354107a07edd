#include "grader/sandbox/supervisor/filter.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <initializer_list>
#include <memory>

#include "grader/sandbox/checked.hpp"
#include "grader/sandbox/supervisor/scratch.hpp"

namespace grader::sandbox {
namespace {

using Names = std::initializer_list<const char*>;

// clang-format off
const Names harmless_calls = {
    // The process's own memory.
    "brk", "munmap", "mremap", "mprotect", "madvise", "msync", "membarrier",
    // Descriptors that the process already has.
    "read", "readv", "pread64", "preadv", "write", "writev", "pwrite64", "pwritev", "lseek",
    "sendfile", "copy_file_range", "ftruncate", "fsync", "fdatasync", "fadvise64", "fstat", "fstatfs",
    "getdents64", "close", "dup", "dup2", "dup3", "pipe", "pipe2", "eventfd2", "poll", "ppoll",
    "select", "pselect6", "epoll_create1", "epoll_ctl", "epoll_wait", "epoll_pwait",
    // Changes to files that every version of Landlock controls.
    "creat", "mkdir", "mkdirat", "rmdir", "unlink", "unlinkat", "rename", "renameat", "execve",
    // Queries about paths. No Landlock version controls them, and every program needs them.
    "stat", "lstat", "newfstatat", "statx", "access", "faccessat", "faccessat2", "readlink",
    "readlinkat", "statfs", "getcwd", "chdir", "fchdir", "umask",
    // The process's own threads, children and signals.
    "arch_prctl", "set_tid_address", "set_robust_list", "rseq", "futex", "sched_yield", "exit",
    "exit_group", "wait4", "waitid", "rt_sigaction", "rt_sigprocmask", "rt_sigreturn",
    "rt_sigpending", "rt_sigsuspend", "rt_sigtimedwait", "sigaltstack", "restart_syscall", "pause",
    // Time.
    "clock_gettime", "clock_getres", "gettimeofday", "time", "times", "nanosleep",
    "clock_nanosleep", "alarm", "getitimer", "setitimer",
    // Information about the process and the machine.
    "getpid", "getppid", "gettid", "getpgrp", "getuid", "geteuid", "getgid", "getegid",
    "getresuid", "getresgid", "getgroups", "capget", "getrlimit", "getrusage", "getcpu",
    "sched_getaffinity", "sysinfo", "uname", "getrandom",
};

/// Landlock does not control these calls, so they could reach any file. But copying a file or
/// opening a database uses them, so the filter makes them succeed without doing anything.
const Names ignored_calls = {
    "chmod", "fchmodat", "fchmodat2", "chown", "fchown", "lchown", "fchownat",
    "utime", "utimes", "futimesat", "utimensat", "flock", "setrlimit",
};

/// These calls fail with EOPNOTSUPP. Libraries take that for a file system's limit and carry on.
const Names unsupported_calls = {
    "getxattr", "lgetxattr", "fgetxattr", "listxattr", "llistxattr", "flistxattr", "setxattr",
    "lsetxattr", "fsetxattr", "fallocate",
};
// clang-format on

/// The kernel reads each argument that the filter tests as 32 bits, so the filter does the same.
scmp_arg_cmp bits(unsigned argument, std::uint32_t mask, std::uint32_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

scmp_arg_cmp equals(unsigned argument, int value) {
  return bits(argument, UINT32_MAX, static_cast<std::uint32_t>(value));
}

class Filter {
 public:
  Filter() : context_(::seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), ::seccomp_release) {
    if (!context_) {
      fail_to("create a seccomp filter", ENOMEM);
    }
    // The caller sets no_new_privs itself, and we want the kernel's own error codes.
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_NNP, 0);
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_API_SYSRAWRC, 1);
    // Build a tree, not a list: on loading, the kernel runs the filter on every system call number.
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);
  }

  /// Calls that this architecture lacks are skipped.
  void add(std::uint32_t action, const char* call, std::initializer_list<scmp_arg_cmp> when = {}) {
    const int number = ::seccomp_syscall_resolve_name(call);
    if (number >= 0 && error_ == 0) {
      error_ = -::seccomp_rule_add_array(context_.get(), action, number,
                                         static_cast<unsigned>(when.size()), when.begin());
    }
  }

  void allow(const char* call, std::initializer_list<scmp_arg_cmp> when = {}) {
    add(SCMP_ACT_ALLOW, call, when);
  }

  void ignore(const char* call, std::initializer_list<scmp_arg_cmp> when = {}) {
    add(SCMP_ACT_ERRNO(0), call, when);
  }

  void allow_values(const char* call, unsigned argument, std::initializer_list<int> values) {
    for (const int value : values) {
      allow(call, {equals(argument, value)});
    }
  }

  /// Returns 0, or the errno of the first thing that went wrong since construction.
  int load() { return error_ != 0 ? error_ : -::seccomp_load(context_.get()); }

  /// Writes the filter to a file instead of loading it. Returns the same as load().
  int save(const Descriptor& file) {
    return error_ != 0 ? error_ : -::seccomp_export_bpf(context_.get(), file.get());
  }

  Descriptor gate() { return Descriptor(::seccomp_notify_fd(context_.get())); }

 private:
  std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
  int error_ = 0;
};

void allow_files_and_memory(Filter& filter, const Settings& settings) {
  // Before version 3, Landlock treats O_TRUNC without write access as a mere read.
  for (const auto& [call, flags] : {std::pair{"open", 1U}, std::pair{"openat", 2U}}) {
    filter.allow(call, {bits(flags, O_ACCMODE | O_TRUNC, O_RDONLY)});
    filter.allow(call, {bits(flags, O_ACCMODE, O_WRONLY)});
    filter.allow(call, {bits(flags, O_ACCMODE, O_RDWR)});
  }
  if (settings.landlock_version >= 3) {
    filter.allow("truncate");
  }
  // F_SETOWN is left out as it signals other processes; leases and real locks, as they block them.
  filter.allow_values("fcntl", 1,
                      {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK});
  for (const int lock : {F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW}) {
    filter.ignore("fcntl", {equals(1, lock)});
  }
  filter.allow_values("ioctl", 1, {TCGETS, TIOCGWINSZ, FIOCLEX, FIONCLEX, FIONBIO, FIONREAD});
  // Shared anonymous memory is refused, since its pages can stay allocated without being mapped.
  filter.allow("mmap", {bits(3, MAP_SHARED, 0)});
  filter.allow("mmap", {bits(3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED)});
}

/// Python's asyncio wakes itself through a stream socket pair. That is as safe as two pipes, since
/// the ends can have no other peer. Datagrams could go elsewhere; sendmsg could hide descriptors.
void allow_stream_pairs(Filter& filter) {
  constexpr std::uint32_t type = ~std::uint32_t{SOCK_CLOEXEC | SOCK_NONBLOCK};
  constexpr std::uint32_t unusual = ~std::uint32_t{MSG_DONTWAIT | MSG_NOSIGNAL};
  const scmp_arg_cmp no_address{4, SCMP_CMP_EQ, 0};
  filter.allow("socketpair", {equals(0, AF_UNIX), bits(1, type, SOCK_STREAM)});
  filter.allow("sendto", {bits(3, unusual, 0), no_address});
  filter.allow("recvfrom", {bits(3, unusual, 0)});
  filter.allow("getsockname");
}

void allow_acting_on_itself(Filter& filter, const Settings& settings, pid_t self) {
  // Contest code often asks for an unlimited stack and expects no error, so pretend to set limits.
  filter.allow("prlimit64", {equals(0, 0), {2, SCMP_CMP_EQ, 0}});
  filter.ignore("prlimit64", {equals(0, 0), {2, SCMP_CMP_NE, 0}});
  filter.allow_values("prctl", 0, {PR_SET_NAME, PR_GET_NAME, PR_GET_NO_NEW_PRIVS});
  // A filter knows only the first process's id. Landlock 6 keeps signals within the whole job.
  if ((settings.may_fork && settings.landlock_version >= 6) || settings.is_template) {
    filter.allow("kill");
    filter.allow("tgkill");
  } else {
    filter.allow_values("kill", 0, {self, 0});
    filter.allow_values("tgkill", 0, {self});
  }
}

/// A filter cannot see clone3's flags, so clone3 is refused and the C library falls back on clone.
void allow_new_tasks(Filter& filter, const Settings& settings, std::uint32_t action) {
  constexpr std::uint32_t never = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC |
                                  CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
  // A thread with its own descriptor table could hold files that the supervisor does not see.
  constexpr std::uint32_t thread = CLONE_THREAD | CLONE_FILES;
  constexpr std::uint32_t tested = never | thread;
  filter.add(action, "clone", {bits(0, tested, thread)});
  if (settings.may_fork) {
    filter.add(action, "clone", {bits(0, tested, 0)});
    filter.add(action, "fork");
    filter.add(action, "vfork");
  }
}

/// Allows what a template needs to fork, and what its child needs to confine itself. The child's
/// own filter then forbids these calls again, along with signalling other processes.
void allow_forking_jobs(Filter& filter) {
  constexpr int as_fork_does = CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
  filter.allow_values("clone", 0, {as_fork_does});
  filter.allow_values("prctl", 0, {PR_SET_PDEATHSIG, PR_SET_SECCOMP});
  filter.allow("recvmsg");
  filter.allow("setsid");
  filter.allow("landlock_restrict_self");
}

Filter make_filter(const Settings& settings, pid_t self, bool is_gated) {
  Filter filter;
  for (const char* call : harmless_calls) {
    filter.allow(call);
  }
  for (const char* call : ignored_calls) {
    filter.ignore(call);
  }
  for (const char* call : unsupported_calls) {
    filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), call);
  }
  allow_files_and_memory(filter, settings);
  allow_stream_pairs(filter);
  allow_acting_on_itself(filter, settings, self);
  allow_new_tasks(filter, settings, is_gated ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW);
  // std::filesystem::copy_file creates an unreadable file, and relies on fchmod to set its mode.
  filter.add(is_gated ? SCMP_ACT_NOTIFY : SCMP_ACT_ERRNO(0), "fchmod");
  if (settings.is_template) {
    allow_forking_jobs(filter);
  }
  return filter;
}

}  // namespace

Descriptor apply_filter(const Settings& settings) {
  if (settings.guards.task_limit) {
    if (Filter gated = make_filter(settings, ::getpid(), true); gated.load() == 0) {
      return gated.gate();
    }
  }
  if (const int error = make_filter(settings, ::getpid(), false).load(); error != 0) {
    fail_to("load its seccomp filter", error);
  }
  return Descriptor();
}

std::size_t compile_filter(const Settings& settings, pid_t self, std::span<sock_filter> program) {
  const Descriptor file(checked(::memfd_create("filter", MFD_CLOEXEC), "make a file in memory"));
  if (const int error = make_filter(settings, self, false).save(file); error != 0) {
    fail_to("compile its seccomp filter", error);
  }
  const auto size = static_cast<std::size_t>(checked(
      ::pread(file.get(), program.data(), program.size_bytes(), 0), "read its seccomp filter"));
  if (size == 0 || size == program.size_bytes()) {
    fail_to("hold its seccomp filter", E2BIG);
  }
  return size / sizeof(sock_filter);
}

void answer_gate(const Descriptor& gate, bool admit, const std::string& scratch) {
  // Either ioctl fails if the waiting task was killed or interrupted, and then it needs no answer.
  seccomp_notif request{};
  if (::ioctl(gate.get(), SECCOMP_IOCTL_NOTIF_RECV, &request) == 0) {
    seccomp_notif_resp response{.id = request.id};
    if (request.data.nr == SCMP_SYS(fchmod)) {
      make_usable(static_cast<pid_t>(request.pid), static_cast<int>(request.data.args[0]), scratch);
    } else if (admit) {
      response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    } else {
      response.error = -EAGAIN;
    }
    ::ioctl(gate.get(), SECCOMP_IOCTL_NOTIF_SEND, &response);
  }
}

}  // namespace grader::sandbox
