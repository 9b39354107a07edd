#include "grader/syntax/cpp/outline.hpp"

#include <algorithm>

#include "grader/syntax/cpp/layout.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

constexpr int max_nesting = 32;
constexpr std::size_t max_lookback = 200;  ///< In items. Keeps a file of stray braces quick.

/// Whether the parentheses after this word are something other than a function's parameters.
bool takes_operand(std::string_view word) {
  return starts_statement(word) || is_one_of(word, {"decltype", "requires", "alignas", "noexcept",
                                                    "explicit", "static_assert", "__attribute__"});
}

class Outliner : Layout {
 public:
  using Layout::Layout;

  std::vector<Item> items() {
    for (scope("", 0); !at_end(); scope("", 0)) {
      absorb_stray_brace(0);
    }
    return std::move(items_);
  }

 private:
  /// What has been seen so far of the item being read.
  struct ItemHead {
    std::size_t first;
    std::size_t after_template;
    std::string class_name;
    bool is_class = false;
    bool has_parameters = false;
    bool has_initialiser = false;
  };

  bool at_end() const { return next_ >= size(); }
  /// Reads items up to a closing brace, the end, or a line that starts left of `margin`.
  void scope(const std::string& owner, int depth, int margin = 0) {
    while (!at_end() && text(next_) != "}") {
      if (text(next_) == ";") {
        ++next_;
      } else if (is_one_of(text(next_), {"public", "private", "protected"}) &&
                 text(next_ + 1) == ":") {
        next_ += 2;
      } else if (is_word(next_) && token(next_).start.column < margin) {
        return;
      } else if (const auto inside = namespace_contents(); inside && depth < max_nesting) {
        namespace_body(*inside, owner, depth + 1);
      } else {
        item(owner, depth);
      }
    }
  }

  void namespace_body(std::size_t inside, const std::string& owner, int depth) {
    const Token& keyword = token(next_);
    const std::size_t first = items_.size();
    next_ = inside;
    for (scope(owner, depth); follows_loose_statement(first); scope(owner, depth)) {
      absorb_stray_brace(first);
    }
    if (at_end()) {
      blame_unclosed(keyword, first);
    } else {
      ++next_;
    }
  }

  /// Whether the `}` at `next_` was meant for a function that an extra one has closed too early.
  bool follows_loose_statement(std::size_t first) const {
    if (!has_stray_brace() || next_ + 1 >= size() || text(next_ - 1) != ";") {
      return false;
    }
    const auto none = items_.crbegin() + lookback_to(first);
    const auto function = std::find_if(
        items_.crbegin(), none, [](const Item& each) { return each.kind == Item::Kind::function; });
    if (function == none || function->unbalanced) {
      return false;
    }
    const Item& last = items_.back();
    return last.kind == Item::Kind::other && last.owner.empty() &&
           (last.start.column > function->start.column ||
            starts_statement(text(index_at(last.begin_offset))));
  }

  /// How many of the latest items to search, none of them before index `first`.
  std::ptrdiff_t lookback_to(std::size_t first) const {
    return static_cast<std::ptrdiff_t>(std::min(items_.size() - first, max_lookback));
  }

  /// A namespace is never closed. If its last definition ends with a `}`, that one lacks a brace
  /// and has taken the namespace's. Otherwise the whole namespace becomes one item.
  void blame_unclosed(const Token& keyword, std::size_t first) {
    std::size_t last = size() - 1;
    while (is(last, Token::Kind::directive)) {
      --last;
    }
    const auto item_at = [&](std::size_t at) {
      return std::find_if(items_.begin() + static_cast<std::ptrdiff_t>(first), items_.end(),
                          [offset = token(at).offset](const Item& each) {
                            return each.begin_offset < offset && offset < each.end_offset;
                          });
    };
    // An inner namespace may in turn have taken this one's brace.
    const std::size_t brace = text(last) == "}" && item_at(last) == items_.end() ? last - 1 : last;
    auto taker = item_at(brace);
    if (text(brace) == "}" && taker != items_.end()) {
      last = brace - 1;
    } else {
      items_.resize(first);
      taker = items_.insert(items_.end(), {.start = keyword.start, .begin_offset = keyword.offset});
    }
    taker->unbalanced = true;
    taker->end = token(last).end;
    taker->end_offset = token(last).offset + token(last).text.size();
  }

  std::optional<std::size_t> namespace_contents() const {
    std::size_t at = next_ + (text(next_) == "inline" ? 1 : 0);
    if (text(at) == "extern" && is(at + 1, Token::Kind::literal)) {
      at += 2;
    } else if (text(at) == "TEST_SUITE" && text(at + 1) == "(") {  // The macro opens a namespace.
      at = past_brackets(at + 1, ")");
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
    const std::size_t slot = items_.size();  // Reserved so that a class precedes its members.
    items_.emplace_back();
    Item read{.owner = owner, .start = token(next_).start, .begin_offset = token(next_).offset};
    if (is(next_, Token::Kind::directive)) {
      read.kind = Item::Kind::directive;
      read.name = parse_directive(text(next_++)).name;
    } else {
      const std::size_t first = next_;
      declaration(read, depth);
      describe(read, first);
    }
    close(read);
    items_[slot] = std::move(read);
  }

  /// Fills in the fields that depend on the whole declaration, which ends at `next_`.
  void describe(Item& read, std::size_t first) const {
    const auto find = [&](std::string_view wanted, std::string_view limit) {
      std::size_t at = first;
      while (at < next_ && text(at) != wanted && text(at) != limit) {
        ++at;
      }
      return at < next_ && text(at) == wanted ? at : next_;
    };
    if (read.kind == Item::Kind::function) {
      read.deduces_result = find("auto", read.name) < find("(", "{") && find("->", "{") == next_;
    } else if (text(first) == "using" && find("=", ";") == next_) {
      read.name.clear();  // A using-declaration imports a name and declares no new one.
    } else if (read.kind == Item::Kind::other && read.owner.empty()) {
      for (std::size_t at = find("=", "("); at < next_ && text(at) != "["; ++at) {
        note_call(at, read.startup_calls);
      }
    }
  }

  void note_call(std::size_t at, std::set<std::string>& calls) const {
    if (is_word(at) && text(at + 1) == "(" && !is_one_of(text(at - 1), {".", "->"})) {
      calls.emplace(text(at));
    }
  }

  void close(Item& read) const {
    const Token& last = token(next_ - 1);
    read.end = last.end;
    read.end_offset = last.offset + last.text.size();
  }

  void declaration(Item& read, int depth) {
    ItemHead head{.first = next_, .after_template = next_};
    while (!at_end() && text(next_) != ";") {
      if (next_ > head.first && begins_another_item(head, read.owner)) {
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
    next_ = std::min(next_ + 1, size());
  }

  bool begins_another_item(const ItemHead& head, const std::string& owner) const {
    const Token& here = token(next_);
    if (here.text == "}" || here.kind == Token::Kind::directive) {
      return true;
    }
    const bool could_have_ended =
        !is(next_ - 1, Token::Kind::symbol) || is_one_of(text(next_ - 1), {")", "]", "}"});
    // A function's name may go on the line below its type, but a constructor has no type.
    const bool follows_type =
        text(next_ + 1) == "(" &&
        (here.text != owner || is_one_of(text(next_ - 1), {"explicit", "constexpr", "inline"}));
    return could_have_ended && is_word(next_) && here.starts_line &&
           here.start.column <= token(head.first).start.column && !follows_type &&
           !is_one_of(here.text, {"const", "noexcept", "requires", "try", "override", "final"}) &&
           text(head.after_template) != "requires";
  }

  void head_token(ItemHead& head, Item& read) {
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
      next_ = std::min(next_, size());
      head.has_parameters = true;
    } else if (text(at) == "=") {
      head.has_initialiser = true;
    } else if (text(at) == ":" && head.has_parameters) {
      read.body = {token(at).start, token(at).offset};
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
      const Token& first = token(text(next_ - 1) == "try" ? next_ - 1 : next_);
      read.body = {first.start, first.offset};
    }
    read.unbalanced = !block(read);
    while (text(next_) == "catch" && text(past_brackets(next_ + 1, ")")) == "{") {
      next_ = past_brackets(next_ + 1, ")");
      read.unbalanced = !block(read) || read.unbalanced;
    }
  }

  void class_body(const ItemHead& head, Item& read, int depth) {
    read.kind = Item::Kind::type;
    read.name = head.class_name;
    const std::size_t first_member = items_.size();
    const int margin = member_margin(next_, read);
    ++next_;
    for (scope(read.name, depth + 1, margin); is_stray_in(next_, read);
         scope(read.name, depth + 1, margin)) {
      absorb_stray_brace(first_member);
    }
    if (text(next_) != "}") {
      read.unbalanced = true;
      return;
    }
    const int line = token(next_++).start.line;
    std::size_t at = next_;  // Variables may be declared before the semicolon.
    while (at < size() && token(at).start.line == line && !is_one_of(text(at), {";", "("})) {
      ++at;
    }
    read.unterminated = text(at) != ";";
    next_ = read.unterminated ? next_ : at + 1;
  }

  /// Reads from `{` to the matching `}`, and returns whether that was found. If it is missing, the
  /// block is taken to end where the indentation shows that another item begins.
  bool block(Item& read) {
    ++next_;
    for (int depth = 1; depth > 0; ++next_) {
      if (at_end() || lies_outside(next_, read, depth)) {
        return false;
      }
      depth += depth_change(next_, "{", "}");
      note_call(next_, read.calls);
    }
    return true;
  }

  /// Handles an extra `}`, which means that a definition was closed too early. The shortened
  /// definition may compile, but it is not what the student wrote, so everything from its start to
  /// this brace becomes one item. Items before index `first` are never merged.
  void absorb_stray_brace(std::size_t first) {
    const Token& brace = token(next_++);
    const auto none = items_.rbegin() + lookback_to(first);
    const auto opener = std::find_if(items_.rbegin(), none, [&](const Item& item) {
      return item.kind == Item::Kind::type ||
             (item.kind == Item::Kind::function && item.start.column <= brace.start.column) ||
             (item.kind == Item::Kind::other && !item.name.empty() && item.owner.empty() &&
              item.start.column == 1 && is_headless_function(item));
    });
    if (opener == none) {
      items_.push_back({.start = brace.start, .begin_offset = brace.offset});
    } else {
      items_.erase(opener.base(), items_.end());
    }
    items_.back().unbalanced = true;
    close(items_.back());
  }

  std::size_t next_ = 0;
  std::vector<Item> items_;
};

}  // namespace

std::vector<Item> outline(std::string_view source) {
  return Outliner(source).items();
}

}  // namespace grader
