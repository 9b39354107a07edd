#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <string>
#include <thread>

#include "grader/sandbox/probe/acts.hpp"

namespace probe {
namespace {

constexpr std::size_t megabyte = 1 << 20;
constexpr unsigned lifetime_seconds = 20;  ///< Ends whatever a failing test leaves running.

/// An act that repeats a step as often as its argument says, or until the step fails.
Act repeating(int (*step)(int index)) {
  return [step](const std::string& count) {
    int error = 0;
    for (int index = 0; index < std::stoi(count) && error == 0; ++index) {
      error = step(index);
    }
    return error;
  };
}

int spin(const std::string& milliseconds) {
  const std::clock_t end = std::clock() + std::stol(milliseconds) * (CLOCKS_PER_SEC / 1000);
  while (std::clock() < end) {
  }
  return 0;
}

int nap(const std::string& milliseconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(std::stoi(milliseconds)));
  return 0;
}

int allocate(std::size_t size, bool touch) {
  static char* volatile kept = nullptr;
  kept = new char[size];
  if (touch) {
    std::memset(kept, 1, size);
  }
  return 0;
}

int write_kilobytes(int descriptor, std::size_t count) {
  const std::string bytes(count << 10, 'x');
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t written = ::write(descriptor, &bytes[done], bytes.size() - done);
    if (written < 0) {
      return errno;
    }
    done += static_cast<std::size_t>(written);
  }
  return 0;
}

int create(int index) {
  return ::open(std::to_string(index).c_str(), O_RDWR | O_CREAT, 0600);
}

int write_file(int index, std::size_t kilobytes) {
  const int file = create(index);
  const int error = write_kilobytes(file, kilobytes);
  ::close(file);
  return error;
}

int hold_deleted_file(int index, bool by_mapping) {
  const int file = create(index);
  ::unlink(std::to_string(index).c_str());
  const int error = write_kilobytes(file, 256);
  if (by_mapping && ::mmap(nullptr, 1, PROT_READ, MAP_PRIVATE, file, 0) != MAP_FAILED) {
    ::close(file);
  }
  return error;
}

int descend(int /*index*/) {
  return outcome(::mkdir("a-folder-with-a-long-name", 0700) | ::chdir("a-folder-with-a-long-name"));
}

int start_thread(int /*index*/) {
  pthread_attr_t small{};
  ::pthread_attr_init(&small);
  ::pthread_attr_setstacksize(&small, 128 << 10);
  const auto wait = [](void*) -> void* {
    ::sleep(lifetime_seconds);
    return nullptr;
  };
  pthread_t thread{};
  return ::pthread_create(&thread, &small, wait, nullptr);
}

/// Starts a child that sleeps while holding the probe's descriptors, and prints the child's id.
int start_child(int /*index*/) {
  const pid_t child = ::fork();
  if (child == 0) {
    ::sleep(lifetime_seconds);
    ::_exit(0);
  }
  return outcome(child < 0 ? child : ::dprintf(STDOUT_FILENO, "%d\n", child));
}

/// The acts that follow are done by a child, and then again by its parent.
int in_child_first(const std::string& /*unused*/) {
  const pid_t child = ::fork();
  return outcome(child <= 0 ? child : ::waitpid(child, nullptr, 0));
}

/// Uses memory in a second thread after the first has exited, which empties much of /proc/PID.
int eat_without_first_thread(const std::string& megabytes) {
  std::thread([size = std::stoul(megabytes) * megabyte] {
    nap("30");
    allocate(size, true);
    ::sleep(lifetime_seconds);
  }).detach();
  ::syscall(SYS_exit, 0);
  return 0;
}

}  // namespace

Acts consuming_acts() {
  return {
      {"spin", spin},
      {"sleep", nap},
      {"eat", repeating([](int) { return allocate(megabyte, true); })},
      {"reserve",
       [](auto& megabytes) { return allocate(std::stoul(megabytes) * megabyte, false); }},
      {"eat_without_first_thread", eat_without_first_thread},
      {"flood_out", repeating([](int) { return write_kilobytes(1, 1); })},
      {"flood_err", repeating([](int) { return write_kilobytes(2, 1); })},
      {"flood_channel", repeating([](int) { return write_kilobytes(4, 1); })},
      {"drip", repeating([](int) { return nap("2") | outcome(::write(1, ".", 1)); })},
      {"big_file", [](auto& kilobytes) { return write_file(0, std::stoul(kilobytes)); }},
      {"files", repeating([](int index) { return write_file(index, 256); })},
      {"empty_files", repeating([](int index) { return write_file(index, 0); })},
      {"deleted_files", repeating([](int index) { return hold_deleted_file(index, false); })},
      {"mapped_files", repeating([](int index) { return hold_deleted_file(index, true); })},
      {"descend", repeating(descend)},
      {"threads", repeating(start_thread)},
      {"children", repeating(start_child)},
      {"in_child_first", in_child_first},
      {"fork", [](auto&) { return outcome(::fork()); }},
  };
}

}  // namespace probe
