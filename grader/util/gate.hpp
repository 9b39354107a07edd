#pragma once

#include <mutex>
#include <shared_mutex>

namespace grader {

/// Lets threads work side by side, until one asks to work alone. That one waits only for work that
/// is under way, which a std::shared_mutex does not promise.
class Gate {
 public:
  [[nodiscard]] std::shared_lock<std::shared_mutex> together() {
    const std::scoped_lock queue(turnstile_);
    return std::shared_lock(room_);
  }

  [[nodiscard]] std::unique_lock<std::shared_mutex> alone() {
    const std::scoped_lock queue(turnstile_);
    return std::unique_lock(room_);
  }

 private:
  std::mutex turnstile_;
  std::shared_mutex room_;
};

}  // namespace grader
