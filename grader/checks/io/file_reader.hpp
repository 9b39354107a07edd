#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "grader/util/descriptor.hpp"

namespace grader::programs {

/// Reads a file of any size, a block at a time. Errors throw Fault, and never look like the end.
class FileReader {
 public:
  explicit FileReader(const std::filesystem::path& file, std::uint64_t start = 0);

  /// The next bytes, which stay valid until this is called again. Empty only at the end.
  std::string_view peek() {
    if (rest_.empty()) {
      refill();
    }
    return rest_;
  }

  /// Moves past `count` of the bytes that peek() returned.
  void skip(std::size_t count) {
    rest_.remove_prefix(count);
    offset_ += count;
  }

  /// Reads `count` bytes, or fewer at the end of the file.
  std::string take(std::size_t count);

  bool at_end() { return peek().empty(); }
  std::uint64_t offset() const { return offset_; }

 private:
  void refill();
  [[noreturn]] void fail() const;

  std::filesystem::path file_;
  Descriptor descriptor_;
  std::uint64_t offset_;
  std::string block_;
  std::string_view rest_;
};

}  // namespace grader::programs
