#include "grader/lang/cpp/build/scopes.hpp"

#include "grader/util/text.hpp"

namespace grader {
namespace {

/// The `a::b` that follows the word `namespace`, without the names that are inline.
std::string namespace_at(const TokenList& code, std::size_t first) {
  std::string name;
  for (std::size_t at = first; code.is_word(at) || code.text(at) == "::"; ++at) {
    if (code.text(at) == "::" && code.text(at + 1) == "inline") {
      at += 2;
    } else {
      name += code.text(at);
    }
  }
  return name;
}

}  // namespace

std::vector<ScopedItem> scoped_outline(std::string_view source) {
  const TokenList code(tokenize(source));
  std::vector<ScopedItem> items;
  std::vector<DeclarationScope> open(1);
  std::string named;      // The namespace that the next brace opens.
  bool is_class = false;  // The next brace opens a `class`, whose members start private.
  std::size_t at = 0;
  for (const Item& item : outline(source)) {
    for (; at < code.index_at(item.begin_offset); ++at) {
      const auto word = code.text(at);
      if (word == "{") {
        std::string scope = open.back().name_space;
        scope.append(scope.empty() || named.empty() ? "" : "::").append(named);
        open.push_back({std::move(scope), !is_class});
      } else if (word == "}" && open.size() > 1) {
        open.pop_back();
      } else if (word == "namespace" && code.text(at - 1) != "inline") {
        named += namespace_at(code, at + 1);
      } else if (word == "class" || word == "struct") {
        is_class = word == "class";
      } else if (is_one_of(word, {"public", "private", "protected"}) && code.text(at + 1) == ":") {
        open.back().is_public = word == "public";
      }
      if (is_one_of(word, {"{", ";"})) {
        named.clear();
        is_class = false;
      }
    }
    if (item.kind != Item::Kind::directive && !item.name.empty()) {
      items.push_back({item, open.back()});
    }
  }
  return items;
}

}  // namespace grader
