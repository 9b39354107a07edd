// The seccomp allow-list. The build runs this program, which writes the source file that defines
// `compiled_filters`.

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <exception>
#include <fstream>
#include <initializer_list>
#include <iostream>
#include <memory>
#include <span>
#include <utility>

#include "grader/sandbox/checked.hpp"
#include "grader/sandbox/supervisor/compiled_filters.hpp"
#include "grader/util/descriptor.hpp"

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
    // Report the system's own error codes.
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_API_SYSRAWRC, 1);
    // Build a tree, not a list: on loading, the kernel runs the filter on every system call number.
    ::seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);
  }

  /// Calls that this architecture lacks are skipped.
  void add(std::uint32_t action, const char* call, std::initializer_list<scmp_arg_cmp> when = {}) {
    const int number = ::seccomp_syscall_resolve_name(call);
    if (number >= 0) {
      require(::seccomp_rule_add_array(context_.get(), action, number,
                                       static_cast<unsigned>(when.size()), when.begin()));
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

  CompiledFilter compile() {
    const Descriptor file(checked(::memfd_create("filter", MFD_CLOEXEC), "make a file in memory"));
    require(::seccomp_export_bpf(context_.get(), file.get()));
    CompiledFilter compiled;
    const auto size = static_cast<std::size_t>(
        checked(::pread(file.get(), compiled.steps.data(), sizeof compiled.steps, 0),
                "read its seccomp filter"));
    if (size == 0 || size == sizeof compiled.steps) {
      fail_to("hold its seccomp filter", E2BIG);
    }
    compiled.length = static_cast<std::uint16_t>(size / sizeof(sock_filter));
    return compiled;
  }

 private:
  static void require(int result) {
    if (result != 0) {
      fail_to("compile its seccomp filter", -result);
    }
  }

  std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

void allow_files_and_memory(Filter& filter, bool may_truncate) {
  // Before version 3, Landlock treats O_TRUNC without write access as a mere read.
  for (const auto& [call, flags] : {std::pair{"open", 1U}, std::pair{"openat", 2U}}) {
    filter.allow(call, {bits(flags, O_ACCMODE | O_TRUNC, O_RDONLY)});
    filter.allow(call, {bits(flags, O_ACCMODE, O_WRONLY)});
    filter.allow(call, {bits(flags, O_ACCMODE, O_RDWR)});
  }
  if (may_truncate) {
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

void allow_acting_on_itself(Filter& filter, bool may_signal_others) {
  // Contest code often asks for an unlimited stack and expects no error, so pretend to set limits.
  filter.allow("prlimit64", {equals(0, 0), {2, SCMP_CMP_EQ, 0}});
  filter.ignore("prlimit64", {equals(0, 0), {2, SCMP_CMP_NE, 0}});
  filter.allow_values("prctl", 0, {PR_SET_NAME, PR_GET_NAME, PR_GET_NO_NEW_PRIVS});
  if (may_signal_others) {
    filter.allow("kill");
    filter.allow("tgkill");
  } else {
    filter.allow_values("kill", 0, {own_pid, 0});
    filter.allow_values("tgkill", 0, {own_pid});
  }
}

/// A filter cannot see clone3's flags, so clone3 is refused and the C library falls back on clone.
void allow_new_tasks(Filter& filter, bool may_fork, std::uint32_t action) {
  constexpr std::uint32_t never = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC |
                                  CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
  // A thread with its own descriptor table could hold files that the supervisor does not see.
  constexpr std::uint32_t thread = CLONE_THREAD | CLONE_FILES;
  constexpr std::uint32_t tested = never | thread;
  filter.add(action, "clone", {bits(0, tested, thread)});
  if (may_fork) {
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

CompiledFilter compile_variant(unsigned variant) {
  const auto has = [&](unsigned option) { return (variant & option) != 0; };
  const bool is_gated = has(filter_option::is_gated);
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
  allow_files_and_memory(filter, has(filter_option::may_truncate));
  allow_stream_pairs(filter);
  allow_acting_on_itself(filter, has(filter_option::may_signal_others));
  allow_new_tasks(filter, has(filter_option::may_fork),
                  is_gated ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW);
  // std::filesystem::copy_file creates an unreadable file, and relies on fchmod to set its mode.
  filter.add(is_gated ? SCMP_ACT_NOTIFY : SCMP_ACT_ERRNO(0), "fchmod");
  if (has(filter_option::is_template)) {
    allow_forking_jobs(filter);
  }
  return filter.compile();
}

void write_filters(std::ostream& out) {
  // The filters may be loaded on another kernel, so libseccomp must not ask this one what it has.
  constexpr unsigned level_with_listeners = 5;
  ::seccomp_api_set(level_with_listeners);
  out << "#include \"grader/sandbox/supervisor/compiled_filters.hpp\"\n"
         "namespace grader::sandbox {\n"
         "constinit const std::array<CompiledFilter, filter_variants> compiled_filters{{\n";
  for (unsigned variant = 0; variant < filter_variants; ++variant) {
    const CompiledFilter filter = compile_variant(variant);
    out << '{' << filter.length << ", {{\n";
    for (const sock_filter& step : std::span(filter.steps).first(filter.length)) {
      out << '{' << step.code << ',' << +step.jt << ',' << +step.jf << ',' << step.k << "},\n";
    }
    out << "}}},\n";
  }
  out << "}};\n}\n";
}

}  // namespace
}  // namespace grader::sandbox

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: filter_compiler OUTPUT.cpp\n";
    return 2;
  }
  try {
    std::ofstream out;
    out.exceptions(std::ios::failbit | std::ios::badbit);
    out.open(argv[1]);
    grader::sandbox::write_filters(out);
    out.close();
  } catch (const std::exception& error) {
    std::cerr << argv[1] << ": " << error.what() << '\n';
    return 1;
  }
}
