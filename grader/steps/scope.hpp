#pragma once

#include <functional>
#include <memory>
#include <string>
#include <variant>

#include "grader/steps/calls.hpp"
#include "grader/steps/code.hpp"
#include "grader/steps/evaluator.hpp"
#include "grader/steps/subscripts.hpp"

namespace grader::steps {

/// The variable for the last value that the prompt showed. `_` reads it unless a step defines `_`.
inline constexpr const char* last_shown = "builtins._";

/// A value that is about to be changed in place.
struct Place {
  Value value;

  /// Call this after the change. A value read from an object is a copy, and this writes it back.
  std::function<void()> save = [] {};
};

/// An item, a slice or an attribute of some value.
struct Slot {
  Place owner;
  std::variant<Value, Bounds, std::string> selector;

  Value load() const;
  void store(const Value& value) const;
};

/// Evaluates expressions with the case's variables and, inside a comprehension, with its local
/// variables too. Copies of a Scope share the variables.
class Scope {
 public:
  explicit Scope(Evaluator& evaluator) : evaluator_(&evaluator) {}

  Value evaluate(const tree::Expression& expression) const;
  void assign(const tree::Target& target, const Value& value) const;
  void augment(const tree::Augment& statement) const;

 private:
  struct Locals {
    Variables variables;
    std::shared_ptr<Locals> outer;
  };

  // In expressions.cpp.
  static Value value_of(const tree::Constant& constant);
  Value value_of(const tree::Name& name) const;
  Value value_of(const tree::Display& display) const;
  Value value_of(const tree::Call& call) const;
  Value value_of(const tree::MethodCall& call) const;
  Value value_of(const tree::Attribute& attribute) const;
  Value value_of(const tree::Index& index) const;
  Value value_of(const tree::Slice& slice) const;
  Value value_of(const tree::Unary& unary) const;
  Value value_of(const tree::Binary& binary) const;
  Value value_of(const tree::Compare& chain) const;
  Value value_of(const tree::Logical& logical) const;
  Value value_of(const tree::Choose& choice) const;
  Value value_of(const tree::Comprehension& comprehension) const;
  Values evaluate_all(const tree::Expressions& expressions) const;
  Invocation invocation(const tree::Arguments& arguments) const;
  Bounds bounds_of(const tree::Slice& slice) const;

  // In targets.cpp.
  void store_references(const tree::Arguments& arguments) const;
  Place locate(const tree::Expression& expression) const;
  Slot slot_of(const tree::Target& target) const;
  void unpack(const tree::Expressions& targets, const Value& iterable) const;

  Evaluator* evaluator_;
  std::shared_ptr<Locals> locals_;  ///< Null outside comprehensions.
};

}  // namespace grader::steps
