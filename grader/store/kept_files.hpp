#pragma once

#include <cstddef>
#include <string>
#include <system_error>

#include "grader/util/files.hpp"

namespace grader {

/// The size limit for reading a file in RESULTS. It is generous, since the grader wrote the file.
constexpr std::size_t max_kept_bytes = std::size_t{1} << 30;

/// File names in evidence/. The ledger is stored twice, since it cannot be fully rebuilt.
constexpr const char* ledger_file = "ledger.json";
constexpr const char* ledger_copy = "ledger-copy.json";
constexpr const char* journal_file = "journal.jsonl";
constexpr const char* repairs_file = "repairs.json";

/// In RESULTS itself. `grader similar` writes it.
constexpr const char* similar_file = "similar.html";

inline bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// Empty if there is no such file. Throws InputError.
inline std::string text_if_any(const fs::path& file) {
  return is_there(file) ? read_file(file, max_kept_bytes) : "";
}

}  // namespace grader
