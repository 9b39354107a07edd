#include "grader/report/catalogue.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "grader/util/files.hpp"
#include "grader/util/unicode.hpp"

namespace grader {

std::string say(const Message& message) {
  static const auto catalogue = nlohmann::json::parse(read_file(resource("messages/en.json")))
                                    .get<std::map<std::string, std::string>>();
  fmt::dynamic_format_arg_store<fmt::format_context> blanks;
  for (const auto& [name, text] : message.blanks) {
    blanks.push_back(fmt::arg(name.c_str(), printable_line(text)));
  }
  return fmt::vformat(catalogue.at(message.key), blanks);
}

}  // namespace grader
