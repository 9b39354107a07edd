#include "grader/util/decoding.hpp"

#include <iconv.h>

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>

#include "grader/util/errors.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

/// Like to_utf8(), except that a `unit` other than 0 makes invalid input acceptable: the input must
/// then be whole units of that many bytes, and each invalid unit becomes U+FFFD.
std::optional<std::string> run_iconv(std::string bytes, const std::string& charset,
                                     std::size_t unit) {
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
  while (::iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1)) {
    if (unit == 0) {
      return std::nullopt;
    }
    const std::size_t written = std::string_view("\ufffd").copy(out, out_left);
    out += written;
    out_left -= written;
    in += unit;
    in_left -= unit;
  }
  ::iconv(converter, nullptr, nullptr, &out, &out_left);  // Flushes a last buffered letter.
  text.resize(text.size() - out_left);
  return text;
}

/// Converts any bytes from a character set that every machine should have, in units of `unit`
/// bytes. An incomplete last unit is dropped. Throws Fault.
std::string from_units(std::string_view bytes, const std::string& charset, std::size_t unit) {
  bytes.remove_suffix(bytes.size() % unit);
  if (auto text = run_iconv(std::string(bytes), charset, unit)) {
    return *std::move(text);
  }
  throw Fault("the C library's iconv cannot read " + charset + "; install its gconv modules");
}

/// The UTF-8 for each byte. Windows reads its five unassigned bytes as Latin-1; iconv rejects them.
std::array<std::string, 256> windows_1252_table() {
  constexpr std::string_view unassigned = "\x81\x8d\x8f\x90\x9d";
  std::array<std::string, 256> table;
  for (std::size_t code = 0; code < table.size(); ++code) {
    const std::string byte(1, static_cast<char>(code));
    const bool is_assigned = unassigned.find(byte) == std::string_view::npos;
    table[code] = from_units(byte, is_assigned ? "CP1252" : "ISO-8859-1", 1);
  }
  return table;
}

/// Converts only the bytes that are not UTF-8, since a UTF-8 file may hold one pasted comment.
std::string from_utf8_or_windows_1252(std::string_view bytes) {
  static const auto table = windows_1252_table();
  std::string text;
  for (auto valid = valid_utf8_size(bytes); valid < bytes.size(); valid = valid_utf8_size(bytes)) {
    text.append(bytes.substr(0, valid)).append(table[static_cast<unsigned char>(bytes[valid])]);
    bytes.remove_prefix(valid + 1);
  }
  return text.append(bytes);
}

DecodedText detect_and_convert(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    return {from_units(bytes.substr(2), bytes[0] == '\xfe' ? "UTF-16BE" : "UTF-16LE", 2), "UTF-16"};
  }
  // UTF-16 without a byte order mark is recognised by the zero halves of its first two characters.
  if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) &&
      (bytes[0] == 0 ? bytes[2] : bytes[3]) == 0) {
    return {from_units(bytes, bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE", 2), "UTF-16"};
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

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& charset) {
  return run_iconv(std::string(bytes), charset, 0);
}

}  // namespace grader
