#include "grader/steps/value.hpp"

#include <array>
#include <atomic>

#include "grader/steps/budget.hpp"
#include "grader/steps/collections.hpp"
#include "grader/steps/numbers.hpp"
#include "grader/steps/share.hpp"
#include "grader/util/overloaded.hpp"

namespace grader::steps {
namespace {

std::atomic<std::size_t> next_serial = 0;

Values copy_items(const Values& items) {
  spend_on_items(items.size());
  Values copies;
  copies.reserve(items.size());
  for (const Value& item : items) {
    copies.push_back(deep_copy(item));
  }
  return copies;
}

// Keys and members are immutable, so copies may share them.

Value copy_set(const Members& members) {
  spend_on_items(members.size());
  return share<Members>(members);
}

Dict copy_dict(const Entries& entries) {
  spend_on_items(2 * entries.size());
  auto copy = share<Entries>();
  for (const auto& [key, value] : entries) {
    copy->set(key, deep_copy(value));
  }
  return copy;
}

/// Restores the key order of `model`: a std::map comes back sorted, but not by the student.
Entries in_order_of(const Entries& model, const Entries& entries) {
  Entries ordered;
  for (const auto& [key, value] : model) {
    if (entries.find(key)) {
      ordered.set(key, None{});
    }
  }
  for (const auto& [key, value] : entries) {
    ordered.set(key, value);
  }
  return ordered;
}

}  // namespace

Int Progression::size() const {
  if (step > 0 ? start >= stop : start <= stop) {
    return 0;
  }
  return checked_add((checked_subtract(stop, start) + (step > 0 ? -1 : 1)) / step, 1);
}

Identity::Identity() : serial_(next_serial++) {}

Value make_list(Values items) {
  return share<Values>(std::move(items));
}

Value make_tuple(Values items) {
  return Tuple(share<Values>(std::move(items)));
}

Value make_set(const Values& items) {
  auto set = share<Members>();
  for (const Value& item : items) {
    set->insert(item);
  }
  return set;
}

Value make_dict(const std::vector<std::pair<Value, Value>>& entries) {
  auto dict = share<Entries>();
  for (const auto& [key, value] : entries) {
    dict->set(key, value);
  }
  return dict;
}

std::string type_name(const Value& value) {
  if (const auto* view = value.get_if<DictView>()) {
    constexpr std::array views{"dict_keys", "dict_values", "dict_items"};
    return views.at(static_cast<std::size_t>(view->kind));
  }
  constexpr std::array by_index{"NoneType", "bool",      "int", "float",   "str",
                                "list",     "tuple",     "set", "dict",    "range",
                                "",         "generator", "",    "function"};
  static_assert(by_index.size() == std::variant_size_v<Value::Data>);
  return value.is<ObjectPtr>() ? value.as<ObjectPtr>()->class_name()
                               : by_index.at(value.data().index());
}

Value deep_copy(const Value& value) {
  const Frame frame;
  return std::visit(Overloaded{
                        [](const List& list) { return make_list(copy_items(*list)); },
                        [](const Tuple& tuple) { return make_tuple(copy_items(*tuple)); },
                        [](const Set& set) { return copy_set(*set); },
                        [](const Dict& dict) -> Value { return copy_dict(*dict); },
                        [](const DictView& view) -> Value {
                          return DictView{view.kind, copy_dict(*view.dict)};
                        },
                        [&](const auto& /*shared*/) { return value; },
                    },
                    value.data());
}

bool assign_in_place(const Value& target, const Value& source) {
  if (target.is<List>() && source.is<List>()) {
    *target.as<List>() = Values(*source.as<List>());
  } else if (target.is<Set>() && source.is<Set>()) {
    *target.as<Set>() = Members(*source.as<Set>());
  } else if (target.is<Dict>() && source.is<Dict>()) {
    *target.as<Dict>() = in_order_of(*target.as<Dict>(), *source.as<Dict>());
  } else {
    return false;
  }
  return true;
}

}  // namespace grader::steps
