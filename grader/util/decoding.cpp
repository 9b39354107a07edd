#include "grader/util/decoding.hpp"

#include <iconv.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cstdint>
#include <memory>
#include <mutex>
#include <numeric>

#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

/// Converts from a Unicode encoding. `on_invalid` deals with the bytes that are not valid in it.
std::string convert(std::string_view bytes, const char* charset, UConverterToUCallback on_invalid) {
  UErrorCode error = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(charset, &error));
  ucnv_setToUCallBack(converter.getAlias(), on_invalid, nullptr, nullptr, nullptr, &error);
  std::string text;
  icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), converter.getAlias(), error)
      .toUTF8String(text);
  if (error > U_ZERO_ERROR) {
    throw Fault(std::string("cannot decode text: ") + u_errorName(error));
  }
  return text;
}

/// Reads the invalid bytes of a UTF-8 text as Windows-1252. The rest is left as it is, since a
/// UTF-8 file may hold one pasted comment.
void as_windows_1252(const void* /*context*/, UConverterToUnicodeArgs* output, const char* bytes,
                     int size, UConverterCallbackReason reason, UErrorCode* error) {
  static const icu::UnicodeString letters = [] {
    std::array<char, 256> all{};
    std::iota(all.begin(), all.end(), '\0');
    return icu::UnicodeString(all.data(), all.size(), "windows-1252");
  }();
  if (reason <= UCNV_IRREGULAR) {
    icu::UnicodeString read;
    for (const char byte : std::string_view(bytes, static_cast<std::size_t>(size))) {
      read += letters[static_cast<unsigned char>(byte)];
    }
    *error = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(output, read.getBuffer(), read.length(), 0, error);
  }
}

/// Removes any byte order mark, and returns the Unicode encoding that the bytes are in.
std::string take_encoding(std::string_view& bytes) {
  UErrorCode error = U_ZERO_ERROR;
  int mark = 0;
  const char* marked =
      ucnv_detectUnicodeSignature(bytes.data(), static_cast<int>(bytes.size()), &mark, &error);
  // No editor saves the other encodings that ICU knows a mark for, and UTF-7's is plain ASCII.
  if (marked != nullptr &&
      is_one_of(marked, {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})) {
    bytes.remove_prefix(static_cast<std::size_t>(mark));
    return marked;
  }
  // Without a mark, UTF-16 shows in the zero halves of its first two characters.
  if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) &&
      bytes[bytes[0] == 0 ? 2 : 3] == 0) {
    return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
  }
  return "UTF-8";
}

}  // namespace

DecodedText decode(std::string_view bytes) {
  const std::string saved = take_encoding(bytes);
  DecodedText decoded;
  if (saved != "UTF-8") {
    decoded = {convert(bytes, saved.c_str(), UCNV_TO_U_CALLBACK_SKIP), saved.substr(0, 6)};
  } else if (!is_utf8(bytes)) {
    decoded = {convert(bytes, "UTF-8", as_windows_1252), "Windows-1252"};
  } else {
    decoded.text = bytes;
  }
  boost::replace_all(decoded.text, "\r\n", "\n");
  std::ranges::replace(decoded.text, '\r', '\n');
  return decoded;
}

std::string decode_text(std::string_view bytes) {
  return decode(bytes).text;
}

std::string decode_name(const std::string& bytes) {
  return is_utf8(bytes) ? bytes : to_utf8(bytes, "CP437").value_or(printable_line(bytes));
}

/// This uses iconv, since ICU's tables differ from Python's for character sets such as cp874.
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
