#include "grader/intake/limits.hpp"

#include <fmt/format.h>

#include "grader/intake/file.hpp"

namespace grader::intake {

void Quota::count_file() {
  if (++files > max_files) {
    throw Refusal(fmt::format("past the limit of {} files", max_files));
  }
}

void Quota::count_bytes(std::size_t more) {
  if (more > max_bytes - bytes) {
    throw Refusal(fmt::format("unpacks past the limit of {} MB", max_bytes / megabyte));
  }
  bytes += more;
}

}  // namespace grader::intake
