#include "grader/util/unicode.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>

namespace grader {
namespace {

struct CodePoint {
  std::string_view bytes;
  std::int32_t code;  ///< Negative for a byte that is not part of valid UTF-8.
};

CodePoint take_character(std::string_view& text) {
  std::int32_t code = -1;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
  const auto bytes = text.substr(0, length > 0 ? static_cast<std::size_t>(length) : 1);
  text.remove_prefix(bytes.size());
  return {bytes, length > 0 ? code : -1};
}

/// Removes and returns the printable ASCII at the start. A fast path, since most text is ASCII.
std::string_view take_plain(std::string_view& text) {
  const auto* end =
      std::find_if(text.begin(), text.end(), [](char byte) { return byte < ' ' || byte > '~'; });
  const std::string_view plain(text.begin(), end);
  text.remove_prefix(plain.size());
  return plain;
}

bool is_invisible(std::int32_t code) {
  const auto category = utf8proc_category(code);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP || code == 0xfffe ||
         code == 0xffff;
}

std::string escaped(std::string_view bytes, bool keep_newlines) {
  std::string text(take_plain(bytes));
  for (; !bytes.empty(); text += take_plain(bytes)) {
    const auto [raw, code] = take_character(bytes);
    if ((code >= 0 && !is_invisible(code)) || (code == '\n' && keep_newlines)) {
      text += raw;
    } else if (const auto named = std::string_view("\n\r\t").find(raw);
               named != std::string_view::npos) {
      text += {'\\', "nrt"[named]};
    } else if (code < 0x80) {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(raw.front()));
    } else {
      text += fmt::format("\\u{:04x}", code);
    }
  }
  return text;
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  for (take_plain(bytes); !bytes.empty(); take_plain(bytes)) {
    if (take_character(bytes).code < 0) {
      return false;
    }
  }
  return true;
}

std::string printable(std::string_view bytes) {
  return escaped(bytes, true);
}

std::string printable_line(std::string_view bytes) {
  return escaped(bytes, false);
}

std::size_t character_start(std::string_view text, std::size_t offset) {
  while (offset > 0 && offset < text.size() && (text[offset] & 0xc0) == 0x80) {
    --offset;
  }
  return offset;
}

std::string abbreviate(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) {
    return std::string(text);
  }
  return std::string(text.substr(0, character_start(text, max_bytes))) + "…";
}

std::string normalised(std::string_view text, Disregard way) {
  constexpr int both = UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK;
  constexpr int all = both | UTF8PROC_COMPAT | UTF8PROC_IGNORE | UTF8PROC_LUMP;
  constexpr std::array<int, 6> options = {
      UTF8PROC_STABLE, UTF8PROC_COMPAT, UTF8PROC_CASEFOLD, UTF8PROC_STRIPMARK, both, all};
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
      static_cast<utf8proc_ssize_t>(text.size()), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | options.at(static_cast<std::size_t>(way))));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  return size < 0 ? std::string(text) : std::string(mapped, mapped + size);
}

std::string without_space(std::string_view text) {
  std::string rest = normalised(text, Disregard::width);
  std::erase_if(rest,
                [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); });
  return rest;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const auto code = take_character(text).code;
    width += code < 0 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(code));
  }
  return width;
}

}  // namespace grader
