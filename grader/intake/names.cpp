#include "grader/intake/names.hpp"

#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <mutex>

#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::intake {
namespace {

std::string mapped(std::string_view name, int options) {
  utf8proc_uint8_t* bytes = nullptr;
  const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()),
                                   static_cast<utf8proc_ssize_t>(name.size()), &bytes,
                                   static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<void, decltype(&std::free)> owner(bytes, &std::free);
  return length < 0 ? std::string(name) : std::string(bytes, bytes + length);
}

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

std::optional<std::string> convert(std::string bytes, const std::string& charset) {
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
  ::iconv(converter, nullptr, nullptr, &out, &out_left);  // Some sets hold a last letter back.
  text.resize(text.size() - out_left);
  return text;
}

std::string decode_name(const std::string& bytes) {
  return is_utf8(bytes) ? bytes : convert(bytes, "CP437").value_or(printable_line(bytes));
}

std::string composed(std::string_view name) {
  return mapped(name, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
}

std::string caseless(std::string_view name) {
  return mapped(name, UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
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
