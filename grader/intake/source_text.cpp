#include "grader/intake/source_text.hpp"

#include <algorithm>
#include <array>

#include "grader/intake/file_names.hpp"
#include "grader/intake/limits.hpp"
#include "grader/lang/support.hpp"
#include "grader/util/decoding.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"

namespace grader::intake {
namespace {

bool is_document(std::string_view bytes) {
  constexpr std::array signatures = {"PK\3\4",           "%PDF-",   "{\\rtf",       "\177ELF",
                                     "\xd0\xcf\x11\xe0", "\x89PNG", "\xff\xd8\xff", "Rar!",
                                     "7z\xbc\xaf"};
  return std::ranges::any_of(signatures,
                             [&](const char* signature) { return bytes.starts_with(signature); });
}

}  // namespace

SourceText read_text(const File& file, Language language) {
  const std::string bytes =
      file.read(is_notebook(file.name) ? max_notebook_bytes : max_source_bytes);
  if (is_document(bytes)) {
    throw Refusal("not plain text, but a document, an archive or a program", file.name);
  }
  DecodedText decoded = decode(bytes);
  SourceText source{std::move(decoded.text), std::move(decoded.encoding), sha256(bytes)};
  if (auto code = code_of_notebook(source.text)) {
    if (code->size() > max_source_bytes) {
      throw Refusal(too_large(max_source_bytes), file.name);
    }
    return {.text = std::move(*code), .sha256 = source.sha256, .is_from_notebook = true};
  }
  if (is_notebook(file.name) && trim(source.text).starts_with('{')) {
    throw Refusal("a notebook that is damaged, or older than version 4", file.name);
  }
  source.bytes = bytes;
  language.support().obey_declared_encoding(bytes, source);
  if (is_web_page(file.name)) {
    source.text = text_of_page(source.text);
  }
  return source;
}

Language language_in(std::string_view text) {
  const std::vector<Language> languages = all_languages();
  std::vector<std::size_t> typical_lines(languages.size());
  for (const std::string_view line : lines_of(text)) {
    const auto found = std::ranges::find_if(
        languages, [&](Language language) { return language.support().is_typical(trim(line)); });
    if (found != languages.end()) {
      ++typical_lines[found->number];
    }
  }
  return *std::ranges::max_element(languages, {},
                                   [&](Language each) { return typical_lines[each.number]; });
}

}  // namespace grader::intake
