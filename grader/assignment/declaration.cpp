#include "grader/assignment/declaration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <stdexcept>
#include <utility>

#include "grader/util/text.hpp"

namespace grader {
namespace {

using enum Type::Kind;

constexpr int any_number = -1;
constexpr int max_type_nesting = 16;

struct TypeName {
  Type::Kind kind;
  int arity;
};

const std::map<std::string_view, TypeName> type_names = {
    {"None", {none, 0}},         {"Any", {any, 0}},       {"bool", {boolean, 0}},
    {"int", {integer, 0}},       {"float", {real, 0}},    {"str", {text, 0}},
    {"list", {list, 1}},         {"set", {set, 1}},       {"dict", {dict, 2}},
    {"optional", {optional, 1}}, {"iter", {iterator, 1}}, {"tuple", {tuple, any_number}}};

/// The special methods that have a C++ spelling, and how many parameters each takes.
const std::map<std::string_view, int> special_methods = {{"__init__", any_number},
                                                         {"__call__", any_number},
                                                         {"__getitem__", 1},
                                                         {"__setitem__", 2},
                                                         {"__len__", 0},
                                                         {"__contains__", 1},
                                                         {"__str__", 0},
                                                         {"__repr__", 0},
                                                         {"__iter__", 0},
                                                         {"__neg__", 0},
                                                         {"__copy__", 0},
                                                         {"__eq__", 1},
                                                         {"__ne__", 1},
                                                         {"__lt__", 1},
                                                         {"__le__", 1},
                                                         {"__gt__", 1},
                                                         {"__ge__", 1},
                                                         {"__add__", 1},
                                                         {"__sub__", 1},
                                                         {"__mul__", 1},
                                                         {"__truediv__", 1},
                                                         {"__mod__", 1}};

bool has_arity(std::size_t count, int arity) {
  return arity == any_number || count == static_cast<std::size_t>(arity);
}

bool names_class(const Type& type, const std::string& name) {
  return type.class_name == name ||
         std::ranges::any_of(type.items, [&](const Type& item) { return names_class(item, name); });
}

class DeclarationParser {
 public:
  explicit DeclarationParser(std::string_view source) : rest_(source) {}

  Declaration declaration() {
    Declaration declared{.name = name()};
    if (take(".")) {
      declared.owner = std::exchange(declared.name, name());
      declared.kind = Declaration::Kind::method;
    }
    if (!declared.owner.empty() && take(":")) {
      declared.kind = Declaration::Kind::attribute;
      declared.result = type(0);
    } else {
      signature(declared);
    }
    if (!trim(rest_).empty()) {
      fail("nothing more");
    }
    return declared;
  }

 private:
  void signature(Declaration& declared) {
    expect("(");
    while (!take(")")) {
      if (!declared.parameters.empty()) {
        expect(",");
      }
      declared.parameters.push_back(parameter());
    }
    if (declared.name == "__init__") {
      declared.kind = Declaration::Kind::constructor;
      declared.result = {.kind = object, .class_name = declared.owner};
      if (take("->")) {
        expect("None");
      }
    } else {
      expect("->");
      declared.result = type(0);
    }
  }

  Parameter parameter() {
    Parameter parsed{.name = name()};
    expect(":");
    parsed.inout = take("inout ");
    parsed.type = type(0);
    if (parsed.type.involves(any) || parsed.type.involves(none)) {
      throw std::invalid_argument(
          fmt::format("the parameter {} cannot be of type Any or None", parsed.name));
    }
    return parsed;
  }

  Type type(int depth) {
    if (depth > max_type_nesting) {
      throw std::invalid_argument(
          fmt::format("a type is nested more than {} deep", max_type_nesting));
    }
    const std::string word = name();
    const auto known = type_names.find(word);
    if (known == type_names.end()) {
      return {.kind = object, .class_name = word};
    }
    Type parsed{.kind = known->second.kind};
    if (known->second.arity != 0) {
      expect("[");
      do {
        parsed.items.push_back(type(depth + 1));
      } while (take(","));
      expect("]");
    }
    if (!has_arity(parsed.items.size(), known->second.arity)) {
      throw std::invalid_argument(fmt::format("{} takes {} type(s)", word, known->second.arity));
    }
    return parsed;
  }

  std::string name() {
    rest_ = trim(rest_);
    std::string word(rest_.begin(), std::ranges::find_if_not(rest_, is_name_letter));
    if (!is_identifier(word)) {
      fail("a name");
    }
    rest_.remove_prefix(word.size());
    return word;
  }

  bool take(std::string_view token) {
    rest_ = trim(rest_);
    const bool found = rest_.starts_with(token);
    rest_.remove_prefix(found ? token.size() : 0);
    return found;
  }

  void expect(std::string_view token) {
    if (!take(token)) {
      fail(fmt::format("\"{}\"", token));
    }
  }

  [[noreturn]] void fail(const std::string& expected) const {
    const auto rest = trim(rest_);
    throw std::invalid_argument(fmt::format(
        "expected {} at {}", expected, rest.empty() ? "the end" : fmt::format("\"{}\"", rest)));
  }

  std::string_view rest_;
};

}  // namespace

bool Type::involves(Kind wanted) const {
  return kind == wanted ||
         std::ranges::any_of(items, [&](const Type& item) { return item.involves(wanted); });
}

bool Declaration::mentions(const std::string& class_name) const {
  return names_class(result, class_name) ||
         std::ranges::any_of(parameters, [&](const Parameter& parameter) {
           return names_class(parameter.type, class_name);
         });
}

bool Declaration::is_copy_assignment() const {
  return kind == Kind::method && name == "assign" && result.kind == none &&
         parameters.size() == 1 && parameters[0].type.class_name == owner;
}

bool is_identifier(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) == 0 &&
         std::ranges::all_of(text, is_name_letter);
}

Declaration parse_declaration(std::string_view text) {
  Declaration declared = DeclarationParser(text).declaration();
  if (declared.name.starts_with("__")) {
    const auto special = special_methods.find(declared.name);
    if (declared.owner.empty() || special == special_methods.end()) {
      throw std::invalid_argument(declared.name + " has no C++ spelling");
    }
    if (!has_arity(declared.parameters.size(), special->second)) {
      throw std::invalid_argument(fmt::format("{} takes {} parameter(s), not counting self",
                                              declared.name, special->second));
    }
  }
  return declared;
}

}  // namespace grader
