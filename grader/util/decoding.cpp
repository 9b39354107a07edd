#include "grader/util/decoding.hpp"

#include <iconv.h>

#include <boost/locale/encoding_utf.hpp>
#include <cstdint>
#include <memory>
#include <mutex>

#include "grader/util/unicode.hpp"

namespace grader {
namespace {

using boost::locale::conv::utf_to_utf;

// These two do not use iconv, whose character sets are files that a bundled C library may lack.

std::string from_utf16(std::string_view bytes, bool is_big_endian) {
  std::u16string units;
  for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
    const auto high = static_cast<unsigned char>(bytes[is_big_endian ? 0 : 1]);
    const auto low = static_cast<unsigned char>(bytes[is_big_endian ? 1 : 0]);
    units += static_cast<char16_t>(high << 8 | low);
  }
  return utf_to_utf<char>(units);
}

/// Converts only the bytes that are not UTF-8, since a UTF-8 file may hold one pasted comment.
std::string from_utf8_or_windows_1252(std::string_view bytes) {
  constexpr std::u16string_view from_0x80 = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
  std::string text;
  for (auto valid = valid_utf8_size(bytes); valid < bytes.size(); valid = valid_utf8_size(bytes)) {
    const auto byte = static_cast<unsigned char>(bytes[valid]);
    const char16_t letter = byte < 0xa0 ? from_0x80[byte - 0x80U] : char16_t{byte};
    text.append(bytes.substr(0, valid)).append(utf_to_utf<char>(&letter, &letter + 1));
    bytes.remove_prefix(valid + 1);
  }
  return text.append(bytes);
}

DecodedText detect_and_convert(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    return {from_utf16(bytes.substr(2), bytes[0] == '\xfe'), "UTF-16"};
  }
  // UTF-16 without a byte order mark is recognised by the zero halves of its first two characters.
  if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) &&
      (bytes[0] == 0 ? bytes[2] : bytes[3]) == 0) {
    return {from_utf16(bytes, bytes[0] == 0), "UTF-16"};
  }
  bytes.remove_prefix(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
  if (is_utf8(bytes)) {
    return {std::string(bytes), ""};
  }
  return {from_utf8_or_windows_1252(bytes), "Windows-1252"};
}

}  // namespace

DecodedText decode(std::string_view bytes) {
  const DecodedText saved = detect_and_convert(bytes);
  DecodedText decoded{.encoding = saved.encoding};
  char previous = 0;
  for (const char byte : saved.text) {
    if (byte != '\n' || previous != '\r') {
      decoded.text += byte == '\r' ? '\n' : byte;
    }
    previous = byte;
  }
  return decoded;
}

std::string decode_text(std::string_view bytes) {
  return decode(bytes).text;
}

std::string decode_name(const std::string& bytes) {
  return is_utf8(bytes) ? bytes : to_utf8(bytes, "CP437").value_or(printable_line(bytes));
}

std::optional<std::string> to_utf8(std::string bytes, const std::string& charset) {
  // The C library loads and unloads character sets under a lock that ThreadSanitizer cannot see.
  static std::mutex loading;
  const std::scoped_lock lock(loading);
  iconv_t converter = ::iconv_open("UTF-8", charset.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return std::nullopt;
  }
  const std::unique_ptr<void, decltype(&::iconv_close)> owner(converter, &::iconv_close);
  std::string text(bytes.size() * 4, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  if (::iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1)) {
    return std::nullopt;
  }
  ::iconv(converter, nullptr, nullptr, &out, &out_left);  // Flushes a last buffered letter.
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace grader
