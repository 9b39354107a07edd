#include "grader/toolchain/outline.hpp"

#include <algorithm>
#include <initializer_list>

namespace grader {
namespace {

constexpr int max_nesting = 32;

/// Beyond this, a bracket is taken never to close. It keeps the search from being quadratic.
constexpr std::size_t max_lookahead = 2000;

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, text) != words.end();
}

bool starts_statement(std::string_view word) {
  return is_one_of(word, {"if", "else", "for", "while", "do", "switch", "case", "return", "try",
                          "catch", "throw", "co_yield", "co_return"});
}

/// Whether the parentheses after this word are something other than a function's parameters.
bool takes_operand(std::string_view word) {
  return starts_statement(word) || is_one_of(word, {"decltype", "requires", "alignas", "noexcept",
                                                    "explicit", "static_assert", "__attribute__"});
}

class Outliner {
 public:
  explicit Outliner(std::string_view source)
      : tokens_(tokenize(source)),
        lacks_closing_brace_(std::ranges::count(tokens_, "{", &Token::text) >
                             std::ranges::count(tokens_, "}", &Token::text)) {}

  std::vector<Item> items() {
    for (scope("", 0); !at_end(); scope("", 0)) {
      absorb_stray_brace();
    }
    return std::move(items_);
  }

 private:
  /// What has been seen of the item being read.
  struct Head {
    std::size_t first;
    std::size_t after_template;
    std::string class_name;
    bool is_class = false;
    bool has_parameters = false;
    bool has_initialiser = false;
  };

  bool at_end() const { return next_ >= tokens_.size(); }
  std::string_view text(std::size_t at) const {
    return at < tokens_.size() ? tokens_[at].text : "";
  }
  bool is(std::size_t at, Token::Kind kind) const {
    return at < tokens_.size() && tokens_[at].kind == kind;
  }
  bool is_word(std::size_t at) const { return is(at, Token::Kind::word); }

  /// Past the bracket that closes the one at `open`, or just past `open` if none does.
  std::size_t past_brackets(std::size_t open, std::string_view closer) const {
    int depth = 0;
    int braces = 0;
    for (std::size_t at = open; at < std::min(tokens_.size(), open + max_lookahead); ++at) {
      braces += text(at) == "{" ? 1 : text(at) == "}" ? -1 : 0;
      depth += text(at) == text(open) ? 1 : text(at) == closer ? -1 : 0;
      if (braces < 0 || (braces == 0 && text(at) == ";")) {
        break;
      }
      if (depth == 0) {
        return at + 1;
      }
    }
    return open + 1;
  }

  /// Reads items up to a closing brace or the end.
  void scope(const std::string& owner, int depth) {
    while (!at_end() && text(next_) != "}") {
      if (text(next_) == ";") {
        ++next_;
      } else if (is_one_of(text(next_), {"public", "private", "protected"}) &&
                 text(next_ + 1) == ":") {
        next_ += 2;
      } else if (const auto inside = namespace_contents(); inside && depth < max_nesting) {
        next_ = *inside;
        scope(owner, depth + 1);
        next_ = std::min(next_ + 1, tokens_.size());
      } else {
        item(owner, depth);
      }
    }
  }

  std::optional<std::size_t> namespace_contents() const {
    std::size_t at = next_ + (text(next_) == "inline" ? 1 : 0);
    if (text(at) == "extern" && is(at + 1, Token::Kind::literal)) {
      at += 2;
    } else if (text(at) == "namespace") {
      for (++at; is_word(at) || text(at) == "::";) {
        ++at;
      }
    } else {
      return std::nullopt;
    }
    return text(at) == "{" ? std::optional(at + 1) : std::nullopt;
  }

  void item(const std::string& owner, int depth) {
    const std::size_t slot = items_.size();  // A class goes before its members.
    items_.emplace_back();
    Item read{.owner = owner, .start = tokens_[next_].start, .begin_offset = tokens_[next_].offset};
    if (is(next_, Token::Kind::directive)) {
      read.kind = Item::Kind::directive;
      read.name = parse_directive(text(next_++)).name;
    } else {
      declaration(read, depth);
    }
    close(read);
    items_[slot] = std::move(read);
  }

  void close(Item& read) const {
    const Token& last = tokens_[next_ - 1];
    read.end = last.end;
    read.end_offset = last.offset + last.text.size();
  }

  void declaration(Item& read, int depth) {
    Head head{.first = next_, .after_template = next_};
    while (!at_end() && text(next_) != ";") {
      if (next_ > head.first && begins_another_item(head)) {
        read.unterminated = true;
        return;
      }
      if (text(next_) != "{") {
        head_token(head, read);
      } else if (head.has_parameters && !head.has_initialiser &&
                 !(read.body && (is_word(next_ - 1) || text(next_ - 1) == ">"))) {
        function_body(read);
        return;
      } else if (head.is_class && !head.has_initialiser && depth < max_nesting) {
        class_body(head, read, depth);
        return;
      } else {
        read.unbalanced = !block(read);
      }
    }
    read.body.reset();
    read.unterminated = at_end();
    next_ = std::min(next_ + 1, tokens_.size());
  }

  bool begins_another_item(const Head& head) const {
    const Token& token = tokens_[next_];
    if (token.text == "}" || token.kind == Token::Kind::directive) {
      return true;
    }
    const bool could_have_ended =
        !is(next_ - 1, Token::Kind::symbol) || is_one_of(text(next_ - 1), {")", "]", "}"});
    return could_have_ended && is_word(next_) && token.starts_line &&
           token.start.column <= tokens_[head.first].start.column && text(next_ + 1) != "(" &&
           !is_one_of(token.text, {"const", "noexcept", "requires", "try", "override", "final"}) &&
           text(head.after_template) != "requires";
  }

  void head_token(Head& head, Item& read) {
    const std::size_t at = next_++;
    const bool naming = !head.has_parameters && !head.has_initialiser;
    if (text(at) == "(") {
      head.has_parameters |= naming && at > head.first && is_word(at - 1) &&
                             !takes_operand(text(at - 1)) && !starts_statement(text(head.first));
      next_ = past_brackets(at, ")");
    } else if (text(at) == "<" && naming) {
      next_ = past_brackets(at, ">");
      head.after_template = at > 0 && text(at - 1) == "template" ? next_ : head.after_template;
    } else if (text(at) == "operator" && naming) {
      read.name = "operator";
      do {
        read.name += text(next_++);
      } while (!at_end() && !is_one_of(text(next_), {"(", "{", ";"}));
      next_ = std::min(next_, tokens_.size());
      head.has_parameters = true;
    } else if (text(at) == "=") {
      head.has_initialiser = true;
    } else if (text(at) == ":" && head.has_parameters) {
      read.body = {tokens_[at].start, tokens_[at].offset};
    } else if (is_one_of(text(at), {"class", "struct", "union"}) && at == head.after_template) {
      head.is_class = true;
      head.class_name = is_word(next_) ? text(next_) : "";
    } else if (is_word(at) && naming) {
      read.name = text(at);
      if (at >= head.first + 2 && text(at - 1) == "::" && text(next_) == "(") {
        read.owner = text(at - 2);
      }
    }
  }

  void function_body(Item& read) {
    read.kind = Item::Kind::function;
    if (!read.body) {
      const Token& first = tokens_[text(next_ - 1) == "try" ? next_ - 1 : next_];
      read.body = {first.start, first.offset};
    }
    read.unbalanced = !block(read);
    while (text(next_) == "catch" && text(past_brackets(next_ + 1, ")")) == "{") {
      next_ = past_brackets(next_ + 1, ")");
      read.unbalanced = !block(read) || read.unbalanced;
    }
  }

  void class_body(const Head& head, Item& read, int depth) {
    read.kind = Item::Kind::type;
    read.name = head.class_name;
    ++next_;
    scope(read.name, depth + 1);
    if (at_end()) {
      read.unbalanced = true;
      return;
    }
    const int line = tokens_[next_++].start.line;
    std::size_t at = next_;  // Variables may be declared before the semicolon.
    while (at < tokens_.size() && tokens_[at].start.line == line &&
           !is_one_of(text(at), {";", "("})) {
      ++at;
    }
    read.unterminated = text(at) != ";";
    next_ = read.unterminated ? next_ : at + 1;
  }

  /// Reads from `{` to its `}`, and says whether there was one. If the file lacks one, the block is
  /// taken to end where the indentation shows that something else begins.
  bool block(Item& read) {
    ++next_;
    for (int depth = 1; depth > 0; ++next_) {
      if (at_end() || (lacks_closing_brace_ && lies_outside(read, depth))) {
        return false;
      }
      depth += text(next_) == "{" ? 1 : text(next_) == "}" ? -1 : 0;
      if (is_word(next_) && text(next_ + 1) == "(" && !is_one_of(text(next_ - 1), {".", "->"})) {
        read.calls.emplace(text(next_));
      }
    }
    return true;
  }

  bool lies_outside(const Item& read, int depth) const {
    const Token& token = tokens_[next_];
    if (!token.starts_line || token.start.column > read.start.column) {
      return false;
    }
    if (token.text == "}") {
      return depth == 1 && !read.owner.empty() && text(next_ + 1) == ";";
    }
    if (is_one_of(token.text, {"public", "private", "protected", "template"})) {
      return true;
    }
    std::size_t at = next_;
    while (at < next_ + max_lookahead && !is_one_of(text(at), {"", "(", "{", "}", ";", "="})) {
      ++at;
    }
    return is_word(next_) && !starts_statement(token.text) && text(at) == "(" &&
           is_one_of(text(past_brackets(at, ")")), {"{", "const", "noexcept", ":", "->"});
  }

  /// A brace too many has cut a definition short. What is left of it may well compile, but it is
  /// not what the student wrote, so all of it up to this brace becomes one item.
  void absorb_stray_brace() {
    const Token& brace = tokens_[next_++];
    const auto opener = std::find_if(items_.rbegin(), items_.rend(), [&](const Item& item) {
      return item.kind == Item::Kind::type ||
             (item.kind == Item::Kind::function && item.start.column <= brace.start.column) ||
             (item.kind == Item::Kind::other && !item.name.empty() && item.owner.empty() &&
              item.start.column == 1 && is_headless_function(item));
    });
    if (opener == items_.rend()) {
      items_.push_back({.start = brace.start, .begin_offset = brace.offset});
    } else {
      items_.erase(opener.base(), items_.end());
    }
    items_.back().unbalanced = true;
    close(items_.back());
  }

  /// Whether an item is `type name(...)` followed by statements, with no `{` between them.
  bool is_headless_function(const Item& item) const {
    const auto first = std::ranges::lower_bound(tokens_, item.begin_offset, {}, &Token::offset);
    auto at = static_cast<std::size_t>(first - tokens_.begin());
    if (starts_statement(text(at)) || text(at) == item.name) {
      return false;
    }
    while (!is_one_of(text(at), {"", "(", ";", "="})) {
      ++at;
    }
    return text(at) == "(" && is_word(past_brackets(at, ")"));
  }

  std::vector<Token> tokens_;
  bool lacks_closing_brace_;
  std::size_t next_ = 0;
  std::vector<Item> items_;
};

}  // namespace

std::vector<Item> outline(std::string_view source) {
  return Outliner(source).items();
}

}  // namespace grader
