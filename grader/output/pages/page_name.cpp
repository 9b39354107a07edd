#include "grader/output/pages/page_name.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "grader/util/hash.hpp"
#include "grader/util/unicode.hpp"

namespace grader::pages {

std::string page_path(const std::string& id) {
  constexpr std::size_t longest = 200;
  const auto is_reserved = [](char byte) {
    return std::string_view(R"(/\:*?"<>|)").find(byte) != std::string_view::npos;
  };
  std::string name = abbreviate(printable_line(id), longest);
  std::ranges::replace_if(name, is_reserved, '_');
  if (name.starts_with('.')) {
    name.front() = '_';
  }
  return fmt::format("pages/{}{}.html", name, name == id ? "" : "-" + sha256(id).substr(0, 16));
}

std::string page_link(const std::string& id) {
  std::string link;
  for (const char letter : page_path(id)) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = (byte < 0x80 && std::isalnum(byte) != 0) ||
                          std::string_view("/.-_").find(letter) != std::string_view::npos;
    link += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return link;
}

std::string part_anchor(std::size_t part) {
  return fmt::format("part-{}", part + 1);
}

}  // namespace grader::pages
