#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <string_view>

#include "state.hpp"

namespace __grader {
namespace {

constexpr int requests = 3;
constexpr int replies = 4;

/// An empty input that tells the judge when it is first read.
class NoInput : public std::streambuf {
  int_type underflow() override {
    if (!std::exchange(reported_, true)) {
      send_bytes("{\"event\":\"input\"}\n");
    }
    return traits_type::eof();
  }

  bool reported_ = false;
};

std::uintptr_t stack_end = 0;

void on_segmentation_fault(int signal, siginfo_t* info, void* /*context*/) {
  constexpr std::uintptr_t margin = 1 << 20;
  const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
  if (address > stack_end - margin && address < stack_end + margin) {
    send_bytes("{\"event\":\"stack_overflow\"}\n");
  }
  ::raise(signal);
}

}  // namespace

void send_bytes(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = ::write(replies, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<Size>(written));
    } else if (errno != EINTR) {
      constexpr std::string_view advice =
          "This program answers the grader's calls. Run it with `grader check`.\n";
      [[maybe_unused]] const auto ignored = ::write(2, advice.data(), advice.size());
      ::_exit(2);
    }
  }
}

void send(const Json& message) {
  // Flush first: the judge collects the printed output as soon as a message arrives.
  std::cout.flush();
  std::fflush(stdout);
  send_bytes(message.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
}

Json receive() {
  static std::string pending;
  auto end = pending.find('\n');
  while (end == std::string::npos) {
    static std::array<char, 1 << 16> chunk;
    const auto count = ::read(requests, chunk.data(), chunk.size());
    if (count > 0) {
      const Size searched = pending.size();
      end = pending.append(chunk.data(), static_cast<Size>(count)).find('\n', searched);
    } else if (count == 0 || errno != EINTR) {
      ::_exit(0);
    }
  }
  Json message = Json::parse(pending.data(), pending.data() + end);
  pending.erase(0, end + 1);
  return message;
}

void prepare_process() {
  static const std::ios_base::Init streams;  // Before GCC 13, the library does not do this.

  // Otherwise each thread would reserve a stack as large as the main one, in limited address space.
  pthread_attr_t threads;
  ::pthread_attr_init(&threads);
  ::pthread_attr_setstacksize(&threads, Size{8} << 20);
  ::pthread_setattr_default_np(&threads);

  std::cin.rdbuf(new NoInput);

  rlimit limit{};
  ::getrlimit(RLIMIT_STACK, &limit);
  stack_end = reinterpret_cast<std::uintptr_t>(&limit) - limit.rlim_cur;
  static std::array<char, 1 << 16> spare_stack;
  const stack_t stack{.ss_sp = spare_stack.data(), .ss_size = spare_stack.size()};
  ::sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_sigaction = on_segmentation_fault;
  action.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND);
  ::sigaction(SIGSEGV, &action, nullptr);
}

}  // namespace __grader
