#include "grader/lang/cpp/build/binding_entry.hpp"

#include <fmt/format.h>

#include "grader/syntax/cpp/spelling.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

/// The harness's description of a type; see harness/shapes.hpp.
std::string declared_type(const Type& type) {
  static const std::vector<std::string> shapes = {
      "unknown", "unknown", "boolean", "integer",  "real",     "text",  "list",
      "set",     "dict",    "tuple",   "optional", "iterator", "object"};
  std::string text = "Declared<Shape::" + shapes.at(static_cast<std::size_t>(type.kind));
  for (const auto& item : type.items) {
    text += ", " + declared_type(item);
  }
  return text + (type.kind == Type::Kind::object ? ", ::" + type.class_name : "") + ">";
}

/// An expression that compiles only if the function or method is not overloaded or a template.
std::string identity(const Declaration& declared) {
  const std::string name = cpp_uses(declared).front().name;
  if (declared.kind == Declaration::Kind::function) {
    return fmt::format("probe(&::{})", name);
  }
  if (declared.kind == Declaration::Kind::method && declared.name == name) {
    return fmt::format("probe(&Depending<Probe, ::{}>::{})", declared.owner, name);
  }
  return "probe";
}

mustache::object entry(const Declaration& declared, const std::vector<CppUse>& uses,
                       bool standard_types) {
  std::vector<Type> argument_types;
  std::string types;
  std::string parameters;
  if (declared.kind == Declaration::Kind::method || declared.kind == Declaration::Kind::attribute) {
    argument_types.push_back({.kind = Type::Kind::object, .class_name = declared.owner});
    types = ", class Self";
    parameters = ", Self& self";
  }
  for (std::size_t i = 0; i < declared.parameters.size(); ++i) {
    argument_types.push_back(declared.parameters[i].type);
    types += fmt::format(", class A{}", i);
    parameters += fmt::format(", A{0}&& a{0}", i);
  }
  std::vector<std::string> descriptions;
  std::vector<std::string> standard;
  std::vector<std::string> widened;
  for (const auto& type : argument_types) {
    descriptions.push_back(declared_type(type));
    standard.push_back(standard_types ? cpp_type(type, "::") : "NoStandardType");
    widened.push_back(cpp_type(type, "::", "long long"));
  }
  for (std::size_t i = 0; i < declared.parameters.size(); ++i) {
    const Parameter& parameter = declared.parameters[i];
    if (parameter.type.kind == Type::Kind::object ||
        (parameter.inout && parameter.type.is_immutable())) {
      std::string& description = descriptions[descriptions.size() - declared.parameters.size() + i];
      description = fmt::format("Addressable<{}>", description);
    }
  }
  mustache::list ranked;
  for (const auto& use : uses) {
    ranked.emplace_back(mustache::object{{"rank", std::to_string(uses.size() - ranked.size())},
                                         {"expression", use.expression}});
  }
  return {{"identity", identity(declared)},
          {"types", types},
          {"parameters", parameters},
          {"uses", ranked},
          {"wanted", declared.result.kind == Type::Kind::none ? "Ignored" : "void"},
          {"declared", join(descriptions, ", ")},
          {"standard", join(standard, ", ")},
          {"widened", join(widened, ", ")}};
}

/// The ways to call a declaration. The last passes each list as an array followed by its length.
std::vector<CppUse> uses_with_lengths(const Declaration& declared) {
  std::vector<CppUse> uses = cpp_uses(declared);
  if (declared.name.starts_with("__") && declared.kind != Declaration::Kind::constructor) {
    return uses;
  }
  const std::size_t first = declared.kind == Declaration::Kind::method ? 1 : 0;
  std::string call = uses.front().expression;
  for (std::size_t i = 0; i < declared.parameters.size(); ++i) {
    if (declared.parameters[i].type.kind == Type::Kind::list) {
      const std::string list = cpp_argument(i);
      call.replace(call.find(list), list.size(),
                   fmt::format("::__grader::as_array({}), argument_length({})", list, first + i));
    }
  }
  if (call != uses.front().expression) {
    uses.push_back({uses.front().name, call});
  }
  return uses;
}

}  // namespace

mustache::object call_entry(const Declaration& declared, bool standard_types) {
  return entry(declared, uses_with_lengths(declared), standard_types);
}

mustache::object setter_entry(const Declaration& attribute, bool standard_types) {
  Declaration setter = attribute;
  setter.parameters = {{.type = attribute.result}};
  setter.result = {};
  return entry(setter,
               {{.expression = fmt::format("::__grader::assign(self.{}, static_cast<A0&&>(a0))",
                                           attribute.name)},
                {.expression = "mismatch(\"a value that the attribute cannot take\")"}},
               standard_types);
}

}  // namespace grader
