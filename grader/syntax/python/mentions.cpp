#include "grader/syntax/python/mentions.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "grader/syntax/python/tokens.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

bool is_name(std::string_view token) {
  const char first = token.front();
  return is_name_letter(first) && std::isdigit(static_cast<unsigned char>(first)) == 0;
}

/// The text of each token that is not a string. The contents of an f-string are treated as code.
std::vector<std::string> tokens_of(std::string_view python) {
  std::vector<std::string> tokens;
  for (const Token& token : tokenize_python(python)) {
    const std::string_view text = token.text;
    if (const std::size_t quote = text.find_first_of("'\""); quote == std::string_view::npos) {
      tokens.emplace_back(text);
    } else if (text.find_first_of("fF") < quote) {
      const auto within = tokens_of(text.substr(quote + 1, text.size() - quote - 2));
      tokens.insert(tokens.end(), within.begin(), within.end());
    }
  }
  return tokens;
}

/// The number of tokens in a leading assignment target (`a, b` before `=`, or `def f`), or 0.
std::size_t target_length(const std::vector<std::string>& tokens) {
  if (tokens.size() > 1 && (tokens[0] == "def" || tokens[0] == "class")) {
    return 2;
  }
  for (std::size_t i = 1; i < tokens.size() && is_name(tokens[i - 1]); i += 2) {
    if (tokens[i] != ",") {
      return tokens[i] == "=" || (i == 1 && tokens[i] == ":" && tokens[0] != "try") ? i : 0;
    }
  }
  return 0;
}

}  // namespace

bool mentions(std::string_view text, std::string_view name) {
  const auto is_within_name = [&](std::size_t at) {
    return at < text.size() && is_name_letter(text[at]);
  };
  for (auto at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    if (!is_within_name(at - 1) && !is_within_name(at + name.size())) {
      return true;
    }
  }
  return false;
}

std::size_t quoted_length(std::string_view python) {
  if (python.starts_with('#')) {
    return std::min(python.find('\n'), python.size());
  }
  if (!python.starts_with('"') && !python.starts_with('\'')) {
    return 0;
  }
  const bool is_triple = python.starts_with(std::string(3, python.front()));
  const auto quote = python.substr(0, is_triple ? 3 : 1);
  for (std::size_t at = quote.size(); at < python.size(); at += python[at] == '\\' ? 2U : 1U) {
    if (python.substr(at).starts_with(quote)) {
      return at + quote.size();
    }
  }
  return python.size();
}

Mentions mentions_in(std::string_view python) {
  const auto tokens = tokens_of(python);
  const std::size_t target = target_length(tokens);
  Mentions found;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (is_name(tokens[i]) && (i == 0 || tokens[i - 1] != ".")) {
      found.names.insert(tokens[i]);
      (i < target ? found.assigned : found.used).insert(tokens[i]);
    }
  }
  if (tokens.size() > 1 && target == 0) {
    found.is_import = (tokens[0] == "import" || tokens[0] == "from") &&
                      std::ranges::count(tokens, std::string(";")) == 0;
    if (is_name(tokens[0]) && !is_name(tokens[1]) && tokens[1] != "(") {
      found.receiver = tokens[0];
    }
  }
  return found;
}

}  // namespace grader
