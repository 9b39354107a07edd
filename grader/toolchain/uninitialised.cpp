#include "grader/toolchain/uninitialised.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grader/toolchain/outline.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

bool is_among(std::string_view word, std::string_view spaced) {
  return std::ranges::count(split(spaced, ' '), word) > 0;
}

bool is_arithmetic(std::string_view word) {
  return is_among(word, "bool char double float int long ll short signed size_t unsigned") ||
         ((word.starts_with("int") || word.starts_with("uint")) && word.ends_with("_t"));
}

/// Reads one file's declarations, as far as their tokens show them.
class DeclarationScan {
 public:
  /// `plain_structs` are the classes, of this file and of earlier ones, that leave a member unset.
  DeclarationScan(const SourceFile& file, Uninitialised& found,
                  std::set<std::string>& plain_structs)
      : file_(file),
        tokens_(tokenize(file.text)),
        items_(outline(file.text)),
        found_(found),
        plain_structs_(plain_structs) {}

  /// Gives the refilled text.
  std::string run() {
    for (std::size_t at = 1; at < tokens_.size(); ++at) {
      found_.on_heap |= is_among(text(at), "new malloc realloc");
      if (is_among(text(at - 1), "{ } ; :") || (at > 1 && text(at - 2) == "for")) {
        read_declaration(at);
      }
    }
    std::string refilled = file_.text;
    for (auto offset = insertions_.rbegin(); offset != insertions_.rend(); ++offset) {
      refilled.insert(*offset, " = 0x7f7f7f7f");
    }
    return refilled;
  }

 private:
  std::string_view text(std::size_t at) const {
    return at < tokens_.size() ? tokens_[at].text : "";
  }

  bool is_name(std::size_t at) const {
    return at < tokens_.size() && tokens_[at].kind == Token::Kind::word && !is_keyword(text(at));
  }

  /// The innermost function or class around a token.
  const Item* scope_of(std::size_t at) const {
    const std::size_t offset = tokens_[at].offset;
    const auto found = std::find_if(items_.rbegin(), items_.rend(), [&](const Item& item) {
      return (item.body || item.kind == Item::Kind::type) && offset < item.end_offset &&
             offset > (item.body ? item.body->offset : item.begin_offset);
    });
    return found == items_.rend() ? nullptr : &*found;
  }

  /// The `,` or `;` that ends a declarator, or the bracket that closes what it is in.
  std::size_t end_of_declarator(std::size_t at) const {
    for (int depth = 0; at < tokens_.size(); ++at) {
      depth += is_among(text(at), "( [ {") ? 1 : is_among(text(at), ") ] }") ? -1 : 0;
      if (depth < 0 || text(at) == ";" || (depth == 0 && text(at) == ",")) {
        break;
      }
    }
    return at;
  }

  void read_declaration(std::size_t at) {
    at += text(at) == "std" ? 2U : text(at) == "struct" ? 1U : 0U;
    const std::string type(text(at));
    const bool is_number = is_arithmetic(type);
    if (!is_number && !is_name(at)) {
      return;
    }
    for (++at; is_number && is_arithmetic(text(at));) {
      ++at;
    }
    while (type == "array" && at < tokens_.size() && !is_among(text(at - 1), "> ;")) {
      ++at;
    }
    for (bool goes_on = true; goes_on; ++at) {
      const bool is_pointer = text(at) == "*";
      while (text(at) == "*") {
        ++at;
      }
      if (!is_name(at) || !is_among(text(at + 1), "; , [ = {")) {
        return;
      }
      const std::size_t end = end_of_declarator(at);
      const bool is_bare = end == at + 1 || (text(at + 1) == "[" && text(end - 1) == "]");
      if (is_bare &&
          (is_number || is_pointer || type == "array" || plain_structs_.contains(type))) {
        add(at, is_number && !is_pointer && end == at + 1);
      }
      goes_on = text(end) == ",";
      at = end;
    }
  }

  void add(std::size_t at, bool is_number) {
    const Item* scope = scope_of(at);
    if (scope == nullptr || (scope->body && is_number && is_set_first(at))) {
      return;
    }
    if (scope->body) {
      found_.on_stack = true;
      if (is_number) {
        insertions_.insert(tokens_[at].offset + text(at).size());
      }
    } else {
      found_.on_heap = true;
      if (std::ranges::none_of(items_, [&](const Item& item) {
            return item.owner == scope->name && item.name == scope->name;
          })) {
        plain_structs_.insert(scope->name);
      }
    }
    if (constexpr std::size_t max_names = 4; found_.names.size() < max_names) {
      found_.names.push_back(
          fmt::format("{} ({}:{})", text(at), file_.name, tokens_[at].start.line));
    }
  }

  /// Whether a variable's next mention reads input into it or starts a loop with it, or is a
  /// statement of the same block that assigns it something else.
  bool is_set_first(std::size_t declared) const {
    int depth = 0;
    std::size_t at = declared + 1;
    for (; at < tokens_.size() && depth >= 0 && text(at) != text(declared); ++at) {
      depth += text(at) == "{" ? 1 : text(at) == "}" ? -1 : 0;
    }
    if (depth < 0 || text(at - 1) == ">>" || (text(at - 1) == ">" && text(at - 2) == ">") ||
        (text(at - 1) == "&" && text(at - 2) == ",")) {
      return true;
    }
    const bool is_certain = text(at - 2) == "for" || (depth == 0 && is_among(text(at - 1), "; }"));
    for (std::size_t later = at + 1, end = end_of_declarator(at); later < end; ++later) {
      if (text(later) == text(declared)) {
        return false;
      }
    }
    return is_certain && text(at + 1) == "=";
  }

  const SourceFile& file_;
  std::vector<Token> tokens_;
  std::vector<Item> items_;
  Uninitialised& found_;
  std::set<std::string>& plain_structs_;
  std::set<std::size_t> insertions_;
};

}  // namespace

Uninitialised Uninitialised::in(std::vector<SourceFile> files) {
  Uninitialised found;
  std::set<std::string> plain_structs;
  for (auto file = files.rbegin(); file != files.rend(); ++file) {  // Headers come last.
    std::string refilled = DeclarationScan(*file, found, plain_structs).run();
    file->text = std::move(refilled);
  }
  found.refilled = std::move(files);
  return found;
}

}  // namespace grader
