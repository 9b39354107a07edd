#include "grader/steps/str.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "grader/steps/budget.hpp"

namespace grader::steps {

Str::Str(std::string bytes) : bytes_(std::make_shared<const std::string>(std::move(bytes))) {
  std::string_view rest = *bytes_;
  const auto is_ascii = [](char byte) { return (byte & 0x80) == 0; };
  size_ = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_ascii) - rest.begin());
  for (rest.remove_prefix(size_); !rest.empty(); take_character(rest)) {
    ++size_;
  }
}

bool Character::is_printable() const {
  switch (utf8proc_category(static_cast<utf8proc_int32_t>(code))) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CS:
    case UTF8PROC_CATEGORY_CO:
    case UTF8PROC_CATEGORY_CN:
      return false;
    default:
      return code == ' ' || !is_space();
  }
}

bool Character::is_space() const {
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP || (code >= '\t' && code <= '\r') ||
         (code >= 0x1c && code <= 0x1f) || code == 0x85;
}

std::string Character::escaped() const {
  if (const auto named = std::u32string_view(U"\n\r\t").find(code);
      named != std::u32string_view::npos) {
    return {'\\', "nrt"[named]};
  }
  const auto number = static_cast<std::uint32_t>(code);
  if (number < 0x100) {
    return fmt::format("\\x{:02x}", number);
  }
  return number < 0x10000 ? fmt::format("\\u{:04x}", number) : fmt::format("\\U{:08x}", number);
}

std::string_view take_bytes(std::string_view& text, std::size_t size) {
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(taken.size());
  return taken;
}

Character take_character(std::string_view& text) {
  const auto* const bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  utf8proc_int32_t code = *bytes;
  auto length =
      code < 0x80 ? 1 : utf8proc_iterate(bytes, static_cast<utf8proc_ssize_t>(text.size()), &code);
  if (length <= 0) {
    length = 1;
    code = 0xdc00 + *bytes;
  }
  return {take_bytes(text, static_cast<std::size_t>(length)), static_cast<char32_t>(code)};
}

std::string_view strip(std::string_view text, const std::function<bool(Character)>& unwanted) {
  spend(text.size());
  std::string_view kept;
  while (!text.empty()) {
    if (const Character character = take_character(text); !unwanted(character)) {
      kept = {kept.empty() ? character.bytes.data() : kept.data(), text.data()};
    }
  }
  return kept;
}

std::size_t find_text(std::string_view text, std::string_view needle) {
  if (needle.empty() || needle.size() > text.size()) {
    return needle.empty() ? 0 : std::string_view::npos;
  }
  const auto* const found =
      static_cast<const char*>(::memmem(text.data(), text.size(), needle.data(), needle.size()));
  const auto offset = found ? static_cast<std::size_t>(found - text.data()) : text.size();
  spend(1 + (offset + needle.size()) / 16);
  return found ? offset : std::string_view::npos;
}

}  // namespace grader::steps
