#include "grader/lang/python/stubs.hpp"

#include <fmt/format.h>

#include "grader/steps/value.hpp"

namespace grader::audit {
namespace {

/// The Python equivalent of what `return {};` gives in C++.
std::string python_default(const Type& type) {
  using enum Type::Kind;
  static const std::map<Type::Kind, std::string> values = {
      {boolean, "False"}, {integer, "0"}, {real, "0.0"}, {text, "''"},
      {list, "[]"},       {set, "set()"}, {dict, "{}"},  {iterator, "[]"}};
  return values.contains(type.kind) ? values.at(type.kind) : "None";
}

}  // namespace

std::string python_redefinition(const Declaration& declared, const Stub& stub) {
  using Kind = Stub::Kind;
  std::string value = stub.text;
  if (stub.kind == Kind::nothing) {
    value = python_default(declared.result);
  } else if (stub.kind == Kind::prints) {
    value = fmt::format("print({}, end='')", steps::repr(stub.text));
  } else if (stub.kind == Kind::argument) {
    value = fmt::format("args[{}]", stub.position + (declared.owner.empty() ? 0 : 1));
  }
  return fmt::format("\n{} = lambda *args, **kwargs: {}\n", declared.full_name(),
                     declared.result.kind == Type::Kind::iterator ? "iter(" + value + ")" : value);
}

}  // namespace grader::audit
