// Runs one test of a suite, or lists them all. Each report is a line on descriptor 4, whose first
// field says what it is. checks/suite/test_run.cpp reads them.

#include "runner.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <sstream>

#include "../leaks.hpp"
#include "set_aside.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
int __real_sigaction(int signal, const struct sigaction* action, struct sigaction* old);
int __real_mkstemp(char* name);
extern void* __libc_stack_end;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace __grader {

[[gnu::weak]] void report_throw();  // Only a sanitized build has it.

namespace {

constexpr int requests = 3;
constexpr int reports = 4;
constexpr char field_end = '\x1f';
constexpr char line_break = '\x1e';
constexpr std::size_t max_field_bytes = 4000;
constexpr int max_failures = 3;

/// The linker puts each name that nothing defines at an address of its own below this one.
constexpr std::uintptr_t first_mapped_address = 0x400000;

/// The grader accepts a pass only with this token. The first failure erases it.
std::array<char, 64> token;

std::array<char, (1 << 17) + 1> wanted;  ///< The tests' names. Linux allows no longer variable.
pid_t own_process;
struct sigaction sanitizers_handler;

/// The state of the test that counts. Any others run before it only for their effects.
struct {
  const std::string* name;
  bool is_running;
  bool may_fail;
  int failures;
  const char* result;
} test;

void send(const char* bytes, std::size_t size) {
  if (::write(reports, bytes, size) < 0) {
    ::_exit(1);
  }
}

void report(const std::vector<std::string>& fields) {
  std::string line;
  for (const std::string& field : fields) {
    line += with_original_names(field.substr(0, max_field_bytes)) + field_end;
  }
  std::replace(line.begin(), line.end(), '\n', line_break);
  line.back() = '\n';
  send(line.data(), line.size());
}

/// Reports where the fault was, and returns so that it happens again and ends the program.
void on_fault(int signal, siginfo_t* fault, void* /*context*/) {
  const auto address = reinterpret_cast<std::uintptr_t>(fault->si_addr);
  const auto depth = reinterpret_cast<std::uintptr_t>(__libc_stack_end) - address;
  rlimit stack{};
  ::getrlimit(RLIMIT_STACK, &stack);
  std::array<char, 64> line{};
  if (address < first_mapped_address) {
    std::snprintf(line.data(), line.size(), "fault%c%ju\n", field_end, std::uintmax_t{address});
  } else if (depth > stack.rlim_cur / 2 && depth < stack.rlim_cur * 2) {
    std::snprintf(line.data(), line.size(), "stack_overflow\n");
  }
  send(line.data(), std::strlen(line.data()));
  __real_sigaction(signal, &sanitizers_handler, nullptr);
  if (fault->si_code <= 0) {  // It was sent, and so would not happen again.
    std::raise(signal);
  }
}

void watch_for_faults() {
  static std::array<char, 1 << 16> spare_stack;
  stack_t stack{};
  if (::sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
    stack = {spare_stack.data(), 0, spare_stack.size()};
    ::sigaltstack(&stack, nullptr);
  }
  struct sigaction action {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  __real_sigaction(SIGSEGV, &action, &sanitizers_handler);
}

/// Runs before any of the student's code can read the token or choose another test. A program with
/// arguments is a death test's child.
void take_request(int argc, char** /*argv*/, char** environment) {
  const char* const prefix = "GRADER_TESTS=";
  for (; *environment != nullptr; ++environment) {
    if (std::strncmp(*environment, prefix, std::strlen(prefix)) == 0) {
      std::strncpy(wanted.data(), *environment + std::strlen(prefix), wanted.size() - 1);
    }
  }
  for (std::size_t i = 0; argc == 1 && i + 1 < token.size(); ++i) {
    if (::read(requests, &token[i], 1) != 1 || token[i] == '\n') {
      token[i] = '\0';
      break;
    }
  }
}

[[gnu::used, gnu::section(".preinit_array")]] auto* const run_first = take_request;

/// Runs before the student's globals are made.
[[gnu::constructor(102)]] void prepare() {
  own_process = ::getpid();
  const char* folder = std::getenv("GRADER_FOLDER");
  if (folder == nullptr || ::chdir(folder) != 0) {
    ::_exit(1);
  }
  std::setvbuf(stdout, nullptr, _IOLBF, 0);  // So that a crash loses nothing that was printed.
  watch_for_faults();
}

std::vector<std::string> wanted_tests() {
  std::istringstream lines(wanted.data());
  std::vector<std::string> names;
  for (std::string name; std::getline(lines, name);) {
    names.push_back(name);
  }
  return names;
}

/// Returns whether the failure is among the few that are reported.
bool note_failure() {
  if (test.is_running && !test.may_fail) {
    token.fill('\0');
    test.result = "failed";
  }
  return test.is_running && test.failures++ < max_failures;
}

}  // namespace

std::string with_original_names(std::string text) {
  const std::string suffix = "__renamed";
  for (std::size_t at = 0; (at = text.find(suffix, at)) != std::string::npos;) {
    text.erase(at, suffix.size());
  }
  return text;
}

bool is_wanted(const std::string& name, const std::vector<std::string>& names) {
  return std::count(names.begin(), names.end(), with_original_names(name)) > 0;
}

bool constructing(const char* file, int line, int column, const char* name) {
  report({"global", file, std::to_string(line), std::to_string(column), name});
  return true;
}

void set_aside(const char* file, int line, const char* message) {
  report({"set_aside", file, std::to_string(line), message});
  ::_exit(1);
}

void listed(const TestDescription& each) {
  report({"test", each.name, each.group, each.tags, std::to_string(each.line),
          each.is_disabled ? "disabled" : ""});
}

void started(const std::string& name, bool may_fail) {
  test.is_running = with_original_names(name) == *test.name;
  test.may_fail = may_fail;
}

void ended(Result result) {
  // Several tests may have one name, and then all of them must pass.
  if (test.is_running && (test.result == nullptr || result == Result::failed)) {
    test.result = result == Result::passed   ? "passed"
                  : result == Result::failed ? "failed"
                                             : "skipped";
  }
  test.is_running = false;
}

void assertion_failed(const std::string& file, std::size_t line, const std::string& text) {
  if (note_failure()) {
    report({"assertion", file, std::to_string(line), text});
  }
}

void exception_escaped(const std::string& text) {
  if (note_failure()) {
    report({"exception", text});
    if (report_throw != nullptr) {
      report_throw();
    }
  }
}

}  // namespace __grader

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

/// A framework's own handlers would turn a crash into a failed assertion, and hide its address.
extern "C" int __wrap_sigaction(int signal, const struct sigaction* action, struct sigaction* old) {
  const bool is_crash = signal == SIGSEGV || signal == SIGABRT || signal == SIGFPE ||
                        signal == SIGILL || signal == SIGTERM;
  return __real_sigaction(signal, is_crash ? nullptr : action, old);
}

/// GoogleTest captures output in a file in /tmp, where a sandboxed program may not write.
extern "C" int __wrap_mkstemp(char* name) {
  if (std::strstr(name, "/tmp/") == name) {
    std::copy_n(".////", std::strlen("/tmp/"), name);
  }
  return __real_mkstemp(name);
}

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

int main(int argc, char** argv) {
  using namespace __grader;
  static const std::vector<std::string> names = wanted_tests();
  report({"main"});
  if (names.empty()) {
    list_tests(argc, argv);
  } else {
    test.name = &names.back();
    run_tests(names, argc, argv);
  }
  std::cout.flush();
  std::fflush(stdout);
  const char* result = test.result == nullptr ? "absent" : test.result;
  const bool passed = std::strcmp(result, "passed") == 0;
  const bool leaks = passed && report_leak != nullptr && report_leak(nullptr);
  if (::getpid() == own_process) {
    report({"end", passed ? token.data() : "", result, leaks ? "leak" : ""});
  }
  ::_exit(0);
}
