#include "grader/syntax/python/imports.hpp"

#include <algorithm>

#include "grader/util/text.hpp"

namespace grader {
namespace {

bool is_quote(char byte) {
  return byte == '"' || byte == '\'';
}

/// The length of the string literal at the start. An unclosed one-line string ends with its line.
std::size_t string_length(std::string_view text) {
  const bool is_triple = text.starts_with(std::string(3, text.front()));
  const std::string_view quote = text.substr(0, is_triple ? 3 : 1);
  for (std::size_t at = quote.size(); at < text.size(); ++at) {
    if (text.substr(at).starts_with(quote)) {
      return at + quote.size();
    }
    if (text[at] == '\n' && !is_triple) {
      return at;
    }
    at += text[at] == '\\' ? 1U : 0U;
  }
  return text.size();
}

class ImportParser {
 public:
  explicit ImportParser(std::string_view source) : tokens_(python_tokens(source)) {}

  std::vector<Import> run() && {
    while (!peek().empty()) {
      if (accept("from")) {
        from_statement();
      } else if (accept("import")) {
        import_statement();
      } else if (accept("import_module") || accept("__import__")) {
        import_call();
      } else {
        ++next_;
      }
    }
    return std::move(imports_);
  }

 private:
  std::string_view peek() const { return next_ < tokens_.size() ? tokens_[next_] : ""; }

  bool accept(std::string_view token) {
    const bool found = peek() == token;
    next_ += found ? 1U : 0U;
    return found;
  }

  bool at_name() const {
    return !peek().empty() && is_name_letter(peek().front()) && peek() != "import";
  }

  std::vector<std::string> dotted_name() {
    std::vector<std::string> names;
    while (at_name()) {
      names.emplace_back(tokens_[next_++]);
      if (!accept(".")) {
        break;
      }
    }
    return names;
  }

  void skip_alias() {
    if (accept("as")) {
      ++next_;
    }
  }

  void import_statement() {
    do {
      imports_.push_back({.module = dotted_name()});
      skip_alias();
    } while (accept(","));
  }

  void from_statement() {
    Import found;
    while (accept(".")) {
      ++found.level;
    }
    found.module = dotted_name();
    if (!accept("import")) {
      return;  // It was a `yield from` or a `raise from`.
    }
    const bool in_brackets = accept("(");
    do {
      while (in_brackets && accept("\n")) {
      }
      if (at_name() || peek() == "*") {
        found.names.emplace_back(tokens_[next_++]);
      }
      skip_alias();
    } while (accept(",") || (in_brackets && accept("\n")));
    imports_.push_back(std::move(found));
  }

  void import_call() {
    if (accept("(") && peek().size() > 2 && is_quote(peek().front())) {
      const auto names = split(peek().substr(1, peek().size() - 2), '.');
      imports_.push_back({.module = {names.begin(), names.end()}});
    }
  }

  std::vector<std::string_view> tokens_;
  std::size_t next_ = 0;
  std::vector<Import> imports_;
};

}  // namespace

std::vector<std::string_view> python_tokens(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    const char first = text.front();
    std::size_t length = 1;
    if (first == '#') {
      length = std::min(text.find('\n'), text.size());
    } else if (text.starts_with("\\\n")) {
      length = 2;
    } else if (is_quote(first)) {
      length = string_length(text);
    } else if (is_name_letter(first)) {
      length =
          static_cast<std::size_t>(std::ranges::find_if_not(text, is_name_letter) - text.begin());
    }
    if (std::string_view("#\\ \t\f").find(first) == std::string_view::npos) {
      tokens.push_back(text.substr(0, length));
    }
    text.remove_prefix(length);
  }
  return tokens;
}

std::vector<Import> imports_in(std::string_view source) {
  return ImportParser(source).run();
}

}  // namespace grader
