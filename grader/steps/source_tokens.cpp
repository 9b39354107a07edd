#include "grader/steps/source_tokens.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <stdexcept>

#include "grader/steps/str.hpp"
#include "grader/util/text.hpp"

namespace grader::steps {
namespace {

using Kind = SourceToken::Kind;

std::string take_code_point(std::string_view& rest, std::size_t length) {
  const std::string_view digits = take_bytes(rest, length);
  utf8proc_int32_t code = 0;
  const auto read = std::from_chars(digits.begin(), digits.end(), code, 16);
  if (digits.size() < length || read.ptr != digits.end() || !utf8proc_codepoint_valid(code)) {
    throw std::invalid_argument(fmt::format("\"{}\" is not the code of a character", digits));
  }
  std::array<utf8proc_uint8_t, 4> bytes{};
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data())};
}

/// Decodes an escape sequence. `rest` starts just after the backslash.
std::string take_escaped(std::string_view& rest) {
  constexpr std::string_view letters = "ntr\\'\"";
  constexpr std::string_view meanings = "\n\t\r\\'\"";
  const std::string_view letter = take_bytes(rest, 1);
  if (letter == "x" || letter == "u" || letter == "U") {
    return take_code_point(rest, letter == "x" ? 2 : letter == "u" ? 4 : 8);
  }
  if (letter.empty() || letters.find(letter) == std::string_view::npos) {
    throw std::invalid_argument(fmt::format("unknown escape \\{}", letter));
  }
  return {meanings[letters.find(letter)]};
}

std::string take_string(std::string_view& rest) {
  const std::string_view quote = take_bytes(rest, 1);
  std::string text;
  for (auto byte = take_bytes(rest, 1); byte != quote; byte = take_bytes(rest, 1)) {
    if (byte.empty()) {
      throw std::invalid_argument("a string has no closing quote");
    }
    text += byte == "\\" ? take_escaped(rest) : std::string(byte);
  }
  return text;
}

std::size_t number_length(std::string_view rest) {
  double ignored = 0;
  return static_cast<std::size_t>(std::from_chars(rest.begin(), rest.end(), ignored).ptr -
                                  rest.begin());
}

SourceToken take_token(std::string_view& rest, std::size_t offset) {
  static const std::set<std::string_view> keywords = {
      "and", "else", "for", "if", "in", "is", "not", "None", "or", "True", "False", "lambda"};
  static const std::set<std::string_view> pairs = {"==", "!=", "<=", ">=", "//", "**", "&&", "||"};
  if (rest[0] == '\'' || rest[0] == '"') {
    return {Kind::string, take_string(rest), offset};
  }
  if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) {
    return {Kind::number, std::string(take_bytes(rest, number_length(rest))), offset};
  }
  if (is_name_letter(rest[0])) {
    const auto word = take_bytes(
        rest,
        static_cast<std::size_t>(std::ranges::find_if_not(rest, is_name_letter) - rest.begin()));
    return {keywords.contains(word) ? Kind::symbol : Kind::name, std::string(word), offset};
  }
  return {Kind::symbol, std::string(take_bytes(rest, pairs.contains(rest.substr(0, 2)) ? 2 : 1)),
          offset};
}

}  // namespace

std::vector<SourceToken> tokenize(std::string_view source) {
  std::vector<SourceToken> tokens;
  std::string_view rest = source;
  while (take_bytes(rest, rest.find_first_not_of(" \t\r\n")), !rest.empty()) {
    tokens.push_back(take_token(rest, source.size() - rest.size()));
  }
  tokens.push_back({Kind::end, "", source.size()});
  return tokens;
}

}  // namespace grader::steps
