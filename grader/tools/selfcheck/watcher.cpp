#include "grader/tools/selfcheck/watcher.hpp"

#include <poll.h>
#include <sys/inotify.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <thread>
#include <utility>

#include "grader/assignment/assignment.hpp"

namespace grader::selfcheck {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds rest(100);
constexpr milliseconds between_looks(1000);
constexpr int max_rests = 20;
constexpr std::size_t max_entries = 5000;

}  // namespace

Watcher::Watcher(Targets targets)
    : targets_(std::move(targets)),
      events_(::inotify_init1(IN_CLOEXEC | IN_NONBLOCK)),
      seen_(look()) {}

void Watcher::await_change() {
  for (Snapshot now = look();; now = look()) {
    // Wait for changes to stop: an editor may move the file away, then write another in its place.
    for (int rests = 0; now != seen_ && rests < max_rests; ++rests) {
      std::this_thread::sleep_for(rest);
      if (const Snapshot earlier = std::exchange(now, look()); earlier == now) {
        break;
      }
    }
    if (std::exchange(seen_, now) != now) {
      return;
    }
    await_event();
  }
}

void Watcher::await_event() {
  pollfd due{.fd = events_.get(), .events = POLLIN};  // Without inotify, this only sleeps.
  if (::poll(&due, 1, static_cast<int>(between_looks.count())) > 0) {
    std::this_thread::sleep_for(rest / 5);  // Limits the work done for a busy folder.
    for (std::array<char, 4096> unread{};
         ::read(events_.get(), unread.data(), unread.size()) > 0;) {
    }
  }
}

bool Watcher::matters(const fs::path& file) const {
  return language_of_source(file) || is_header(file) ||
         std::ranges::count(targets_.names, file.filename().string()) > 0;
}

bool Watcher::is_skipped(const fs::path& folder) const {
  return std::ranges::any_of(targets_.skipped, [&](const fs::path& skipped) {
    std::error_code absent;
    return fs::equivalent(folder, skipped, absent);
  });
}

/// Lists breadth first, so that the files at the top are seen before `max_entries` is reached.
Watcher::Snapshot Watcher::look() {
  Snapshot files;
  std::size_t entries = 0;
  for (std::deque waiting(targets_.folders.begin(), targets_.folders.end());
       !waiting.empty() && entries < max_entries; waiting.pop_front()) {
    ::inotify_add_watch(events_.get(), waiting.front().c_str(),
                        IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE);
    std::error_code error;
    for (fs::directory_iterator entry(waiting.front(), error), end; entry != end;
         entry.increment(error), ++entries) {
      const fs::path& path = entry->path();
      struct stat status {};
      if (path.filename().string().starts_with('.') || ::lstat(path.c_str(), &status) != 0) {
        continue;
      }
      if (S_ISDIR(status.st_mode) && !is_skipped(path)) {
        waiting.push_back(path);
      } else if (matters(path)) {
        files[path] = {status.st_ino, status.st_size,
                       status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec};
      }
    }
  }
  return files;
}

}  // namespace grader::selfcheck
