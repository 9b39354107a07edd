#include "grader/feedback/catalogue.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "grader/feedback/style.hpp"
#include "grader/util/environment.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/json_view.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

using Catalogue = std::map<std::string, std::string>;

Catalogue read_catalogue(const std::string& code) {
  Catalogue all;
  for (const auto& file : list_folder(resource("messages") / code)) {
    if (file.extension() == ".json") {
      const JsonView topic = JsonView::load(file);
      for (const auto& entry : topic.raw().items()) {
        all.emplace(entry.key(), topic.at(entry.key()).text());
      }
    }
  }
  return all;
}

struct Chosen {
  std::string code = "en";
  Catalogue translation;
};

Chosen& chosen() {
  static Chosen it;
  return it;
}

/// Reads the language from the locale's environment variables, in the order that gettext does.
std::string locale_language() {
  std::string_view locale;
  for (const char* name : {"LANG", "LC_MESSAGES", "LC_ALL"}) {
    locale = environment(name).empty() ? locale : environment(name);
  }
  auto preferred = split(locale == "C" || locale == "POSIX" ? "" : environment("LANGUAGE"), ':');
  preferred.push_back(locale);
  for (const auto each : preferred) {
    std::string code(each.substr(0, each.find_first_of("_.@-")));
    if (std::ranges::count(languages(), code) > 0) {
      return code;
    }
  }
  return "en";
}

}  // namespace

std::vector<std::string> languages() {
  std::vector<std::string> codes;
  for (const auto& folder : list_folder(resource("messages"))) {
    if (fs::is_directory(folder)) {
      codes.push_back(folder.filename());
    }
  }
  return codes;
}

void set_language(const std::string& code) {
  if (!code.empty() && std::ranges::count(languages(), code) == 0) {
    throw InputError(fmt::format("--lang: there is no language \"{}\"; there are {}", code,
                                 join(languages(), ", ")));
  }
  chosen().code = code.empty() ? locale_language() : code;
  chosen().translation = language() == "en" ? Catalogue() : read_catalogue(language());
}

const std::string& language() {
  return chosen().code;
}

std::string say(const Message& message) {
  static const Catalogue english = read_catalogue("en");
  fmt::dynamic_format_arg_store<fmt::format_context> blanks;
  for (const auto& [name, text] : message.blanks) {
    const std::string line = printable_line(text);
    const bool is_signature = name == "signature" || name == "found";
    blanks.push_back(fmt::arg(name.c_str(), is_signature ? folded_signature(line) : line));
  }
  const auto count = message.blanks.find("count");
  const bool is_singular = count != message.blanks.end() && count->second == "1" &&
                           english.contains(message.key + ".one");
  const std::string key = is_singular ? message.key + ".one" : message.key;
  for (const Catalogue* catalogue : {&std::as_const(chosen().translation), &english}) {
    try {
      if (const auto pattern = catalogue->find(key); pattern != catalogue->end()) {
        return fmt::vformat(pattern->second, blanks);
      }
    } catch (const fmt::format_error&) {
      continue;  // This translation is malformed, so try the next catalogue.
    }
  }
  // Results from another version can hold an unknown message, so show its key and its values.
  std::string unworded = message.key;
  for (const auto& [name, text] : message.blanks) {
    unworded += fmt::format(" {}={}", name, text);
  }
  return printable_line(unworded);
}

std::vector<std::string> sentences(const std::vector<Message>& messages) {
  std::vector<std::string> texts(messages.size());
  std::ranges::transform(messages, texts.begin(), say);
  return texts;
}

std::string say_wrapped(const std::vector<Message>& messages, std::size_t indent) {
  std::string text;
  for (const Message& message : messages) {
    text += wrapped(say(message), indent);
  }
  return text;
}

}  // namespace grader
