#include "grader/lang/cpp/build/uninitialised.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "grader/syntax/cpp/outline.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

bool is_arithmetic(std::string_view word) {
  return is_one_of(word, {"bool", "char", "double", "float", "int", "long", "ll", "short", "signed",
                          "size_t", "unsigned"}) ||
         ((word.starts_with("int") || word.starts_with("uint")) && word.ends_with("_t"));
}

/// The names of types, other than built-in ones, whose variables may start uninitialised.
using UnsetTypes = std::set<std::string>;

/// Reads one file's declarations, as far as their tokens show them.
class DeclarationScan : TokenList {
 public:
  DeclarationScan(const SourceFile& file, Uninitialised& found, UnsetTypes& types)
      : TokenList(tokenize(file.text)),
        file_(file),
        items_(outline(file.text)),
        found_(found),
        types_(types) {}

  /// Scans the file, and returns its text for Uninitialised::refilled.
  std::string run() {
    for (std::size_t at = 0; at < size(); ++at) {
      found_.on_heap |= is_one_of(text(at), {"new", "malloc", "realloc"});
      note_type(at);
      if (is_one_of(text(at - 1), {"{", "}", ";", ":"}) || text(at - 2) == "for") {
        read_declaration(at);
      }
    }
    std::string refilled = file_.text;
    for (const auto& [offset, added] : insertions_) {
      refilled.insert(offset + refilled.size() - file_.text.size(), added);
    }
    return refilled;
  }

 private:
  struct DeclaredName {
    std::string type;
    bool is_number;  ///< Also true of an array of numbers.
    bool is_pointer;
    bool is_array;
    std::size_t statement;  ///< The index of the statement's first token.
    std::size_t name;
  };

  bool is_name(std::size_t at) const { return is_word(at) && !is_keyword(text(at)); }

  /// Records a template parameter, or an alias of a numeric type, as a type that may be unset.
  void note_type(std::size_t at) {
    if (is(at, Token::Kind::directive)) {
      const auto words = tokenize(text(at).substr(1));
      if (words.size() > 2 && words[0].text == "define" && is_arithmetic(words.back().text)) {
        types_.emplace(words[1].text);
      }
    } else if (text(at) == "typedef" && is_arithmetic(text(at + 1))) {
      types_.emplace(text(end_of_declarator(at) - 1));
    } else if ((text(at) == "using" && text(at + 2) == "=" && is_arithmetic(text(at + 3))) ||
               (is_one_of(text(at), {"typename", "class"}) &&
                is_one_of(text(at - 1), {"<", ","}))) {
      types_.emplace(text(at + 1));
    }
  }

  /// The name of the class that directly encloses a token. Nothing if other braces are nearer.
  std::optional<std::string_view> class_around(std::size_t at) const {
    for (int depth = 0; at > 0 && depth >= 0;) {
      --at;
      depth -= depth_change(at, "{", "}");
    }
    while (at > 0 && !is_one_of(text(--at), {";", "{", "}", ")"})) {
      if (is_one_of(text(at), {"struct", "class", "union"})) {
        return text(at + 1);
      }
    }
    return std::nullopt;
  }

  bool is_in_function(std::size_t at) const {
    const std::size_t offset = token(at).offset;
    return std::ranges::any_of(items_, [&](const Item& item) {
      return item.body && item.body->offset < offset && offset < item.end_offset;
    });
  }

  /// The `,` or `;` that ends a declarator, or the bracket that closes what it is in.
  std::size_t end_of_declarator(std::size_t at) const {
    for (int depth = 0; at < size(); ++at) {
      depth += is_one_of(text(at), {"(", "[", "{"})   ? 1
               : is_one_of(text(at), {")", "]", "}"}) ? -1
                                                      : 0;
      if (depth < 0 || text(at) == ";" || (depth == 0 && text(at) == ",")) {
        break;
      }
    }
    return at;
  }

  void read_declaration(const std::size_t statement) {
    std::size_t at = statement;
    at += text(at) == "std" ? 2U : text(at) == "struct" ? 1U : 0U;
    const std::string_view first = text(at);
    const bool is_number = is_arithmetic(first);
    if (!is_number && !is_name(at)) {
      return;
    }
    for (++at; is_number && is_arithmetic(text(at));) {
      ++at;
    }
    while (first == "array" && at < size() && !is_one_of(text(at - 1), {">", ";"})) {
      ++at;
    }
    std::string type;
    for (std::size_t word = statement; word < at; ++word) {
      type.append(text(word)).append(is_word(word) ? " " : "");
    }
    const bool may_be_unset = is_number || first == "array" || types_.contains(std::string(first));
    for (bool goes_on = true; goes_on; ++at) {
      const bool is_pointer = text(at) == "*";
      while (text(at) == "*") {
        ++at;
      }
      if (!is_name(at) || !is_one_of(text(at + 1), {";", ",", "[", "=", "{"})) {
        return;
      }
      const std::size_t end = end_of_declarator(at);
      const bool is_array = text(at + 1) == "[" && text(end - 1) == "]";
      if ((end == at + 1 || is_array) && (may_be_unset || is_pointer)) {
        add({std::string(trim(type)), is_number, is_pointer, is_array || first == "array",
             statement, at});
      }
      goes_on = text(end) == ",";
      at = end;
    }
  }

  void add(const DeclaredName& declared) {
    const std::size_t at = declared.name;
    if (const auto owner = class_around(at)) {
      found_.on_heap = true;
      types_.emplace(*owner);
      if (is_ever_set(at)) {
        return;
      }
    } else if (is_in_function(at) && (declared.is_array || !is_set_first(at))) {
      found_.on_stack = true;
      refill(declared);
    } else {
      return;
    }
    if (constexpr std::size_t max_names = 4; found_.names.size() < max_names) {
      found_.names.push_back(fmt::format("{} ({}:{})", text(at), file_.name, token(at).start.line));
    }
  }

  /// Inserts code that fills a variable. Pointers and arrays of `bool` are left to start as zero,
  /// which differs more from the first run's fill.
  void refill(const DeclaredName& declared) {
    const std::string_view name = text(declared.name);
    const bool is_bool = declared.type == "bool";
    if (declared.is_pointer || (is_bool && declared.is_array)) {
      return;
    }
    if (text(declared.statement - 1) == "(") {  // A loop's head has no room for a statement.
      insertions_[token(declared.name).offset + name.size()] =
          declared.is_number && !declared.is_array ? " = 0x7f7f7f7f" : "";
      return;
    }
    std::size_t end = end_of_declarator(declared.name);
    while (text(end) == ",") {
      end = end_of_declarator(end + 1);
    }
    if (text(end) != ";") {
      return;
    }
    // Only the compiler knows whether a variable of some other type has a constructor.
    const bool has_no_constructor = declared.is_number || file_.name.ends_with(".c");
    insertions_[token(end).offset + 1] += fmt::format(
        " {0}__builtin_memset((void*)&{1}, {2}, sizeof {1});",
        has_no_constructor ? "" : "if (__is_trivially_constructible(" + declared.type + ")) ", name,
        is_bool ? 1 : 0x7f);
  }

  /// Whether the file has anything that looks like giving a member a value.
  bool is_ever_set(std::size_t declared) const {
    for (std::size_t at = 0; at < size(); ++at) {
      if (text(at) == text(declared) && is_one_of(text(at + 1), {"(", "{", "="})) {
        return true;
      }
    }
    return false;
  }

  bool is_in_scanf(std::size_t at) const {
    while (at > 0 && !is_one_of(text(at), {";", "{", "}"}) && !text(at).ends_with("scanf")) {
      --at;
    }
    return text(at).ends_with("scanf");
  }

  /// Whether a variable's next mention reads input into it or starts a loop with it, or is a
  /// statement of the same block that assigns it something else.
  bool is_set_first(std::size_t declared) const {
    int depth = 0;
    std::size_t at = declared + 1;
    for (; at < size() && depth >= 0 && text(at) != text(declared); ++at) {
      depth += depth_change(at, "{", "}");
    }
    if (depth < 0) {
      return true;
    }
    if (text(at + 1) == ".") {
      return false;
    }
    if ((text(at - 1) == ">" && text(at - 2) == ">") || (text(at - 1) == "&" && is_in_scanf(at))) {
      return true;
    }
    const bool is_certain =
        text(at - 2) == "for" || (depth == 0 && is_one_of(text(at - 1), {";", "}"}));
    for (std::size_t later = at + 1, end = end_of_declarator(at); later < end; ++later) {
      if (text(later) == text(declared)) {
        return false;
      }
    }
    return is_certain && text(at + 1) == "=";
  }

  const SourceFile& file_;
  std::vector<Item> items_;
  Uninitialised& found_;
  UnsetTypes& types_;
  std::map<std::size_t, std::string> insertions_;  ///< Keyed by offset in the file.
};

}  // namespace

Uninitialised Uninitialised::in(std::vector<SourceFile> files) {
  Uninitialised found;
  UnsetTypes types;
  std::for_each(files.rbegin(), files.rend(), [&](SourceFile& file) {  // Headers are listed last.
    file.text = DeclarationScan(file, found, types).run();
  });
  found.refilled = std::move(files);
  return found;
}

}  // namespace grader
