#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace grader::steps {

/// A Python string: immutable, shared bytes that are normally UTF-8. A stray byte counts as one
/// character, as it does under Python's "surrogateescape".
class Str {
 public:
  explicit Str(std::string bytes);

  const std::string& bytes() const { return *bytes_; }

  /// In characters.
  std::size_t size() const { return size_; }

 private:
  std::shared_ptr<const std::string> bytes_;
  std::size_t size_ = 0;
};

struct Character {
  std::string_view bytes;
  char32_t code;  ///< U+DC80 to U+DCFF for a stray byte.

  bool is_printable() const;
  bool is_space() const;
};

/// Removes the first character from a text that is not empty.
Character take_character(std::string_view& text);

}  // namespace grader::steps
