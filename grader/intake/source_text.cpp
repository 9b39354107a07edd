#include "grader/intake/source_text.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "grader/intake/limits.hpp"
#include "grader/intake/names.hpp"
#include "grader/intake/notebook.hpp"
#include "grader/intake/web_text.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::intake {
namespace {

bool is_document(std::string_view bytes) {
  constexpr std::array signatures = {"PK\3\4",           "%PDF-",   "{\\rtf",       "\177ELF",
                                     "\xd0\xcf\x11\xe0", "\x89PNG", "\xff\xd8\xff", "Rar!",
                                     "7z\xbc\xaf"};
  return std::ranges::any_of(signatures,
                             [&](const char* signature) { return bytes.starts_with(signature); });
}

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
    return convert(bytes, "CP932");  // iconv's own Shift JIS turns backslashes into yen signs.
  }
  const auto text = convert(bytes, bare == "macroman" ? "MACINTOSH" : dashed);
  return text ? text : convert(bytes, bare);
}

}  // namespace

SourceText read_text(const File& file, Language language) {
  const std::string bytes =
      file.read(is_notebook(file.name) ? max_notebook_bytes : max_source_bytes);
  if (is_document(bytes)) {
    throw Refusal("not plain text, but a document, an archive or a program", file.name);
  }
  SourceText source{.text = decode_text(bytes), .sha256 = sha256(bytes)};
  if (auto code = code_of_notebook(source.text)) {
    if (code->size() > max_source_bytes) {
      throw Refusal(too_large(max_source_bytes), file.name);
    }
    return {.text = std::move(*code), .sha256 = source.sha256, .is_from_notebook = true};
  }
  if (is_notebook(file.name) && trim(source.text).starts_with('{')) {
    throw Refusal("a notebook that is damaged, or older than version 4", file.name);
  }
  const bool is_wide =
      bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
      (bytes.find('\0') != std::string::npos && source.text.find('\0') == std::string::npos);
  const std::string coding(language == Language::python ? coding_in(source.text) : "");
  if (is_wide) {
    source.encoding = "UTF-16";
  } else if (!is_utf8(bytes)) {
    const auto declared = coding.empty() ? std::nullopt : convert_from_python(bytes, coding);
    source.encoding = declared ? coding : "Windows-1252";
    source.text = declared ? decode_text(*declared) : source.text;
  }
  const bool is_ascii = std::ranges::all_of(bytes, [](char byte) { return (byte & 0x80) == 0; });
  if (!coding.empty() && (is_wide || !is_ascii) && caseless(coding) != "utf-8") {
    if (const auto stale = coding_in(source.text); !stale.empty()) {
      source.text.replace(static_cast<std::size_t>(stale.data() - source.text.data()), stale.size(),
                          "utf-8");
    }
  }
  if (is_web_page(file.name)) {
    source.text = text_of_page(source.text);
  }
  return source;
}

Language language_in(std::string_view text) {
  std::ptrdiff_t cpp_lead = 0;
  for (const std::string_view whole : lines_of(text)) {
    const std::string_view line = trim(whole);
    if (line.starts_with("#include") || line.ends_with(';') || line.ends_with("; }")) {
      ++cpp_lead;
    } else if (line.starts_with("def ") || line.starts_with("import ") ||
               line.starts_with("print(")) {
      --cpp_lead;
    }
  }
  return cpp_lead < 0 ? Language::python : Language::cpp;
}

}  // namespace grader::intake
