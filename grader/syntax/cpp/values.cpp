#include "grader/syntax/cpp/values.hpp"

#include <optional>

#include "grader/steps/budget.hpp"
#include "grader/steps/literal.hpp"
#include "grader/util/text.hpp"

namespace grader::audit {
namespace {

using steps::Literal;
using enum Type::Kind;

/// Converts a Python string literal to C++. Only quotes and `\xNN` (a character in Python) differ.
std::string cpp_text(std::string_view quoted) {
  std::string literal;
  for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
    if (quoted[at] == '\\') {
      literal += quoted[++at] == 'x' ? "\\u00" : std::string{'\\', quoted[at]};
    } else {
      literal += quoted[at] == '"' ? "\\\"" : std::string{quoted[at]};
    }
  }
  return "std::string(\"" + literal + "\")";
}

std::optional<Spellings> scalar(const Literal& literal, const Type& type) {
  const auto is = [&](Type::Kind kind) { return type.kind == kind || type.kind == any; };
  const std::string word(literal.text);
  if (literal.kind == Literal::Kind::number) {
    const std::string number = steps::repr(literal.number);
    if (is(real) || (is(integer) && literal.number.is<steps::Int>())) {
      return Spellings{number, number};
    }
  } else if (is(boolean) && (word == "True" || word == "False")) {
    return Spellings{word, word == "True" ? "true" : "false"};
  } else if (is(text) && (word.starts_with('\'') || word.starts_with('"'))) {
    return Spellings{word, cpp_text(word)};
  } else if (is(set) && word == "set()") {
    return Spellings{word, "{}"};
  }
  return std::nullopt;
}

/// The type of the item at `position`, or nothing if the literal does not have the shape of `type`.
/// A list is accepted for a set or an iterator, since checks often show them that way.
std::optional<Type> item_type(const Literal& literal, const Type& type, std::size_t position) {
  if (type.kind == any) {
    return type;
  }
  if (type.kind == tuple && literal.text != "[" && literal.text != "{" &&
      literal.items.size() == type.items.size()) {
    return type.items[position];
  }
  if (type.kind == dict && literal.text == "{") {
    return Type{tuple, type.items};
  }
  const bool fits = (literal.text == "[" && (type.kind == list || type.kind == iterator)) ||
                    ((literal.text == "[" || literal.text == "{") && type.kind == set);
  return fits ? std::optional(type.items.front()) : std::nullopt;
}

std::string python_container(const Literal& literal, const Type& type,
                             const std::vector<std::string>& items) {
  const std::string all = join(items, literal.text == ":" ? ": " : ", ");
  if (type.kind == set || literal.text == "{") {
    return type.kind == set && items.empty() ? "set()" : "{" + all + "}";
  }
  if (literal.text == "(") {
    return "(" + all + (items.size() == 1 ? ",)" : ")");
  }
  return literal.text == ":" ? all : "[" + all + "]";
}

std::optional<Spellings> spell(const Literal& literal, const Type& type) {
  if (type.kind == optional) {
    return literal.text == "None" ? Spellings{"None", "{}"} : spell(literal, type.items.front());
  }
  if (literal.kind == Literal::Kind::number || literal.kind == Literal::Kind::word) {
    return scalar(literal, type);
  }
  if ((type.kind == tuple && literal.items.empty()) || !item_type(literal, type, 0)) {
    return std::nullopt;
  }
  std::vector<std::string> python;
  std::vector<std::string> cpp;
  for (const Literal& item : literal.items) {
    const auto spelt = spell(item, *item_type(literal, type, cpp.size()));
    if (!spelt) {
      return std::nullopt;
    }
    python.push_back(spelt->python);
    cpp.push_back(spelt->cpp);
  }
  return Spellings{python_container(literal, type, python), "{" + join(cpp, ", ") + "}"};
}

}  // namespace

std::vector<Spellings> values_in(std::string_view literal, const Type& type) {
  const auto read = steps::parse_literal(literal);
  if (!read) {
    return {};
  }
  if (const auto whole = spell(*read, type)) {
    return {*whole};
  }
  std::vector<Spellings> found;
  for (const Literal& item : read->items) {
    if (const auto spelt = spell(item, type)) {
      found.push_back(*spelt);
    }
  }
  return found;
}

}  // namespace grader::audit
