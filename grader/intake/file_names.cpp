#include "grader/intake/file_names.hpp"

#include <algorithm>

#include "grader/intake/names.hpp"
#include "grader/util/text.hpp"

namespace grader::intake {
namespace {

constexpr std::size_t max_earlier_names = 8;

std::optional<Language> language_of_suffix(const std::string& name) {
  if (const auto exact = language_of_source(name)) {  // Only case tells .C from .c.
    return exact;
  }
  const std::string suffix = suffix_of(name);
  for (const Language language : all_languages()) {
    if (std::ranges::count(language->extensions, suffix) > 0 ||
        std::ranges::count(language->rescued_extensions, suffix) > 0) {
      return language;
    }
  }
  return std::nullopt;
}

bool is_uuid(std::string_view text) {
  return text.size() == 36 && std::ranges::count(text, '-') == 4 &&
         text.find_first_not_of("0123456789abcdef-") == std::string_view::npos;
}

/// Whether `mark` is a suffix added to a second copy of a file: " (1)" by a browser, "-2" or a UUID
/// by Canvas, " 2" or " copy" by macOS, " - Copy" by Windows.
bool is_copy_mark(std::string_view mark) {
  if (mark.starts_with(" - ")) {
    mark.remove_prefix(2);
  }
  const auto is_count = [](std::string_view text) { return text.size() <= 3 && is_number(text); };
  const std::string_view bare = trim(mark);
  if (bare.starts_with('(') && bare.ends_with(')')) {
    return is_count(bare.substr(1, bare.size() - 2));
  }
  const std::string_view word = mark.substr(1);
  return (mark.front() == ' ' || mark.front() == '-') &&
         (bare.empty() || is_count(word) || is_uuid(word) ||
          is_one_of(caseless(word), {"copy", "copia"}));
}

std::optional<std::string> without_copy_mark(const std::string& text) {
  constexpr std::string_view openers = " -(";
  for (auto at = text.find_first_of(openers, 1); at != std::string::npos;
       at = text.find_first_of(openers, at + 1)) {
    if (is_copy_mark(std::string_view(text).substr(at))) {
      return text.substr(0, at);
    }
  }
  return std::nullopt;
}

std::optional<std::string> earlier_name(const std::string& name) {
  if (auto unmarked = without_copy_mark(name)) {
    return unmarked;
  }
  const auto dot = name.rfind('.');
  if (dot == std::string::npos) {
    return std::nullopt;
  }
  const std::string stem = name.substr(0, dot);
  if (const auto unmarked = without_copy_mark(stem)) {
    return *unmarked + name.substr(dot);
  }
  // When the system hides extensions, an editor may add a second one: ex1.cpp.txt, ex1.cpp.cpp.
  const bool doubled = suffix_of(name) == ".txt" || suffix_of(name) == suffix_of(stem);
  return doubled && !suffix_of(stem).empty() ? std::optional(stem) : std::nullopt;
}

}  // namespace

std::vector<std::string> earlier_names(const std::string& name) {
  std::vector<std::string> names{base_of(name)};
  while (names.size() < max_earlier_names) {
    auto earlier = earlier_name(names.back());
    if (!earlier) {
      break;
    }
    names.push_back(std::move(*earlier));
  }
  return names;
}

std::optional<Language> language_of(const std::string& name) {
  return language_of_suffix(original_name(name));
}

const Exercise* exercise_named(const std::string& name, const Assignment& assignment) {
  // Try the longest name first, since ex1-2 may be an exercise as well as ex1.
  for (const std::string& earlier : earlier_names(name)) {
    if (!language_of_suffix(earlier)) {
      continue;
    }
    const std::string stem = earlier.substr(0, earlier.rfind('.'));
    if (const Exercise* exact = assignment.find_exercise(stem)) {
      return exact->needs_listed_files ? nullptr : exact;
    }
    const auto found = std::ranges::find(assignment.exercises, caseless(stem),
                                         [](const Exercise& each) { return caseless(each.name); });
    if (found != assignment.exercises.end()) {
      return found->needs_listed_files ? nullptr : &*found;
    }
  }
  return nullptr;
}

bool is_named_as_document(const std::string& name) {
  return is_one_of(suffix_of(original_name(name)),
                   {".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".ppt", ".pptx", ".odp",
                    ".png", ".jpg", ".jpeg", ".heic", ".webp", ".gif", ".bmp", ".tiff"});
}

bool is_notebook(const std::string& name) {
  return suffix_of(original_name(name)) == ".ipynb";
}

bool is_web_page(std::string_view name) {
  return is_one_of(suffix_of(name), {".html", ".htm"});
}

bool is_given(const std::string& name, const Assignment& assignment) {
  return std::ranges::any_of(earlier_names(name), [&](const std::string& earlier) {
    return std::ranges::count(assignment.given, earlier, &SourceFile::name) > 0 ||
           std::ranges::any_of(assignment.given_files, [&](const GivenFile& given) {
             return given.name.filename() == earlier;
           });
  });
}

}  // namespace grader::intake
