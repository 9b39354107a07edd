// The program that the sandbox's tests confine: `sandbox_probe ACT [ARGUMENT] ...` does each act in
// turn until one fails. With no arguments it takes acts from its channel, and answers each with a
// line that holds the outcome.

#include <dlfcn.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <thread>

#include "grader/sandbox/probe/acts.hpp"

namespace probe {
namespace {

int print(const std::string& text) {
  return outcome(::write(STDOUT_FILENO, text.data(), text.size()));
}

int print_limit(decltype(RLIMIT_AS) resource) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  return print(std::to_string(limit.rlim_max));
}

int print_capabilities(const std::string& /*unused*/) {
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> sets{};
  ::syscall(SYS_capget, &header, sets.data());
  return print(std::to_string(sets[0].permitted | sets[1].permitted));
}

int print_environment(const std::string& /*unused*/) {
  for (char** variable = ::environ; *variable != nullptr; ++variable) {
    print(std::string(*variable) + '\n');
  }
  return 0;
}

int print_descriptors(const std::string& /*unused*/) {
  for (int descriptor = 0; descriptor < 256; ++descriptor) {
    if (::fcntl(descriptor, F_GETFD) >= 0) {
      print(std::to_string(descriptor) + ' ');
    }
  }
  return 0;
}

int be_ordinary(const std::string& /*unused*/) {
  std::thread([] { std::random_device()(); }).join();
  const bool shell_ran = std::system("exit 0") == 0;
  return print(std::getchar() == EOF && !shell_ran ? "fine" : "odd");
}

int reach_fork_point(const std::string& /*unused*/) {
  if (const char* path = std::getenv("GRADER_FORK_POINT")) {
    void* library = ::dlopen(path, RTLD_NOW);
    ::unsetenv("GRADER_FORK_POINT");
    reinterpret_cast<void (*)()>(::dlsym(library, "grader_fork_point"))();
  }
  return 0;
}

Acts introspective_acts() {
  return {
      {"print", print},
      {"warn", [](auto& text) { return outcome(::write(2, text.data(), text.size())); }},
      {"reply", [](auto& text) { return outcome(::dprintf(4, "%s\n", text.c_str())); }},
      {"close", [](auto& number) { return outcome(::close(std::stoi(number))); }},
      {"exit", [](auto& code) -> int { std::exit(std::stoi(code)); }},
      {"abort", [](auto&) -> int { std::abort(); }},
      {"raise", [](auto& number) { return outcome(::raise(std::stoi(number))); }},
      {"fork_point", reach_fork_point},
      {"ordinary", be_ordinary},
      {"pid", [](auto&) { return print(std::to_string(::getpid())); }},
      {"parent", [](auto&) { return print(std::to_string(::getppid())); }},
      {"address", [](auto& text) { return print(std::to_string(std::uintptr_t(&text))); }},
      {"environment", print_environment},
      {"descriptors", print_descriptors},
      {"capabilities", print_capabilities},
      {"stack_limit", [](auto&) { return print_limit(RLIMIT_STACK); }},
      {"core_limit", [](auto&) { return print_limit(RLIMIT_CORE); }},
      {"no_new_privs", [](auto&) { return ::prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0); }},
      {"lead_session", [](auto&) { return ::getsid(0) == ::getpid() ? 0 : EPERM; }},
      {"invite_tracers",
       [](auto&) { return outcome(::prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY)); }},
  };
}

int serve(const Acts& acts) {
  FILE* requests = ::fdopen(3, "r");
  char* buffer = nullptr;
  std::size_t capacity = 0;
  for (ssize_t size = 0; (size = ::getline(&buffer, &capacity, requests)) > 0;) {
    const std::string line(buffer, buffer + size - 1);
    const std::size_t space = line.find(' ');
    ::dprintf(4, "%d\n", acts.at(line.substr(0, space))(line.substr(space + 1)));
  }
  return 0;
}

}  // namespace
}  // namespace probe

int main(int argc, char** argv) {
  probe::Acts acts = probe::introspective_acts();
  acts.merge(probe::reaching_acts());
  acts.merge(probe::consuming_acts());
  acts["serve"] = [&](auto&) { return probe::serve(acts); };
  int result = argc == 1 ? probe::serve(acts) : 0;
  for (int at = 1; at < argc && result == 0; at += 2) {
    result = acts.at(argv[at])(at + 1 < argc ? argv[at + 1] : "");
  }
  return result;
}
