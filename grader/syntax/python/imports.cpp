#include "grader/syntax/python/imports.hpp"

#include "grader/syntax/python/tokens.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

bool is_quote(char byte) {
  return byte == '"' || byte == '\'';
}

class ImportParser {
 public:
  explicit ImportParser(std::string_view source) {
    for (const Token& token : tokenize_python(source)) {
      if (token.starts_line) {
        tokens_.emplace_back("\n");
      }
      tokens_.push_back(token.text);
    }
  }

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
    while (peek() == "." || peek() == "...") {
      found.level += tokens_[next_++].size();
    }
    found.module = dotted_name();
    if (!accept("import")) {
      return;  // It was a `yield from` or a `raise from`.
    }
    accept("(");
    do {
      if (at_name() || peek() == "*") {
        found.names.emplace_back(tokens_[next_++]);
      }
      skip_alias();
    } while (accept(","));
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

std::vector<Import> imports_in(std::string_view source) {
  return ImportParser(source).run();
}

}  // namespace grader
