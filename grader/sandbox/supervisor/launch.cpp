#include "grader/sandbox/supervisor/launch.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <sched.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstddef>
#include <exception>

#include "grader/sandbox/checked.hpp"
#include "grader/sandbox/proc.hpp"
#include "grader/sandbox/supervisor/filter.hpp"
#include "grader/sandbox/supervisor/landlock.hpp"

namespace grader::sandbox {
namespace {

constexpr rlim_t stack_size = 32 << 20;
constexpr rlim_t max_descriptors = 256;

/// State that the child shares with the supervisor, which is suspended until the child execs.
struct Launch {
  const Plan& plan;
  std::vector<char*> arguments;
  std::vector<char*> environment;
  pid_t supervisor = ::getpid();
  Launched launched;
  std::exception_ptr failure;
};

std::vector<char*> null_terminated(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& string : strings) {
    pointers.push_back(const_cast<char*>(string.c_str()));
  }
  pointers.push_back(nullptr);
  return pointers;
}

/// Sets the hard limit too, so that the program cannot raise it.
void limit(decltype(RLIMIT_AS) resource, rlim_t value) {
  rlimit bounds{};
  ::getrlimit(resource, &bounds);
  bounds.rlim_cur = bounds.rlim_max = std::min(value, bounds.rlim_max);
  checked(::setrlimit(resource, &bounds), "set a resource limit");
}

/// Raises an inherited soft limit to the hard limit, and throws if that is less than `promised`.
/// Otherwise, hitting the user's `ulimit` would look like the program's own fault.
void make_room(decltype(RLIMIT_AS) resource, rlim_t promised, const std::string& option) {
  rlimit bounds{};
  ::getrlimit(resource, &bounds);
  bounds.rlim_cur = bounds.rlim_max;
  errno = EPERM;
  checked(bounds.rlim_max < promised ? -1 : ::setrlimit(resource, &bounds),
          "lift the limit set by ulimit " + option);
}

void close_on_exec_from(int first) {
  // The flag, CLOSE_RANGE_CLOEXEC, needs Linux 5.11. Listing /proc works anywhere, but is slower.
  constexpr unsigned only_on_exec = 1U << 2;
  if (::syscall(SYS_close_range, first, ~0U, only_on_exec) == 0) {
    return;
  }
  for (const std::string& name : list_proc("/proc/self/fd")) {
    if (const int descriptor = std::stoi(name); descriptor >= first) {
      ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
  }
}

void start_clean(const Settings& settings) {
  close_on_exec_from(settings.has_channel ? control_descriptor : STDERR_FILENO + 1);
  for (int number = 1; number < NSIG; ++number) {
    ::signal(number, SIG_DFL);
  }
  if (settings.mode == Mode::confine) {
    ::umask(022);
    ::personality(ADDR_NO_RANDOMIZE);  // Some containers refuse this, which is tolerable.
    if (settings.large_stack) {
      make_room(RLIMIT_STACK, settings.memory.count, "-s");
    }
    limit(RLIMIT_STACK, settings.large_stack ? settings.memory.count : stack_size);
    limit(RLIMIT_CORE, 1);  // Unlike 0, this also stops dumps that are piped to a crash reporter.
  }
}

void drop_capabilities() {
  // When root execs, it regains the capabilities of the bounding set. no_new_privs prevents that,
  // but the attempt alone turns address randomisation back on. So empty the set, as only root can.
  for (int capability = 0; ::prctl(PR_CAPBSET_DROP, capability, 0, 0, 0) == 0; ++capability) {
  }
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  checked(::syscall(SYS_capset, &header, none.data()), "drop its capabilities");
}

/// Throws Fault if the program is missing or inaccessible, so that it is not reported unrunnable.
void check_reachable(const std::string& program) {
  struct stat status {};
  checked(::stat(program.c_str(), &status), "find " + program);
  if ((status.st_mode & S_IXUSR) != 0) {
    checked(::access(program.c_str(), X_OK), "run " + program);
  }
}

Descriptor confine(const Plan& plan) {
  const Settings& settings = plan.settings;
  if (settings.guards.no_privileges) {
    drop_capabilities();
  }
  // Landlock and seccomp require no_new_privs, unless the caller keeps its capabilities.
  if (settings.guards.no_privileges || settings.guards.filter || settings.landlock_version > 0) {
    checked(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up new privileges");
  }
  checked(::chdir(plan.scratch.c_str()), "enter " + plan.scratch);
  check_reachable(plan.command_line.front());
  if (settings.landlock_version > 0) {
    apply_landlock(plan);
  }
  make_room(RLIMIT_AS, settings.memory.count, "-v");
  make_room(RLIMIT_DATA, settings.memory.count, "-d");
  make_room(RLIMIT_FSIZE, settings.disk.count, "-f");
  limit(RLIMIT_NOFILE, max_descriptors);
  // Allow one byte more, so that a file which was cut short is seen to be over the limit.
  limit(RLIMIT_FSIZE, std::min<rlim_t>(settings.disk.count, RLIM_INFINITY - 1) + 1);
  if (settings.limit_address_space) {
    limit(RLIMIT_AS, settings.memory.count);
  }
  // The filter comes last, since it makes later changes to limits do nothing.
  return settings.guards.filter ? apply_filter(settings) : Descriptor();
}

/// Returns only on failure, with the errno.
int execute_program(const Launch& attempt) {
  // Retry on ETXTBSY. A file that the grader has just written is still open for writing in any
  // child that another grader thread was starting at that moment, until that child execs.
  for (int tries = 0; tries < 30'000; ++tries) {
    ::execve(attempt.arguments[0], attempt.arguments.data(), attempt.environment.data());
    if (errno != ETXTBSY) {
      return errno;
    }
    ::usleep(1000);
  }
  return ETXTBSY;
}

int become_program(void* shared) {
  Launch& attempt = *static_cast<Launch*>(shared);
  const Settings& settings = attempt.plan.settings;
  try {
    checked(::setsid(), "start a session");
    if (settings.guards.reaping) {
      ::prctl(PR_SET_PDEATHSIG, SIGKILL);  // In case the supervisor itself is killed.
      if (::getppid() != attempt.supervisor) {
        return 1;
      }
    }
    if (settings.guards.clean_start) {
      start_clean(settings);
    }
    if (settings.mode == Mode::confine) {
      attempt.launched.gate = confine(attempt.plan);
    }
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    attempt.launched.refusal = execute_program(attempt);
  } catch (const std::exception&) {
    attempt.failure = std::current_exception();
  }
  return 1;
}

/// Whether an error of execve says more about the machine than about the file.
bool is_our_fault(int error) {
  return error == ETXTBSY || error == EAGAIN || error == EMFILE || error == ENFILE ||
         error == E2BIG;
}

}  // namespace

Launched launch(const Plan& plan) {
  Launch attempt{plan, null_terminated(plan.command_line), null_terminated(plan.environment)};
  // Like vfork, but descriptors are shared too until the exec, so the supervisor gets the gate.
  alignas(std::max_align_t) static std::array<std::byte, 256 << 10> stack;
  const pid_t child = checked(::clone(become_program, stack.data() + stack.size(),
                                      CLONE_VM | CLONE_VFORK | CLONE_FILES | SIGCHLD, &attempt),
                              "start a process");
  if (attempt.failure) {
    ::waitpid(child, nullptr, 0);
    std::rethrow_exception(attempt.failure);
  }
  if (is_our_fault(attempt.launched.refusal)) {
    ::waitpid(child, nullptr, 0);
    fail_to("run " + plan.command_line.front(), attempt.launched.refusal);
  }
  attempt.launched.pid = child;
  return std::move(attempt.launched);
}

}  // namespace grader::sandbox
