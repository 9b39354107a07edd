#include "grader/report/catalogue.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "grader/util/files.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

using Catalogue = std::map<std::string, std::string>;

Catalogue read_catalogue() {
  Catalogue all;
  for (const auto& topic : list_folder(resource("messages/en"))) {
    all.merge(nlohmann::json::parse(read_file(topic)).get<Catalogue>());
  }
  return all;
}

}  // namespace

std::string say(const Message& message) {
  static const Catalogue catalogue = read_catalogue();
  std::string unworded = message.key;
  fmt::dynamic_format_arg_store<fmt::format_context> blanks;
  for (const auto& [name, text] : message.blanks) {
    blanks.push_back(fmt::arg(name.c_str(), printable_line(text)));
    unworded += fmt::format(" {}={}", name, text);
  }
  // Results outlive the version that stored their messages.
  const auto pattern = catalogue.find(message.key);
  try {
    return pattern == catalogue.end() ? printable_line(unworded)
                                      : fmt::vformat(pattern->second, blanks);
  } catch (const fmt::format_error&) {
    return printable_line(unworded);
  }
}

}  // namespace grader
