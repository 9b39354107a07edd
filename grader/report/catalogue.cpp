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
  fmt::dynamic_format_arg_store<fmt::format_context> blanks;
  for (const auto& [name, text] : message.blanks) {
    blanks.push_back(fmt::arg(name.c_str(), printable_line(text)));
  }
  return fmt::vformat(catalogue.at(message.key), blanks);
}

}  // namespace grader
