#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>

#include "grader/intake/names.hpp"
#include "grader/intake/source_text.hpp"
#include "grader/util/text.hpp"

namespace grader::intake {
namespace {

constexpr std::size_t max_entity_bytes = 10;
constexpr std::string_view no_break_space = "\u00a0";

std::optional<int> code_of(std::string_view entity) {
  static const std::map<std::string_view, int> named = {
      {"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}, {"nbsp", 0xa0}};
  if (const auto found = named.find(entity); found != named.end()) {
    return found->second;
  }
  if (!entity.starts_with('#')) {
    return std::nullopt;
  }
  const bool is_hex = entity.starts_with("#x") || entity.starts_with("#X");
  int code = 0;
  std::from_chars(entity.data() + (is_hex ? 2 : 1), entity.data() + entity.size(), code,
                  is_hex ? 16 : 10);
  return code > 0 && utf8proc_codepoint_valid(code) ? std::optional(code) : std::nullopt;
}

/// Decodes entities. No-break spaces, which editors indent with, become spaces so that it compiles.
void append_text(std::string& text, std::string_view html) {
  while (!html.empty()) {
    const auto end =
        html.starts_with('&') ? html.substr(0, max_entity_bytes).find(';') : std::string_view::npos;
    const auto code =
        end == std::string_view::npos ? std::nullopt : code_of(html.substr(1, end - 1));
    if (code) {
      std::array<utf8proc_uint8_t, 4> bytes{};
      text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(*code, bytes.data()));
    } else {
      text += html.front();
    }
    html.remove_prefix(code ? end + 1 : 1);
    if (text.ends_with(no_break_space)) {
      text.replace(text.size() - no_break_space.size(), no_break_space.size(), " ");
    }
  }
}

}  // namespace

std::string text_of_page(std::string_view html) {
  std::string text;
  bool in_heading = false;  // Canvas puts the assignment's title and the student's name there.
  while (!html.empty()) {
    const auto open = std::min(html.find('<'), html.size());
    if (!in_heading) {
      append_text(text, html.substr(0, open));
    }
    const auto close = html.find('>', open);
    if (close == std::string_view::npos) {
      break;
    }
    const std::string_view inside = html.substr(open + 1, close - open - 1);
    const std::string tag = caseless(inside.substr(0, inside.find_first_of(" \t\n/", 1)));
    html.remove_prefix(close + 1);
    if (is_one_of(tag, {"head", "h1", "/head", "/h1"})) {
      in_heading = !tag.starts_with('/');
    } else if (is_one_of(tag, {"br", "/p", "/div", "/pre", "/li", "/tr"}) &&
               !html.starts_with('\n')) {
      text += '\n';
    } else if (is_one_of(tag, {"p", "pre", "div"})) {
      // The page's own indentation is not the student's.
      text.erase(text.find_last_not_of(' ') + 1);
    }
  }
  return text;
}

}  // namespace grader::intake
