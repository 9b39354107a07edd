#include "grader/lang/cpp/heads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "grader/syntax/cpp/spelling.hpp"
#include "grader/syntax/cpp/tokens.hpp"
#include "grader/syntax/python/mentions.hpp"
#include "grader/util/text.hpp"

namespace grader::starters {
namespace {

using enum Type::Kind;

/// The types that the overloads have at one parameter, or as their result.
using Alternatives = std::vector<Type>;

bool is_uniform(const Alternatives& alternatives) {
  return std::ranges::count(alternatives, alternatives.front()) == std::ssize(alternatives);
}

Alternatives alternatives_of(const auto& rows, const auto& pick) {
  Alternatives alternatives;
  std::ranges::transform(rows, std::back_inserter(alternatives), pick);
  return alternatives;
}

Type item_of(const Type& type) {
  const bool is_range = type.kind == list || type.kind == set || type.kind == iterator;
  return is_range ? type.items.front() : type.kind == text ? type : Type{};
}

/// A result's type in terms of the template's parameters. Nothing if they do not determine it.
std::optional<std::string> generalise(const Alternatives& alternatives,
                                      const std::map<std::string, Alternatives>& generics) {
  if (is_uniform(alternatives)) {
    return cpp_type(alternatives.front());
  }
  for (const auto& [name, types] : generics) {
    if (types == alternatives) {
      return name;
    }
    if (alternatives_of(types, item_of) == alternatives) {
      return fmt::format("std::ranges::range_value_t<{}>", name);
    }
  }
  const Type& first = alternatives.front();
  if (first.items.empty() || std::ranges::any_of(alternatives, [&](const Type& type) {
        return type.kind != first.kind || type.items.size() != first.items.size();
      })) {
    return std::nullopt;
  }
  std::vector<std::string> items;
  for (std::size_t i = 0; i < first.items.size(); ++i) {
    const auto item = generalise(
        alternatives_of(alternatives, [&](const Type& of) { return of.items[i]; }), generics);
    if (!item) {
      return std::nullopt;
    }
    items.push_back(*item);
  }
  const std::string outer = cpp_type(first);
  return fmt::format("{}<{}>", outer.substr(0, outer.find('<')), join(items, ", "));
}

/// `keeps_copies` passes by value, which a generator needs because it outlives its call.
std::string parameter_text(const Parameter& parameter, const std::string& type, bool keeps_copies) {
  const auto kind = parameter.type.kind;
  const bool by_value = keeps_copies || kind == boolean || kind == integer || kind == real;
  const std::string passed = parameter.inout ? type + "&" : by_value ? type : "const " + type + "&";
  return passed + " " + cpp_name(parameter.name);
}

bool only_reads(const Declaration& method) {
  return method.kind == Declaration::Kind::method && method.name.starts_with("__") &&
         method.name != "__setitem__" && method.name != "__call__" && method.result.kind != none;
}

/// One head for overloads with the same number of parameters, if one can cover them all.
std::optional<Head> common_head(const Overloads& overloads) {
  const Declaration& first = *overloads.front();
  std::map<std::string, Alternatives> generics;
  std::vector<std::string> type_names;
  std::vector<std::string> parameters;
  for (std::size_t i = 0; i < first.parameters.size(); ++i) {
    const Alternatives alternatives = alternatives_of(
        overloads, [&](const Declaration* each) { return each->parameters[i].type; });
    std::string type = cpp_type(alternatives.front());
    if (!is_uniform(alternatives)) {
      type = fmt::format("T{}", generics.size() + 1);
      generics[type] = alternatives;
      type_names.push_back("class " + type);
    }
    const bool keeps_copies = first.result.kind == iterator ||
                              std::ranges::count(alternatives, iterator, &Type::kind) > 0;
    parameters.push_back(parameter_text(first.parameters[i], type, keeps_copies));
  }
  auto result = generalise(
      alternatives_of(overloads, [](const Declaration* each) { return each->result; }), generics);
  if (!result) {
    return std::nullopt;
  }
  const std::string name = cpp_uses(first).front().name;
  const std::string typed = first.kind == Declaration::Kind::constructor
                                ? name
                                : (first.result.involves(any) ? "auto" : *result) + " " + name;
  return Head{
      name, generics.empty() ? "" : fmt::format("template <{}>", join(type_names, ", ")),
      fmt::format("{}({}){}", typed, join(parameters, ", "), only_reads(first) ? " const" : ""),
      first.parameters};
}

/// The heads for copying, printing and iterating, whose C++ form is not that of their declaration.
std::vector<Head> special_heads(const Declaration& declared, std::set<std::string>& headers) {
  const bool takes_own_class =
      declared.parameters.size() == 1 && declared.parameters[0].type.class_name == declared.owner;
  if (declared.name == "__copy__" || (declared.name == "__init__" && takes_own_class)) {
    return {{declared.owner, "", fmt::format("{0}(const {0}& other)", declared.owner)}};
  }
  if (declared.is_copy_assignment()) {
    return {{"operator=", "", fmt::format("{0}& operator=(const {0}& other)", declared.owner)}};
  }
  if (declared.name == "__str__" || declared.name == "__repr__") {
    headers.insert("ostream");
    return {{"operator<<", "",
             fmt::format("friend std::ostream& operator<<(std::ostream& out, const {}& self)",
                         declared.owner)}};
  }
  if (declared.name == "__iter__") {
    headers.insert("vector");
    const Type item = item_of(declared.result);
    const std::string items = item.involves(any) || item.kind == none ? "int" : cpp_type(item);
    const auto head = [&](const std::string& name) {
      return Head{name, "", fmt::format("std::vector<{}>::const_iterator {}() const", items, name)};
    };
    return {head("begin"), head("end")};
  }
  return {};
}

}  // namespace

std::vector<Head> cpp_heads(const Overloads& overloads, std::set<std::string>& headers) {
  std::vector<Head> heads;
  std::map<std::size_t, Overloads> by_length;
  for (const Declaration* declared : overloads) {
    if (const auto special = special_heads(*declared, headers); special.empty()) {
      by_length[declared->parameters.size()].push_back(declared);
    } else if (heads.empty()) {
      heads = special;
    }
    add_headers(declared->result, headers);
    for (const Parameter& parameter : declared->parameters) {
      add_headers(parameter.type, headers);
    }
  }
  for (const auto& [length, alike] : by_length) {
    if (const auto head = common_head(alike)) {
      heads.push_back(*head);
      if (mentions(head->text, "ranges")) {
        headers.insert("iterator");
      }
    } else {
      std::ranges::transform(alike, std::back_inserter(heads),
                             [](const Declaration* one) { return *common_head({one}); });
    }
  }
  return heads;
}

std::string cpp_name(const std::string& name) {
  // GCC defines `linux` and `unix` as macros, unless it is asked for standard C++.
  return is_keyword(name) || name == "linux" || name == "unix" ? name + "_" : name;
}

}  // namespace grader::starters
