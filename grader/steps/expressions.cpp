#include <algorithm>
#include <utility>

#include "grader/steps/calls.hpp"
#include "grader/steps/comparison.hpp"
#include "grader/steps/iteration.hpp"
#include "grader/steps/operations.hpp"
#include "grader/steps/protocols.hpp"
#include "grader/steps/scope.hpp"

namespace grader::steps {
namespace {

using tree::Collection;

Value gather(Collection kind, Values items) {
  switch (kind) {
    case Collection::tuple:
      return make_tuple(std::move(items));
    case Collection::set:
      return make_set(items);
    case Collection::dict:
      return collect_dict(make_list(std::move(items)));
    default:
      return make_list(std::move(items));
  }
}

/// The nested loops of a comprehension, suspended between items.
struct Loops {
  tree::Comprehension comprehension;
  Scope scope;
  std::vector<IteratorPtr> running;  ///< One for each clause that has been entered.

  std::optional<Value> operator()() {
    const auto holds = [this](const auto& condition) { return truth(scope.evaluate(condition)); };
    while (!running.empty()) {
      const auto item = pull(running.back());
      if (!item) {
        running.pop_back();
        continue;
      }
      const tree::Clause& clause = comprehension.clauses[running.size() - 1];
      scope.assign(clause.target, *item);
      if (!std::ranges::all_of(clause.conditions, holds)) {
        continue;
      }
      if (running.size() == comprehension.clauses.size()) {
        return scope.evaluate(comprehension.item);
      }
      running.push_back(iterate(scope.evaluate(comprehension.clauses[running.size()].iterable)));
    }
    return std::nullopt;
  }
};

}  // namespace

Value Scope::evaluate(const tree::Expression& expression) const {
  const Frame frame;
  return std::visit([this](const auto& form) { return this->value_of(form); }, expression->form);
}

Value Scope::value_of(const tree::Constant& constant) {
  return deep_copy(constant.value);  // Copied, because all runs of the step share the tree.
}

Value Scope::value_of(const tree::Name& name) const {
  for (const Locals* locals = locals_.get(); locals; locals = locals->outer.get()) {
    if (const auto found = locals->variables.find(name.name); found != locals->variables.end()) {
      return found->second;
    }
  }
  const Variables& globals = evaluator_->variables();
  const auto found =
      globals.find(name.name == "_" && !globals.contains("_") ? last_shown : name.name);
  if (found == globals.end()) {
    throw Raised("NameError", "name '" + name.name + "' is not defined");
  }
  return found->second;
}

Value Scope::value_of(const tree::Display& display) const {
  spend_on_items(display.items.size() + 1);
  return gather(display.kind, evaluate_all(display.items));
}

Value Scope::value_of(const tree::Call& call) const {
  const Value function = evaluate(call.function);
  Value result = call_value(function, invocation(call.arguments));
  store_references(call.arguments);
  return result;
}

Value Scope::value_of(const tree::MethodCall& call) const {
  const Place self = locate(call.self);
  Value result = call_method(self.value, call.name, invocation(call.arguments));
  store_references(call.arguments);
  if (const Method* method = find_method(self.value, call.name);
      method && method->effect == Method::Effect::changes) {
    self.save();
  }
  return result;
}

Value Scope::value_of(const tree::Attribute& attribute) const {
  return get_attribute(evaluate(attribute.self), attribute.name);
}

Value Scope::value_of(const tree::Index& index) const {
  const Value self = evaluate(index.self);
  return get_item(self, evaluate(index.key));
}

Value Scope::value_of(const tree::Slice& slice) const {
  const Value self = evaluate(slice.self);
  return get_slice(self, bounds_of(slice));
}

Value Scope::value_of(const tree::Unary& unary) const {
  return operate(unary.op, evaluate(unary.operand));
}

Value Scope::value_of(const tree::Binary& binary) const {
  const Value left = evaluate(binary.left);
  return operate(binary.op, left, evaluate(binary.right));
}

Value Scope::value_of(const tree::Compare& chain) const {
  Value left = evaluate(chain.first);
  for (const auto& [op, operand] : chain.links) {
    Value right = evaluate(operand);
    if (!compare(op, left, right, evaluator_->tolerance())) {
      return false;
    }
    left = std::move(right);
  }
  return true;
}

Value Scope::value_of(const tree::Logical& logical) const {
  for (std::size_t at = 0; at + 1 < logical.operands.size(); ++at) {
    if (Value value = evaluate(logical.operands[at]); truth(value) == logical.stops_at) {
      return value;
    }
  }
  return evaluate(logical.operands.back());
}

Value Scope::value_of(const tree::Choose& choice) const {
  return evaluate(truth(evaluate(choice.condition)) ? choice.then : choice.otherwise);
}

Value Scope::value_of(const tree::Comprehension& comprehension) const {
  // As in Python, only the first iterable is evaluated immediately, and in the outer scope.
  const IteratorPtr first = iterate(evaluate(comprehension.clauses.front().iterable));
  Scope inner = *this;
  inner.locals_ = std::make_shared<Locals>(Locals{{}, locals_});
  const Value items = generate(Loops{comprehension, inner, {first}}, first->endless());
  return comprehension.kind == Collection::generator ? items
                                                     : gather(comprehension.kind, collect(items));
}

Values Scope::evaluate_all(const tree::Expressions& expressions) const {
  Values values;
  for (const auto& expression : expressions) {
    values.push_back(evaluate(expression));
  }
  return values;
}

Invocation Scope::invocation(const tree::Arguments& arguments) const {
  Invocation call{*evaluator_, evaluate_all(arguments.positional)};
  for (const auto& [keyword, expression] : arguments.keywords) {
    call.keywords.emplace(keyword, evaluate(expression));
  }
  evaluator_->references().clear();
  return call;
}

Bounds Scope::bounds_of(const tree::Slice& slice) const {
  return {evaluate(slice.start), evaluate(slice.stop), evaluate(slice.step)};
}

}  // namespace grader::steps
