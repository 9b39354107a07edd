#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace grader {

struct DecodedText {
  std::string text;      ///< UTF-8, with LF line ends.
  std::string encoding;  ///< Such as "UTF-16" or "Windows-1252". Empty if the bytes were UTF-8.
};

/// Like decode_text(), and also says which encoding it found.
DecodedText decode(std::string_view bytes);

/// Returns a file's name as UTF-8. Other names are read as code page 437, the zip format's default.
std::string decode_name(const std::string& bytes);

/// Returns nothing if iconv does not know `charset`, or if the bytes are not valid in it.
std::optional<std::string> to_utf8(std::string bytes, const std::string& charset);

}  // namespace grader
