#include "grader/checks/suite/import/flags.hpp"

#include <algorithm>
#include <sstream>

#include "grader/syntax/cpp/tokens.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"

namespace grader::suites {
namespace {

bool starts_with_any(std::string_view word, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes,
                             [&](std::string_view each) { return word.starts_with(each); });
}

/// Splits at each space before a dash, and joins `-I DIR` into one word.
std::vector<std::string> words_in_flags(const std::vector<std::string>& values) {
  std::vector<std::string> words;
  for (const std::string& value : values) {
    std::istringstream line(value);
    bool is_first = true;
    for (std::string word; line >> word; is_first = false) {
      const bool is_argument = !words.empty() && is_one_of(words.back(), {"-I", "-l", "-L", "-D"});
      if (is_argument || (!is_first && !word.starts_with('-'))) {
        words.back() += (is_argument ? "" : " ") + word;
      } else {
        words.push_back(word);
      }
    }
  }
  return words;
}

}  // namespace

Flags parse_flags(const std::vector<std::string>& values, const fs::path& reference) {
  Flags flags;
  for (const std::string& word : words_in_flags(values)) {
    if (starts_with_any(word, {"-lgtest", "-lgmock", "-lCatch2", "-g", "-fsanitize"})) {
      continue;
    }
    if (word.size() < 3 && word != "-w" && word != "-O") {
      throw InputError("--flag " + word, "this flag is incomplete, or is not for a teacher to set");
    }
    if (word.starts_with("-I") && !word.starts_with("-I/usr/")) {
      const fs::path folder = word.substr(2);
      const bool is_here = fs::is_directory(folder);
      if (!is_here && !fs::is_directory(reference / folder)) {
        throw InputError("--flag " + word, "no such folder");
      }
      flags.folders.push_back(is_here ? folder : reference / folder);
    } else if (starts_with_any(word, {"-std=", "-D", "-U", "-I", "-l", "-L", "-O", "-W", "-w", "-f",
                                      "-m", "-pthread", "-pedantic"})) {
      flags.kept.push_back(word);
    } else {
      throw InputError("--flag " + word,
                       "expected a flag such as -std=c++17, -DNAME, -IFOLDER or -lLIBRARY");
    }
  }
  return flags;
}

std::vector<std::string> framework_settings_in(std::string_view text) {
  std::vector<std::string> flags;
  for (const Token& token : tokenize(text)) {
    const auto [directive, name] = directive_of(token);
    if (directive == "define" && starts_with_any(name, {"CATCH_CONFIG_", "DOCTEST_CONFIG_"}) &&
        !starts_with_any(name, {"CATCH_CONFIG_MAIN", "CATCH_CONFIG_RUNNER",
                                "CATCH_CONFIG_FAST_COMPILE", "DOCTEST_CONFIG_IMPLEMENT"})) {
      const auto rest = words_of(token.text.substr(token.text.find(name) + name.size()));
      flags.push_back("-D" + name + (rest.size() == 1 ? "=" + rest.front() : ""));
    }
  }
  return flags;
}

}  // namespace grader::suites
