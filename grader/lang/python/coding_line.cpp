#include "grader/lang/python/coding_line.hpp"

#include <algorithm>
#include <optional>

#include "grader/intake/names.hpp"
#include "grader/util/decoding.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::intake {
namespace {

/// The encoding that a comment on one of the first two lines names, as PEP 263 has it.
std::string_view coding_in(std::string_view text) {
  constexpr std::string_view letters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
  for (int number = 0; number < 2 && !text.empty(); ++number) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(whole.size() + 1, text.size()));
    const std::string_view line = trim(whole);
    if (!line.empty() && !line.starts_with('#')) {
      break;
    }
    if (const auto at = std::min(line.find("coding:"), line.find("coding="));
        at != std::string_view::npos) {
      const std::string_view rest = trim(line.substr(at + 7));
      return rest.substr(0, rest.find_first_not_of(letters));
    }
  }
  return {};
}

/// Python and iconv punctuate the names of encodings differently.
std::optional<std::string> convert_from_python(const std::string& bytes, std::string_view coding) {
  std::string dashed = caseless(coding);
  std::ranges::replace(dashed, '_', '-');
  std::string bare = dashed;
  std::erase(bare, '-');
  if (is_one_of(bare, {"shiftjis", "sjis"})) {
    return to_utf8(bytes, "CP932");  // iconv's own Shift JIS turns backslashes into yen signs.
  }
  const auto text = to_utf8(bytes, bare == "macroman" ? "MACINTOSH" : dashed);
  return text ? text : to_utf8(bytes, bare);
}

}  // namespace

void obey_coding_line(const std::string& bytes, SourceText& source) {
  const std::string coding(coding_in(source.text));
  const bool is_ascii = std::ranges::all_of(bytes, [](char byte) { return (byte & 0x80) == 0; });
  if (coding.empty() || (is_ascii && source.encoding.empty())) {
    return;
  }
  if (source.encoding == "Windows-1252") {
    if (const auto declared = convert_from_python(bytes, coding)) {
      source.encoding = coding;
      source.text = decode_text(*declared);
    }
  }
  if (const auto stale = coding_in(source.text); !stale.empty() && caseless(coding) != "utf-8") {
    source.text.replace(static_cast<std::size_t>(stale.data() - source.text.data()), stale.size(),
                        "utf-8");
  }
}

}  // namespace grader::intake
