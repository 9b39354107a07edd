#include "grader/intake/names.hpp"

#include <algorithm>

#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::intake {
namespace {

bool is_spare_folder(std::string_view name) {
  const std::string plain = caseless(name);
  return is_one_of(plain, {"build", "venv", "env", "obj", "debug", "release"}) ||
         plain.starts_with("cmake-build-");
}

bool is_backup(std::string_view name) {
  return name.ends_with('~') || (name.starts_with('#') && name.ends_with('#')) ||
         is_one_of(suffix_of(name), {".bak", ".orig", ".old", ".save", ".swp", ".tmp"});
}

}  // namespace

std::string composed(std::string_view name) {
  return normalised(name, Disregard::composition);
}

std::string caseless(std::string_view name) {
  return normalised(name, Disregard::case_and_accents);
}

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string base_of(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1));
}

std::string folder_of(std::string_view path) {
  return std::string(path.substr(0, path.rfind('/') + 1));
}

std::string suffix_of(std::string_view path) {
  const std::string name = base_of(path);
  const auto dot = name.rfind('.');
  return dot == std::string::npos ? "" : caseless(name.substr(dot));
}

bool is_litter(std::string_view name) {
  return name.starts_with('.') || name.ends_with(".dSYM") || name.ends_with(":Zone.Identifier") ||
         is_one_of(name, {"__MACOSX", "__pycache__", "site-packages", "node_modules", "CMakeFiles",
                          "Thumbs.db", "desktop.ini"});
}

bool is_spare(std::string_view path) {
  const auto names = split(path, '/');
  return is_backup(names.back()) || std::any_of(names.begin(), names.end() - 1, is_spare_folder);
}

std::optional<std::string> archive_stem(const std::string& name) {
  const std::string suffix = suffix_of(name);
  const std::string stem = name.substr(0, name.rfind('.'));
  if (is_one_of(suffix, {".zip", ".7z", ".rar", ".tar", ".tgz", ".tbz2", ".txz"})) {
    return stem;
  }
  // A second download of work.tar.gz is called work.tar (1).gz.
  if (is_one_of(suffix, {".gz", ".bz2", ".xz", ".zst"}) && suffix_of(stem).starts_with(".tar")) {
    return stem.substr(0, stem.rfind('.'));
  }
  return std::nullopt;
}

}  // namespace grader::intake
