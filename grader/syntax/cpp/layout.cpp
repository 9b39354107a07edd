#include "grader/syntax/cpp/layout.hpp"

#include <algorithm>

#include "grader/util/text.hpp"

namespace grader {
namespace {

/// Beyond this, a bracket is taken never to close. It keeps the search from being quadratic.
constexpr std::size_t max_lookahead = 2000;

}  // namespace

bool starts_statement(std::string_view word) {
  return is_one_of(word, {"if", "else", "for", "while", "do", "switch", "case", "return", "try",
                          "catch", "throw", "co_yield", "co_return"});
}

Layout::Layout(std::string_view source) : TokenList(tokenize(source)) {
  for (std::size_t at = 0; at < size(); ++at) {
    if (text(at) == "{") {
      unclosed_.push_back(at);
    } else if (text(at) == "}" && unclosed_.empty()) {
      has_stray_brace_ = true;
    } else if (text(at) == "}") {
      unclosed_.pop_back();
    }
  }
}

std::size_t Layout::past_brackets(std::size_t open, std::string_view closer) const {
  int depth = 0;
  int braces = 0;
  for (std::size_t at = open; at < std::min(size(), open + max_lookahead); ++at) {
    braces += depth_change(at, "{", "}");
    depth += depth_change(at, text(open), closer);
    if (braces < 0 || (braces == 0 && text(at) == ";")) {
      break;
    }
    if (depth == 0) {
      return at + 1;
    }
  }
  return open + 1;
}

int Layout::member_margin(std::size_t open, const Item& type) const {
  const std::size_t member = open + (text(open + 2) == ":" ? 3 : 1);
  return std::ranges::binary_search(unclosed_, open) && member < size() &&
                 token(member).start.column > type.start.column
             ? type.start.column + 1
             : 0;
}

bool Layout::is_stray_in(std::size_t at, const Item& type) const {
  return has_stray_brace_ && text(at) == "}" && text(at + 1) != ";" && token(at).starts_line &&
         token(at).start.column > type.start.column;
}

bool Layout::lies_outside(std::size_t first, const Item& read, int depth) const {
  const Token& here = token(first);
  if (unclosed_.empty() || !here.starts_line || here.start.column > read.start.column) {
    return false;
  }
  if (here.text == "}") {
    return depth == 1 && !read.owner.empty() && text(first + 1) == ";";
  }
  if (is_one_of(here.text, {"public", "private", "protected", "template"})) {
    return true;
  }
  std::size_t at = first;
  while (at < first + max_lookahead && !is_one_of(text(at), {"", "(", "{", "}", ";", "="})) {
    ++at;
  }
  return is_word(first) && !starts_statement(here.text) && text(at) == "(" &&
         is_one_of(text(past_brackets(at, ")")), {"{", "const", "noexcept", ":", "->"});
}

bool Layout::is_headless_function(const Item& item) const {
  std::size_t at = index_at(item.begin_offset);
  if (starts_statement(text(at)) || text(at) == item.name) {
    return false;
  }
  while (!is_one_of(text(at), {"", "(", ";", "="})) {
    ++at;
  }
  return text(at) == "(" && is_word(past_brackets(at, ")"));
}

}  // namespace grader
