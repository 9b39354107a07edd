#include "grader/intake/limits.hpp"

#include <fmt/format.h>

#include "grader/intake/file.hpp"

namespace grader::intake {

void Budget::count_file() {
  if (++spent_.files > allowance_.files) {
    throw Refusal(fmt::format("past the limit of {} files", allowance_.files));
  }
}

void Budget::count_bytes(std::size_t bytes) {
  if (bytes > allowance_.bytes - spent_.bytes) {
    throw Refusal(fmt::format("unpacks past the limit of {} MB", allowance_.bytes / megabyte));
  }
  spent_.bytes += bytes;
}

}  // namespace grader::intake
