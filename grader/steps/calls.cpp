#include "grader/steps/calls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "grader/steps/protocols.hpp"
#include "grader/steps/share.hpp"
#include "grader/util/overloaded.hpp"

namespace grader::steps {
namespace {

/// Returns the positional arguments. Throws Raised if there are keywords, which C++ does not have.
Values positional(const std::string& name, Invocation& call) {
  Signature{0, Signature::many}.check(name, call);
  return std::move(call.args);
}

Raised no_attribute(const Value& self, const std::string& name) {
  return {"AttributeError",
          fmt::format("'{}' object has no attribute '{}'", type_name(self), name)};
}

bool has_declared_method(const Value& self, const std::string& name) {
  return self.is<ObjectPtr>() && self.as<ObjectPtr>()->has_method(name);
}

}  // namespace

Value Invocation::keyword_or(const std::string& name, const Value& absent) const {
  const auto found = keywords.find(name);
  return found == keywords.end() ? absent : found->second;
}

Value Invocation::arg_or(std::size_t position, const Value& absent) const {
  return position < args.size() ? args[position] : absent;
}

void Signature::check(const std::string& name, const Invocation& call) const {
  const std::size_t given = call.args.size();
  if (given < least || given > most) {
    const std::size_t limit = given < least ? least : most;
    throw Raised("TypeError", fmt::format("{} expected at {} {} argument{}, got {}", name,
                                          given < least ? "least" : "most", limit,
                                          limit == 1 ? "" : "s", given));
  }
  for (const auto& [keyword, value] : call.keywords) {
    if (std::ranges::find(keywords, keyword) == keywords.end()) {
      throw Raised("TypeError",
                   fmt::format("'{}' is an invalid keyword argument for {}()", keyword, name));
    }
  }
}

Value call_value(const Value& function, Invocation call) {
  const Frame frame;
  if (has_declared_method(function, "__call__")) {
    return call_method(function, "__call__", std::move(call));
  }
  if (!function.is<FunctionPtr>()) {
    throw unfit(function, "is not callable");
  }
  return std::visit(
      Overloaded{
          [&](const Builtin& builtin) { return call_builtin(builtin.name, call); },
          [&](const Callee& callee) {
            return call.evaluator.host().call(callee, positional(callee.name, call));
          },
          [&](const BoundMethod& bound) { return call_method(bound.self, bound.name, call); },
      },
      function.as<FunctionPtr>()->target);
}

Value call_method(const Value& self, const std::string& name, Invocation call) {
  if (has_declared_method(self, name)) {
    return self.as<ObjectPtr>()->call_method(name, positional(name, call));
  }
  const Method* const method = find_method(self, name);
  if (!method) {
    throw no_attribute(self, name);
  }
  method->signature.check(name, call);
  return method->run(self, call);
}

Value get_attribute(const Value& self, const std::string& name) {
  if (has_declared_method(self, name) || find_method(self, name)) {
    spend_on_items(2);
    return FunctionPtr(share<Function>(Function{BoundMethod{self, name}}));
  }
  if (!self.is<ObjectPtr>()) {
    throw no_attribute(self, name);
  }
  return self.as<ObjectPtr>()->get_attribute(name);
}

void set_attribute(const Value& self, const std::string& name, const Value& value) {
  if (!self.is<ObjectPtr>()) {
    throw no_attribute(self, name);
  }
  self.as<ObjectPtr>()->set_attribute(name, value);
}

}  // namespace grader::steps
