#pragma once

#include <cstddef>
#include <mutex>

namespace grader {

/// A progress bar on standard error. It is drawn only on a terminal, and the destructor erases it.
class Progress {
 public:
  explicit Progress(std::size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Counts one more item as done. Any thread may call it.
  void advance();

 private:
  void draw() const;

  std::size_t total_;
  std::size_t done_ = 0;
  bool is_shown_;
  std::mutex mutex_;
};

}  // namespace grader
