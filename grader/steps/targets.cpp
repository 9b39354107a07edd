#include <fmt/format.h>

#include <utility>

#include "grader/steps/iteration.hpp"
#include "grader/steps/operations.hpp"
#include "grader/steps/scope.hpp"
#include "grader/util/overloaded.hpp"

namespace grader::steps {

Value Slot::load() const {
  const Value& self = owner.value;
  return std::visit(Overloaded{
                        [&](const Value& key) { return get_item(self, key); },
                        [&](const Bounds& bounds) { return get_slice(self, bounds); },
                        [&](const std::string& name) { return get_attribute(self, name); },
                    },
                    selector);
}

void Slot::store(const Value& value) const {
  const Value& self = owner.value;
  std::visit(Overloaded{
                 [&](const Value& key) { set_item(self, key, value); },
                 [&](const Bounds& bounds) { set_slice(self, bounds, value); },
                 [&](const std::string& name) { set_attribute(self, name, value); },
             },
             selector);
  owner.save();
}

void Scope::assign(const tree::Target& target, const Value& value) const {
  if (const auto* name = std::get_if<tree::Name>(&target->form)) {
    (locals_ ? locals_->variables : evaluator_->variables())[name->name] = value;
  } else if (const auto* tuple = std::get_if<tree::Display>(&target->form)) {
    unpack(tuple->items, value);
  } else {
    slot_of(target).store(value);
  }
}

void Scope::augment(const tree::Augment& statement) const {
  const auto changed = [&](const Value& old) {
    return operate_in_place(statement.op, old, evaluate(statement.value));
  };
  if (std::holds_alternative<tree::Name>(statement.target->form)) {
    assign(statement.target, changed(evaluate(statement.target)));
  } else {
    const Slot slot = slot_of(statement.target);
    slot.store(changed(slot.load()));
  }
}

void Scope::store_references(const tree::Arguments& arguments) const {
  for (const auto& [position, value] : std::exchange(evaluator_->references(), {})) {
    if (position >= arguments.positional.size()) {
      continue;
    }
    const tree::Expression& argument = arguments.positional[position];
    if (const auto* name = std::get_if<tree::Name>(&argument->form)) {
      Locals* holder = locals_.get();
      while (holder != nullptr && !holder->variables.contains(name->name)) {
        holder = holder->outer.get();
      }
      (holder != nullptr ? holder->variables : evaluator_->variables())[name->name] = value;
    } else if (std::holds_alternative<tree::Index>(argument->form) ||
               std::holds_alternative<tree::Attribute>(argument->form)) {
      if (const Slot slot = slot_of(argument);
          !slot.owner.value.is<Tuple>() && !slot.owner.value.is<Str>()) {
        slot.store(value);
      }
    }
  }
}

Place Scope::locate(const tree::Expression& expression) const {
  if (!std::holds_alternative<tree::Index>(expression->form) &&
      !std::holds_alternative<tree::Attribute>(expression->form)) {
    return {evaluate(expression)};
  }
  const Slot slot = slot_of(expression);
  const Value value = slot.load();
  if (value.is<ObjectPtr>()) {
    return {value};
  }
  if (slot.owner.value.is<ObjectPtr>()) {
    return {value, [slot, value] { slot.store(value); }};
  }
  return {value, slot.owner.save};
}

Slot Scope::slot_of(const tree::Target& target) const {
  if (const auto* index = std::get_if<tree::Index>(&target->form)) {
    return {locate(index->self), evaluate(index->key)};
  }
  if (const auto* slice = std::get_if<tree::Slice>(&target->form)) {
    return {locate(slice->self), bounds_of(*slice)};
  }
  const auto& attribute = std::get<tree::Attribute>(target->form);
  return {locate(attribute.self), attribute.name};
}

void Scope::unpack(const tree::Expressions& targets, const Value& iterable) const {
  if (!is_iterable(iterable)) {
    throw Raised("TypeError", "cannot unpack non-iterable " + type_name(iterable) + " object");
  }
  const IteratorPtr iterator = iterate(iterable);
  Values items;
  while (auto item = pull(iterator)) {
    if (items.size() == targets.size()) {
      throw Raised("ValueError",
                   fmt::format("too many values to unpack (expected {})", targets.size()));
    }
    items.push_back(std::move(*item));
  }
  if (items.size() < targets.size()) {
    throw Raised("ValueError", fmt::format("not enough values to unpack (expected {}, got {})",
                                           targets.size(), items.size()));
  }
  for (std::size_t at = 0; at < items.size(); ++at) {
    assign(targets[at], items[at]);
  }
}

}  // namespace grader::steps
