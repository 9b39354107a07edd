#include "grader/output/pages/page_name.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "grader/util/hash.hpp"
#include "grader/util/unicode.hpp"

namespace grader::pages {
namespace {

std::string file_name_for(const std::string& id) {
  constexpr std::size_t longest = 200;
  const auto is_reserved = [](char byte) {
    return std::string_view(R"(/\:*?"<>|)").find(byte) != std::string_view::npos;
  };
  std::string name = abbreviate(printable_line(id), longest);
  std::ranges::replace_if(name, is_reserved, '_');
  if (name.starts_with('.')) {
    name.front() = '_';
  }
  return fmt::format("{}{}.html", name, name == id ? "" : "-" + sha256(id).substr(0, 16));
}

}  // namespace

std::string page_path(const std::string& id) {
  return "pages/" + file_name_for(id);
}

std::string teacher_page_path(const std::string& id) {
  return "teacher/" + file_name_for(id);
}

std::vector<std::string> page_paths(const std::string& id) {
  return {page_path(id), teacher_page_path(id)};
}

std::string link_to(const std::string& path) {
  std::string link;
  for (const char letter : path) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = (byte < 0x80 && std::isalnum(byte) != 0) ||
                          std::string_view("/.-_").find(letter) != std::string_view::npos;
    link += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return link;
}

std::string teacher_link(const std::string& id, std::optional<std::size_t> part) {
  return link_to(teacher_page_path(id)) + (part ? "#" + part_anchor(*part) : "");
}

std::string part_anchor(std::size_t part) {
  return fmt::format("part-{}", part + 1);
}

}  // namespace grader::pages
