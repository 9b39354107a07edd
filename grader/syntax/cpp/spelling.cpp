#include "grader/syntax/cpp/spelling.hpp"

#include <fmt/format.h>

#include <map>

#include "grader/util/text.hpp"

namespace grader {
namespace {

using enum Type::Kind;

/// The name of a standard type, without std::, and its header.
std::pair<std::string, std::string> standard_name(const Type& type) {
  static const std::map<Type::Kind, std::string> names = {{text, "string"}, {list, "vector"},
                                                          {set, "set"},     {dict, "map"},
                                                          {tuple, "tuple"}, {optional, "optional"}};
  if (type.kind == tuple && type.items.size() == 2) {
    return {"pair", "utility"};
  }
  const auto found = names.find(type.kind);
  return found == names.end() ? std::pair("", "")
                              : std::pair(found->second.c_str(), found->second.c_str());
}

std::string cpp_parameter(const Parameter& parameter) {
  const auto kind = parameter.type.kind;
  const bool by_value = kind == boolean || kind == integer || kind == real || kind == iterator;
  return fmt::format(fmt::runtime(parameter.inout ? "{}& {}"
                                  : by_value      ? "{} {}"
                                                  : "const {}& {}"),
                     cpp_type(parameter.type), parameter.name);
}

std::vector<CppUse> special_uses(const std::string& name, const std::string& arguments) {
  static const std::map<std::string, std::string> operators = {
      {"__eq__", "=="}, {"__ne__", "!="},     {"__lt__", "<"},  {"__le__", "<="},
      {"__gt__", ">"},  {"__ge__", ">="},     {"__add__", "+"}, {"__sub__", "-"},
      {"__mul__", "*"}, {"__truediv__", "/"}, {"__mod__", "%"}};
  const auto method = [&](const std::string& member) {
    return CppUse{member, fmt::format("self.{}({})", member, arguments)};
  };
  if (const auto found = operators.find(name); found != operators.end()) {
    return {{"operator" + found->second, fmt::format("self {} {}", found->second, arguments)}};
  }
  if (name == "__getitem__") {  // Reading should not insert, so a const operator[] is preferred.
    return {method("get"),
            {"operator[]", fmt::format("::__grader::as_const(self)[{}]", arguments)},
            {"operator[]", fmt::format("self[{}]", arguments)}};
  }
  if (name == "__setitem__") {
    return {method("set"),
            {"operator[]", fmt::format("self[{}] = {}", cpp_argument(0), cpp_argument(1))}};
  }
  if (name == "__str__" || name == "__repr__") {
    return {{"operator<<",
             "(static_cast<void>(*static_cast<std::ostream*>(text_stream()) << self), "
             "streamed_text())"}};
  }
  const std::map<std::string, CppUse> others = {
      {"__len__", method("size")},
      {"__contains__", method("contains")},
      {"__iter__", {"begin", "::__grader::items_of(self)"}},
      {"__neg__", {"operator-", "-self"}},
      {"__call__", {"operator()", fmt::format("self({})", arguments)}}};
  const auto found = others.find(name);
  return {found == others.end() ? method(name) : found->second};
}

}  // namespace

std::string cpp_argument(std::size_t position) {
  return fmt::format("static_cast<A{0}&&>(a{0})", position);
}

std::string cpp_string(std::string_view bytes) {
  std::string literal = "\"";
  for (const char byte : bytes) {
    const bool plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?';
    literal +=
        plain ? std::string{byte} : fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
  }
  return literal + "\"";
}

std::string cpp_type(const Type& type, std::string_view scope, std::string_view for_int) {
  if (type.kind == integer) {
    return std::string(for_int);
  }
  static const std::map<Type::Kind, std::string> built_in = {
      {none, "void"}, {any, "auto"}, {boolean, "bool"}, {real, "double"}};
  if (const auto found = built_in.find(type.kind); found != built_in.end()) {
    return found->second;
  }
  const std::string name = type.kind == object     ? std::string(scope) + type.class_name
                           : type.kind == iterator ? std::string(scope) + "Generator"
                                                   : "std::" + standard_name(type).first;
  std::vector<std::string> items;
  for (const auto& item : type.items) {
    items.push_back(cpp_type(item, scope, for_int));
  }
  return items.empty() ? name : fmt::format("{}<{}>", name, join(items, ", "));
}

void add_headers(const Type& type, std::set<std::string>& headers) {
  if (const auto header = standard_name(type).second; !header.empty()) {
    headers.insert(header);
  }
  for (const auto& item : type.items) {
    add_headers(item, headers);
  }
}

std::string cpp_signature(const Declaration& declared) {
  const std::string used = cpp_uses(declared).front().name;
  if (used == "operator<<") {
    return fmt::format("std::ostream& operator<<(std::ostream&, const {}&)", declared.owner);
  }
  if (declared.name == "__copy__" || declared.is_copy_assignment()) {
    return fmt::format("{0}{1}::{2}(const {1}& other)",
                       declared.is_copy_assignment() ? declared.owner + "& " : "", declared.owner,
                       used);
  }
  const std::string name = declared.owner.empty() ? used : declared.owner + "::" + used;
  if (used == "begin") {
    return name + "() and end()";
  }
  const std::string typed = declared.kind == Declaration::Kind::constructor
                                ? name
                                : cpp_type(declared.result) + " " + name;
  std::vector<std::string> parameters;
  for (const auto& parameter : declared.parameters) {
    parameters.push_back(cpp_parameter(parameter));
  }
  return declared.kind == Declaration::Kind::attribute
             ? typed
             : fmt::format("{}({})", typed, join(parameters, ", "));
}

std::vector<CppUse> cpp_uses(const Declaration& declared) {
  std::vector<std::string> each;
  for (std::size_t position = 0; position < declared.parameters.size(); ++position) {
    each.push_back(cpp_argument(position));
  }
  const std::string arguments = join(each, ", ");
  switch (declared.kind) {
    case Declaration::Kind::function:
    case Declaration::Kind::constructor:
      return {{declared.subject(), fmt::format("::{}({})", declared.subject(), arguments)}};
    case Declaration::Kind::attribute:
      return {{declared.name, fmt::format("(self.{})", declared.name)}};
    case Declaration::Kind::method:
      break;
  }
  if (declared.name == "__copy__") {
    return {{declared.owner, fmt::format("::{}(self)", declared.owner)}};
  }
  std::vector<CppUse> uses = special_uses(declared.name, arguments);
  if (declared.is_copy_assignment()) {
    uses.insert(uses.begin(), {"operator=", "::__grader::without_assign(self) = " + arguments});
  }
  return uses;
}

}  // namespace grader
