#pragma once

#include <cstddef>

namespace grader::intake {

constexpr std::size_t megabyte = std::size_t{1} << 20;

constexpr std::size_t max_source_bytes = megabyte;
constexpr std::size_t max_notebook_bytes = 32 * megabyte;  ///< A notebook holds pictures too.
constexpr std::size_t max_executable_bytes = 32 * megabyte;
constexpr std::size_t max_own_files = 64;  ///< Files that one source may include or import.
constexpr std::size_t max_folder_depth = 64;
constexpr std::size_t max_archive_depth = 3;  ///< Within one student's work.

/// How much may be listed and unpacked.
struct UnpackQuota {
  std::size_t files = 0;
  std::size_t bytes = 0;
};

constexpr UnpackQuota student_allowance{5'000, 256 * megabyte};
constexpr UnpackQuota class_allowance{200'000, 4096 * megabyte};

/// Counts usage against a quota. Both functions throw Refusal when the quota is exceeded.
class Budget {
 public:
  explicit Budget(UnpackQuota allowance) : allowance_(allowance) {}

  void count_file();
  void count_bytes(std::size_t bytes);

 private:
  UnpackQuota allowance_;
  UnpackQuota spent_;
};

}  // namespace grader::intake
