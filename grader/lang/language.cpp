#include "grader/lang/language.hpp"

#include <algorithm>

#include "grader/lang/support.hpp"

namespace grader {
namespace {

std::vector<const LanguageSupport*>& registered_languages() {
  static std::vector<const LanguageSupport*> languages;
  return languages;
}

}  // namespace

const LanguageTraits* Language::operator->() const {
  return &support().traits();
}

const LanguageSupport& Language::support() const {
  return *registered_languages().at(number);
}

void register_languages(std::vector<const LanguageSupport*> languages) {
  registered_languages() = std::move(languages);
}

std::vector<Language> all_languages() {
  std::vector<Language> all;
  while (all.size() < registered_languages().size()) {
    all.push_back({all.size()});
  }
  return all;
}

std::optional<Language> language_with_key(std::string_view key) {
  for (const Language language : all_languages()) {
    if (language->key == key) {
      return language;
    }
  }
  return std::nullopt;
}

std::optional<Language> language_of_source(const std::filesystem::path& file) {
  for (const Language language : all_languages()) {
    if (std::ranges::count(language->extensions, file.extension().string()) > 0) {
      return language;
    }
  }
  return std::nullopt;
}

}  // namespace grader
