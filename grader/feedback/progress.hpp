#pragma once

#include <cstddef>
#include <mutex>

namespace grader {

/// A bar on standard error, drawn only on a terminal, and wiped when this is destroyed.
class Progress {
 public:
  explicit Progress(std::size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// From any thread.
  void advance();

 private:
  void draw() const;

  std::size_t total_;
  std::size_t done_ = 0;
  bool is_shown_;
  std::mutex mutex_;
};

}  // namespace grader
