#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace grader::steps {

/// A Python string: immutable, shared bytes that are normally UTF-8. A byte that is not valid UTF-8
/// counts as one character, as it does under Python's "surrogateescape".
class Str {
 public:
  explicit Str(std::string bytes);

  const std::string& bytes() const { return *bytes_; }

  /// The length in characters.
  std::size_t size() const { return size_; }

 private:
  std::shared_ptr<const std::string> bytes_;
  std::size_t size_ = 0;
};

struct Character {
  std::string_view bytes;
  char32_t code;  ///< U+DC80 to U+DCFF for a byte that is not valid UTF-8.

  bool is_printable() const;
  bool is_space() const;

  /// The escape sequence that Python writes for it, such as \n or \xe9.
  std::string escaped() const;
};

/// Removes and returns the first `size` bytes, or all of them if there are fewer.
std::string_view take_bytes(std::string_view& text, std::size_t size);

/// Removes and returns the first character. The text must not be empty.
Character take_character(std::string_view& text);

/// Returns the text without the unwanted characters at either end.
std::string_view strip(std::string_view text,
                       const std::function<bool(Character)>& unwanted = &Character::is_space);

/// Like std::string_view::find(), but always takes linear time, and spends fuel.
std::size_t find_text(std::string_view text, std::string_view needle);

constexpr bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

}  // namespace grader::steps
