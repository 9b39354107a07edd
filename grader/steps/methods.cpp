#include <algorithm>
#include <optional>

#include "grader/steps/calls.hpp"
#include "grader/steps/collections.hpp"
#include "grader/steps/comparison.hpp"
#include "grader/steps/iteration.hpp"
#include "grader/steps/numbers.hpp"
#include "grader/steps/operations.hpp"
#include "grader/steps/protocols.hpp"
#include "grader/steps/subscripts.hpp"

namespace grader::steps {
namespace {

constexpr auto changes = Method::Effect::changes;

std::optional<Int> position_of(Self self, const Value& item, const Bounds& within = {}) {
  const Progression positions = within.positions(length(self));
  for (Int at = positions.start; at < std::min(positions.stop, length(self)); ++at) {
    if (same_item(get_item(self, at), item)) {
      return at;
    }
  }
  return std::nullopt;
}

Value index(Self self, Invoked call) {
  if (const auto at = position_of(self, call.args[0], {call.arg_or(1, {}), call.arg_or(2, {})})) {
    return *at;
  }
  throw Raised("ValueError", self.is<List>() ? repr(call.args[0]) + " is not in list"
                                             : "tuple.index(x): x not in tuple");
}

Value count(Self self, Invoked call) {
  Int found = 0;
  for (const IteratorPtr items = iterate(self); const auto item = pull(items);) {
    found += same_item(*item, call.args[0]) ? 1 : 0;
  }
  return found;
}

Value copy(Self self, Invoked /*call*/) {
  if (self.is<Dict>()) {
    return collect_dict(self);
  }
  return self.is<Set>() ? make_set(collect(self)) : make_list(collect(self));
}

namespace list {

Value take(Self self, Int position) {
  Values& items = *self.as<List>();
  if (position < 0 || position >= length(self)) {
    throw Raised("IndexError", items.empty() ? "pop from empty list" : "pop index out of range");
  }
  spend((items.size() - to_count(position)) / 4);
  Value item = std::move(items[to_count(position)]);
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(position));
  return item;
}

Value append(Self self, Invoked call) {
  spend_on_items(1);
  self.as<List>()->push_back(call.args[0]);
  return None{};
}

Value extend(Self self, Invoked call) {
  operate_in_place(BinaryOp::add, self, call.args[0]);
  return None{};
}

Value insert(Self self, Invoked call) {
  const Int position = to_int(call.args[0]);
  set_slice(self, {position, position}, make_tuple({call.args[1]}));
  return None{};
}

Value pop(Self self, Invoked call) {
  const Int index = to_int(call.arg_or(0, -1));
  return take(self, index < 0 ? index + length(self) : index);
}

Value remove(Self self, Invoked call) {
  const auto position = position_of(self, call.args[0]);
  if (!position) {
    throw Raised("ValueError", "list.remove(x): x not in list");
  }
  take(self, *position);
  return None{};
}

Value reverse(Self self, Invoked /*call*/) {
  spend(self.as<List>()->size());
  std::ranges::reverse(*self.as<List>());
  return None{};
}

Value sort(Self self, Invoked call) {
  assign_in_place(self, call_builtin("sorted", {call.evaluator, {self}, call.keywords}));
  return None{};
}

Value clear(Self self, Invoked /*call*/) {
  self.as<List>()->clear();
  return None{};
}

}  // namespace list

namespace dict {

template <DictView::Kind kind>
Value view(Self self, Invoked /*call*/) {
  return DictView{kind, self.as<Dict>()};
}

Value get(Self self, Invoked call) {
  const Value* const value = self.as<Dict>()->find(call.args[0]);
  return value ? *value : call.arg_or(1, None{});
}

Value pop(Self self, Invoked call) {
  const auto value = self.as<Dict>()->take(call.args[0]);
  if (!value && call.args.size() == 1) {
    throw Raised("KeyError", repr(call.args[0]));
  }
  return value ? *value : call.args[1];
}

}  // namespace dict

namespace set {

Value add(Self self, Invoked call) {
  spend_on_items(1);
  self.as<Set>()->insert(call.args[0]);
  return None{};
}

Value remove(Self self, Invoked call) {
  if (!self.as<Set>()->erase(call.args[0])) {
    throw Raised("KeyError", repr(call.args[0]));
  }
  return None{};
}

Value discard(Self self, Invoked call) {
  self.as<Set>()->erase(call.args[0]);
  return None{};
}

}  // namespace set

const Methods* methods_of(Self self) {
  static const Methods of_list{
      {"append", {{1, 1}, list::append, changes}},
      {"clear", {{0, 0}, list::clear, changes}},
      {"copy", {{0, 0}, copy}},
      {"count", {{1, 1}, count}},
      {"extend", {{1, 1}, list::extend, changes}},
      {"index", {{1, 3}, index}},
      {"insert", {{2, 2}, list::insert, changes}},
      {"pop", {{0, 1}, list::pop, changes}},
      {"remove", {{1, 1}, list::remove, changes}},
      {"reverse", {{0, 0}, list::reverse, changes}},
      {"sort", {{0, 0, {"key", "reverse"}}, list::sort, changes}},
  };
  static const Methods of_tuple{{"count", {{1, 1}, count}}, {"index", {{1, 3}, index}}};
  static const Methods of_dict{
      {"copy", {{0, 0}, copy}},
      {"get", {{1, 2}, dict::get}},
      {"items", {{0, 0}, dict::view<DictView::Kind::items>}},
      {"keys", {{0, 0}, dict::view<DictView::Kind::keys>}},
      {"pop", {{1, 2}, dict::pop, changes}},
      {"values", {{0, 0}, dict::view<DictView::Kind::values>}},
  };
  static const Methods of_set{
      {"add", {{1, 1}, set::add, changes}},
      {"copy", {{0, 0}, copy}},
      {"discard", {{1, 1}, set::discard, changes}},
      {"remove", {{1, 1}, set::remove, changes}},
  };
  if (sequence_items(self)) {
    return self.is<List>() ? &of_list : &of_tuple;
  }
  if (self.is<Dict>() || self.is<Set>()) {
    return self.is<Dict>() ? &of_dict : &of_set;
  }
  return self.is<Str>() ? &string_methods() : nullptr;
}

}  // namespace

const Method* find_method(const Value& self, const std::string& name) {
  const Methods* const methods = methods_of(self);
  return methods && methods->contains(name) ? &methods->at(name) : nullptr;
}

}  // namespace grader::steps
