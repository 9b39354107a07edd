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

/// How much may be listed and unpacked, and how much has been.
struct Quota {
  std::size_t max_files;
  std::size_t max_bytes;
  std::size_t files = 0;
  std::size_t bytes = 0;

  // These throw Refusal past a limit.
  void count_file();
  void count_bytes(std::size_t more);
};

constexpr Quota student_quota{5'000, 256 * megabyte};
constexpr Quota class_quota{200'000, 4096 * megabyte};

}  // namespace grader::intake
