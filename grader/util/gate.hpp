#pragma once

#include <mutex>
#include <shared_mutex>

namespace grader {

/// Lets threads work together until one asks to work alone. Unlike with a plain std::shared_mutex,
/// that thread waits only for work already begun, and later arrivals queue behind it.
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
