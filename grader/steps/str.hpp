#pragma once

#include <cstddef>
#include <functional>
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

/// Without the unwanted characters at either end.
std::string_view strip(std::string_view text,
                       const std::function<bool(Character)>& unwanted = &Character::is_space);

/// Like std::string_view::find(), but in linear time whatever the texts, and for fuel.
std::size_t find_text(std::string_view text, std::string_view needle);

constexpr bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

}  // namespace grader::steps
