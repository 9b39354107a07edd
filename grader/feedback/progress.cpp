#include "grader/feedback/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "grader/feedback/style.hpp"

namespace grader {

Progress::Progress(std::size_t total)
    : total_(total), is_shown_(total > 0 && is_terminal(STDERR_FILENO)) {
  draw();
}

Progress::~Progress() {
  if (is_shown_) {
    std::fputs("\r\x1b[K", stderr);
  }
}

void Progress::advance() {
  const std::scoped_lock lock(mutex_);
  ++done_;
  draw();
}

void Progress::draw() const {
  constexpr std::size_t width = 40;
  if (is_shown_) {
    const std::size_t filled = width * done_ / total_;
    fmt::print(stderr, "\r[{:#<{}}{:.<{}}] {}/{}", "", filled, "", width - filled, done_, total_);
  }
}

}  // namespace grader
