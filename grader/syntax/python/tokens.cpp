#include "grader/syntax/python/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <string>
#include <utility>

#include "grader/syntax/python/mentions.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

bool starts_with_digit(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) != 0;
}

std::size_t number_length(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() &&
         (is_name_letter(text[length]) || text[length] == '.' ||
          (is_one_of(text.substr(length - 1, 2), {"e-", "e+", "E-", "E+"}) && text[1] != 'x'))) {
    ++length;
  }
  return length;
}

/// A string with one quote that is never closed ends with its line, so that the rest can be read.
std::size_t literal_length(std::string_view text) {
  const std::size_t length = quoted_length(text);
  std::size_t end = text.substr(0, length).find('\n');
  while (end < length && text[end - 1] == '\\') {
    end = text.find('\n', end + 1);
  }
  return text.starts_with(std::string(3, text.front())) ? length : std::min(length, end);
}

std::pair<Token::Kind, std::size_t> first_token(std::string_view text) {
  if (starts_with_digit(text) || (text.front() == '.' && starts_with_digit(text.substr(1)))) {
    return {Token::Kind::literal, number_length(text)};
  }
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_name_letter));
  const std::string_view rest = text.substr(word.size());
  if ((rest.starts_with('"') || rest.starts_with('\'')) && word.size() <= 2 &&
      word.find_first_not_of("bBfFrRtTuU") == std::string_view::npos) {
    return {Token::Kind::literal, word.size() + literal_length(rest)};
  }
  if (!word.empty()) {
    return {Token::Kind::word, word.size()};
  }
  for (const std::string_view symbol :
       {"**=", "//=", ">>=", "<<=", "...", "**", "//", ">>", "<<", "<=", ">=", "==",
        "!=",  "->",  ":=",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^="}) {
    if (text.starts_with(symbol)) {
      return {Token::Kind::symbol, symbol.size()};
    }
  }
  return {Token::Kind::symbol, 1};
}

}  // namespace

std::vector<Token> tokenize_python(std::string_view source) {
  std::vector<Token> tokens;
  std::size_t offset = 0;
  Position position{1, 1};
  const auto advance = [&](std::size_t count) {
    for (const char byte : source.substr(offset, count)) {
      position = byte == '\n' ? Position{position.line + 1, 1}
                              : Position{position.line, position.column + 1};
    }
    offset += count;
  };
  bool starts_line = true;
  int depth = 0;
  while (offset < source.size()) {
    const std::string_view rest = source.substr(offset);
    if (rest.starts_with("\\\n")) {
      advance(2);
    } else if (rest.front() == '#') {
      advance(quoted_length(rest));
    } else if (std::isspace(static_cast<unsigned char>(rest.front())) != 0) {
      starts_line = starts_line || (rest.front() == '\n' && depth == 0);
      advance(1);
    } else {
      const auto [kind, length] = first_token(rest);
      Token token{kind, rest.substr(0, length), offset, position};
      if (is_one_of(token.text, {"def", "class", "return", "while"})) {  // A bracket was left open.
        starts_line = starts_line || (depth > 0 && tokens.back().end.line < position.line);
        depth = 0;
      }
      depth += is_one_of(token.text, {"(", "[", "{"}) ? 1 : 0;
      depth -= is_one_of(token.text, {")", "]", "}"}) && depth > 0 ? 1 : 0;
      advance(length);
      token.end = position;
      token.starts_line = std::exchange(starts_line, false);
      tokens.push_back(token);
    }
  }
  return tokens;
}

bool is_python_keyword(std::string_view word) {
  return is_one_of(
      word,
      {"False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
       "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
       "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
       "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield"});
}

}  // namespace grader
