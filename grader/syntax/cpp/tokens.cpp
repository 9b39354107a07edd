#include "grader/syntax/cpp/tokens.hpp"

#include <algorithm>
#include <cctype>

#include "grader/util/text.hpp"

namespace grader {
namespace {

bool is_digit(char byte) {
  return std::isdigit(static_cast<unsigned char>(byte)) != 0;
}

bool is_word_byte(char byte) {
  return is_name_letter(byte) || byte == '$';
}

std::string_view leading_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_word_byte)};
}

class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) {}

  std::vector<Token> tokens() {
    std::vector<Token> found;
    int last_line = 0;
    for (skip_space(); offset_ < source_.size(); skip_space()) {
      Token token{.offset = offset_, .start = position_, .starts_line = position_.line > last_line};
      token.kind = token.starts_line && peek() == '#' ? directive() : ordinary();
      token.text = source_.substr(token.offset, offset_ - token.offset);
      token.end = position_;
      last_line = position_.line;
      if (!is_switched_off(token)) {
        found.push_back(token);
      }
    }
    return found;
  }

 private:
  std::string_view rest() const { return source_.substr(offset_); }
  char peek(std::size_t ahead = 0) const { return ahead < rest().size() ? rest()[ahead] : '\n'; }

  void advance(std::size_t count = 1) {
    for (; count > 0 && offset_ < source_.size(); --count) {
      position_ = source_[offset_++] == '\n' ? Position{position_.line + 1, 1}
                                             : Position{position_.line, position_.column + 1};
    }
  }

  /// Advances by one byte, or past a backslash and the byte that it escapes.
  void advance_escaped() { advance(peek() == '\\' ? 2 : 1); }

  void advance_past(std::string_view closer) {
    const auto found = rest().find(closer);
    advance(found == std::string_view::npos ? rest().size() : found + closer.size());
  }

  bool skip_comment() {
    if (rest().starts_with("/*")) {
      advance(2);
      advance_past("*/");
      return true;
    }
    const bool found = rest().starts_with("//");
    while (found && peek() != '\n') {
      advance_escaped();
    }
    return found;
  }

  bool is_open_comment() const {
    return rest().starts_with("/*") && rest().find("*/", 2) == std::string_view::npos;
  }

  void skip_space() {
    while (offset_ < source_.size()) {
      if (std::isspace(static_cast<unsigned char>(peek())) != 0 || rest().starts_with("\\\n")) {
        advance();
      } else if (is_open_comment() || !skip_comment()) {
        return;
      }
    }
  }

  /// Skips a quoted literal. An unclosed one runs to the end of its line, as for the compiler.
  void quoted() {
    const char quote = peek();
    for (advance(); peek() != quote && peek() != '\n';) {
      advance_escaped();
    }
    advance(peek() == quote ? 1 : 0);
  }

  Token::Kind directive() {
    while (peek() != '\n') {
      if (peek() == '"') {
        quoted();
      } else if (!skip_comment()) {
        advance_escaped();
      }
    }
    return Token::Kind::directive;
  }

  Token::Kind ordinary() {
    if (skip_comment()) {
      return Token::Kind::literal;
    }
    if (peek() == '"' || peek() == '\'') {
      quoted();
      return Token::Kind::literal;
    }
    if (is_digit(peek())) {
      while (is_word_byte(peek()) || peek() == '.' || (peek() == '\'' && is_word_byte(peek(1)))) {
        advance();
      }
      return Token::Kind::literal;
    }
    const auto word = leading_word(rest());
    if (word.empty()) {
      advance(rest().starts_with("::") || rest().starts_with("->") ? 2 : 1);
      return Token::Kind::symbol;
    }
    advance(word.size());
    if (peek() == '"' && is_one_of(word, {"R", "LR", "uR", "UR", "u8R"})) {
      const auto delimiter = rest().substr(1, std::min<std::size_t>(rest().find('(') - 1, 16));
      advance_past(")" + std::string(delimiter) + "\"");
      return Token::Kind::literal;
    }
    return Token::Kind::word;
  }

  bool is_switched_off(const Token& token) {
    const auto [name, subject] = directive_of(token);
    if (name.starts_with("if") && (off_depth_ > 0 || subject == "0")) {
      ++off_depth_;
    } else if ((name == "endif" && off_depth_ > 0) || (name.starts_with("el") && off_depth_ == 1)) {
      --off_depth_;
    }
    return off_depth_ > 0;
  }

  std::string_view source_;
  std::size_t offset_ = 0;
  Position position_{1, 1};
  int off_depth_ = 0;
};

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  return Lexer(source).tokens();
}

bool is_keyword(std::string_view word) {
  constexpr std::string_view keywords =
      " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t "
      "char32_t char8_t class co_await co_return co_yield compl concept const const_cast consteval "
      "constexpr constinit continue decltype default delete do double dynamic_cast else enum "
      "explicit export extern false float for friend goto if inline int long mutable namespace new "
      "noexcept not not_eq nullptr operator or or_eq private protected public register "
      "reinterpret_cast requires return short signed sizeof static static_assert static_cast "
      "struct switch template this thread_local throw true try typedef typeid typename union "
      "unsigned using virtual void volatile wchar_t while xor xor_eq ";
  return keywords.find(" " + std::string(word) + " ") != std::string_view::npos;
}

Directive parse_directive(std::string_view text) {
  text = trim(text.substr(1));
  const auto name = leading_word(text);
  text = trim(text.substr(name.size()));
  const auto subject = text.starts_with('<')   ? text.substr(0, text.find('>') + 1)
                       : text.starts_with('"') ? text.substr(0, text.find('"', 1) + 1)
                                               : leading_word(text);
  return {std::string(name), std::string(subject)};
}

std::vector<Include> includes_in(std::string_view source) {
  std::vector<Include> found;
  for (const Token& token : tokenize(source)) {
    const auto [name, subject] = directive_of(token);
    if (name == "include" && subject.size() > 2 && (subject[0] == '"' || subject[0] == '<')) {
      const std::string spelt = subject.substr(1, subject.size() - 2);
      found.push_back({spelt, spelt, subject[0] == '"', token.offset,
                       token.offset + token.text.find(subject) + subject.size()});
      std::ranges::replace(found.back().path, '\\', '/');
    }
  }
  return found;
}

std::vector<std::string> words_of(std::string_view code) {
  std::vector<std::string> words;
  for (const Token& token : tokenize(code)) {
    words.emplace_back(token.text);
  }
  return words;
}

}  // namespace grader
