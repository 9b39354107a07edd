#include "grader/syntax/cpp/expressions.hpp"

#include <algorithm>
#include <cctype>

#include "grader/syntax/cpp/layout.hpp"
#include "grader/util/text.hpp"

namespace grader::audit {
namespace {

/// The number of tokens in the template argument list at `open`, or 0 if `<` is a comparison.
std::size_t template_length(const TokenList& raw, std::size_t open) {
  if (raw.text(open) != "<" || !raw.is_word(open - 1) || raw.text(open + 1) == "<") {
    return 0;
  }
  int angles = 0;
  int parentheses = 0;
  for (std::size_t at = open; at < raw.size() && parentheses >= 0; ++at) {
    const auto text = raw.text(at);
    angles += raw.depth_change(at, "<", ">");
    parentheses += raw.depth_change(at, "(", ")");
    if (angles == 0) {
      const bool goes_on =
          is_one_of(raw.text(at + 1), {">", "="}) || raw.is(at + 1, Token::Kind::literal);
      return parentheses == 0 && !goes_on ? at + 1 - open : 0;
    }
    const bool is_logic = is_one_of(text, {"and", "or"}) ||
                          (text == "&" && raw.text(at + 1) == "&" && raw.text(at + 2) != ">");
    if (is_logic || (raw.is(at, Token::Kind::symbol) &&
                     !is_one_of(text, {"<", ">", "(", ")", "::", ",", "*", "&", "[", "]"}))) {
      return 0;
    }
  }
  return 0;
}

/// How many of the lexer's tokens, starting at `at`, are joined into one token of a Syntax.
std::size_t joined_length(const TokenList& raw, std::size_t at, std::string_view source) {
  if (const std::size_t length = template_length(raw, at)) {
    return length;
  }
  const auto text = raw.text(at);
  if (std::isdigit(static_cast<unsigned char>(text.front())) != 0) {
    const bool has_exponent = (text.ends_with('e') || text.ends_with('E')) &&
                              text.find_first_of("xX") == std::string_view::npos;
    return has_exponent && at + 2 < raw.size() ? 3 : 1;
  }
  for (const std::string_view op :
       {"<=>", "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
        "++",  "--",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^="}) {
    if (source.substr(raw.token(at).offset).starts_with(op)) {
      return op.size();
    }
  }
  return 1;
}

std::vector<Token> joined_tokens(std::string_view source) {
  const TokenList raw(tokenize(source));
  std::vector<Token> joined;
  for (std::size_t at = 0; at < raw.size();) {
    Token& token = joined.emplace_back(raw.token(at));
    at = std::min(at + joined_length(raw, at, source), raw.size());
    const Token& last = raw.token(at - 1);
    token.text = source.substr(token.offset, last.offset + last.text.size() - token.offset);
  }
  return joined;
}

}  // namespace

Syntax::Syntax(std::string_view source) : Syntax(source, joined_tokens(source), starts_statement) {}

Syntax::Syntax(std::string_view source, std::vector<Token> tokens,
               bool (*takes_operand)(std::string_view))
    : TokenList(std::move(tokens)), source_(source), takes_operand_(takes_operand) {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < size(); ++at) {
    partners_.push_back(at);
    if (is_one_of(text(at), {"(", "[", "{"})) {
      open.push_back(at);
    } else if (is_one_of(text(at), {")", "]", "}"}) && !open.empty()) {
      std::swap(partners_[open.back()], partners_.back());
      open.pop_back();
    }
  }
}

bool Syntax::is_template_arguments(std::size_t at) const {
  return text(at).starts_with('<') && text(at).ends_with('>') && text(at) != "<=>";
}

std::string_view Syntax::source_of(Span span) const {
  if (span.first >= span.past) {
    return "";
  }
  const std::size_t begin = token(span.first).offset;
  return source_.substr(begin, end_of(span.past - 1) - begin);
}

std::size_t Syntax::find(std::string_view wanted, Span within) const {
  std::size_t at = within.first;
  while (at < within.past && text(at) != wanted) {
    at = std::max(at, partner(at)) + 1;
  }
  return std::min(at, within.past);
}

bool Syntax::has(std::string_view wanted, Span within) const {
  for (std::size_t at = within.first; at < within.past; ++at) {
    if (text(at) == wanted) {
      return true;
    }
  }
  return false;
}

bool Syntax::ends_type(std::size_t at) const {
  if (is_one_of(text(at), {"auto", "bool", "char", "const", "double", "float", "int", "long",
                           "short", "size_t", "string", "unsigned", "void"})) {
    return true;
  }
  const std::size_t before = start_of_path(at) - 1;
  return is_word(at) && (text(before) == "const" ||
                         (is_one_of(text(before), {";", "{", "}"}) && text(at + 3) == "="));
}

bool Syntax::is_binary(std::size_t at) const {
  const std::size_t left = at - 1;
  if (is_one_of(text(left), {"++", "--"})) {
    return is_binary(left);
  }
  if (text(left) == ")") {
    return !is_one_of(text(partner(left) - 1), {"if", "for", "while"});
  }
  if (is_word(left)) {
    return !takes_operand_(text(left)) && text(left) != "operator" && !ends_type(left);
  }
  return text(left) == "]" || is(left, Token::Kind::literal);
}

bool Syntax::is_declaration(std::size_t first) const {
  if (!is_word(first) || starts_statement(text(first))) {
    return false;
  }
  std::size_t at = first + 1;
  while (text(at) == "::" || is_template_arguments(at)) {
    at += text(at) == "::" ? 2U : 1U;
  }
  while (is_one_of(text(at), {"*", "&", "&&"})) {
    ++at;
  }
  return is_word(at) || text(first) == "auto";
}

bool Syntax::bounds_operand(std::size_t at, std::size_t op) const {
  if (is_one_of(text(at), {"&&", "and"})) {
    return is_one_of(text(op), {"&&", "and"});
  }
  if (is_one_of(text(at), {"||", "or"})) {
    return text(op) != "?";
  }
  const bool assigns = text(at).ends_with('=') && !is_one_of(text(at), {"==", "!=", "<=", ">="});
  return assigns || starts_statement(text(at)) ||
         is_one_of(text(at), {"", "(", "[", "{", ")", "]", "}", ",", ";", "?", ":"});
}

Span Syntax::left_operand(std::size_t at) const {
  std::size_t first = at;
  while (partner(first - 1) < first - 1 ? !starts_statement(text(partner(first - 1) - 1)) ||
                                              text(partner(first - 1) - 1) == "return"
                                        : !bounds_operand(first - 1, at)) {
    first = partner(first - 1);
  }
  return {first, at};
}

Span Syntax::right_operand(std::size_t at) const {
  std::size_t past = at + 1;
  while (partner(past) > past || !bounds_operand(past, at)) {
    past = partner(past) + 1;
  }
  return {at + 1, past};
}

std::size_t Syntax::start_of_path(std::size_t name) const {
  while (is_one_of(text(name - 1), {".", "->", "::"})) {
    name -= 2;
    while (is_one_of(text(name), {")", "]"}) && partner(name) < name) {
      name = partner(name);
      const bool is_applied = (is_word(name - 1) && !starts_statement(text(name - 1))) ||
                              is_one_of(text(name - 1), {"]", ")"});
      name -= is_applied ? 1 : 0;
    }
  }
  return name;
}

}  // namespace grader::audit
