#include "grader/util/decoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

/// The only place where bytes become text. `on_invalid` deals with bytes that `charset` lacks.
std::optional<std::string> convert(std::string_view bytes, const char* charset,
                                   UConverterToUCallback on_invalid) {
  UErrorCode error = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(charset, &error));
  ucnv_setToUCallBack(converter.getAlias(), on_invalid, nullptr, nullptr, nullptr, &error);
  std::string text;
  icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), converter.getAlias(), error)
      .toUTF8String(text);
  return error > U_ZERO_ERROR ? std::nullopt : std::optional(std::move(text));
}

/// Takes only the bytes that are not UTF-8, since a UTF-8 file may hold one pasted comment.
void as_windows_1252(const void* /*context*/, UConverterToUnicodeArgs* output, const char* bytes,
                     int size, UConverterCallbackReason reason, UErrorCode* error) {
  if (reason <= UCNV_IRREGULAR) {
    const icu::UnicodeString letters(bytes, size, "windows-1252");
    *error = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(output, letters.getBuffer(), letters.length(), 0, error);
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
    decoded = {convert(bytes, saved.c_str(), UCNV_TO_U_CALLBACK_SKIP).value(), saved.substr(0, 6)};
  } else if (!is_utf8(bytes)) {
    decoded = {convert(bytes, "UTF-8", as_windows_1252).value(), "Windows-1252"};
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
  return is_utf8(bytes) ? bytes : to_utf8(bytes, "cp437").value();
}

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& charset) {
  return convert(bytes, charset.c_str(), UCNV_TO_U_CALLBACK_STOP);
}

}  // namespace grader
