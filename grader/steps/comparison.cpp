#include "grader/steps/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "grader/steps/budget.hpp"
#include "grader/steps/collections.hpp"
#include "grader/steps/iteration.hpp"
#include "grader/steps/numbers.hpp"
#include "grader/steps/pairing.hpp"
#include "grader/steps/protocols.hpp"

namespace grader::steps {
namespace {

bool equal_in_order(const Values& left, const Values& right, const Tolerance& tolerance) {
  for (std::size_t at = 0; at < left.size() && left.size() == right.size(); ++at) {
    if (!same_item(Value(left[at]), Value(right[at]), tolerance)) {
      return false;
    }
  }
  return left.size() == right.size();
}

/// Whether the value could equal one that sorts in a different place, through __eq__ or tolerance.
bool sorts_loosely(const Value& value, const Tolerance& tolerance) {
  const Frame frame;
  if (const auto* tuple = value.get_if<Tuple>()) {
    return std::ranges::any_of(**tuple,
                               [&](const Value& item) { return sorts_loosely(item, tolerance); });
  }
  return value.is<ObjectPtr>() || (value.is<double>() && !tolerance.is_zero());
}

bool equal_in_any_order(const Value& left, const Value& right, const Tolerance& tolerance) {
  if (length(left) != length(right)) {
    return false;
  }
  Values ours = collect(left);
  Values theirs = collect(right);
  std::ranges::sort(ours, KeyOrder());
  std::ranges::sort(theirs, KeyOrder());
  const auto loose = [&](const Value& item) { return sorts_loosely(item, tolerance); };
  if (std::ranges::none_of(ours, loose) && std::ranges::none_of(theirs, loose)) {
    return equal_in_order(ours, theirs, tolerance);
  }
  return pair_up(ours.size(), [&](std::size_t our, std::size_t their) {
    return same_item(ours[our], theirs[their], tolerance);
  });
}

/// Calls __eq__ on either side, but never with None, which no C++ operator== could be passed.
std::optional<Value> ask_objects(const Value& left, const Value& right) {
  if (left.is<None>() || right.is<None>()) {
    return std::nullopt;
  }
  const auto answer = call_special(left, "__eq__", {right});
  return answer ? answer : call_special(right, "__eq__", {left});
}

/// Python's `is`. Equal numbers or strings count as one object, which Python leaves unspecified.
bool identical(const Value& left, const Value& right) {
  if (left.data().index() != right.data().index()) {
    return false;
  }
  return std::visit(
      [&]<class T>(const T& ours) {
        if constexpr (requires { ours.get(); }) {
          return left.is<FunctionPtr>() ? equal(left, right) : ours == right.as<T>();
        } else {
          return equal(left, right);
        }
      },
      left.data());
}

bool differ(const Value& left, const Value& right, const Tolerance& tolerance) {
  if (!left.is<None>() && !right.is<None>()) {
    for (const auto& [self, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
      if (const auto answer = call_special(*self, "__ne__", {*other})) {
        return truth(*answer);
      }
      if (const auto answer = call_special(*self, "__eq__", {*other})) {
        return !truth(*answer);
      }
    }
  }
  return !equal(left, right, tolerance);
}

/// Sets and dicts index objects by identity, so a key that holds one needs a linear search.
bool holds_objects(const Value& key) {
  const Frame frame;
  return key.is<ObjectPtr>() ||
         (key.is<Tuple>() && std::ranges::any_of(*key.as<Tuple>(), holds_objects));
}

std::optional<bool> look_up(const Value& container, const Value& item) {
  if (const auto* text = container.get_if<Str>()) {
    if (!item.is<Str>()) {
      throw Raised("TypeError",
                   "'in <string>' requires string as left operand, not " + type_name(item));
    }
    return find_text(text->bytes(), item.as<Str>().bytes()) != std::string::npos;
  }
  if (container.is<Set>() && !item.is<Set>() && !holds_objects(item)) {
    return container.as<Set>()->contains(item);
  }
  if (container.is<Dict>() && !holds_objects(item)) {
    return container.as<Dict>()->find(item) != nullptr;
  }
  if (const auto* view = container.get_if<DictView>(); view && view->kind == DictView::Kind::keys) {
    return look_up(view->dict, item);
  }
  if (container.is<Range>() && item.is<Int>()) {
    const Progression& range = *container.as<Range>();
    const Int position = Progression{range.start, item.as<Int>(), range.step}.size();
    return position < range.size() && range[position] == item.as<Int>();
  }
  const auto answer = call_special(container, "__contains__", {item});
  return answer ? std::optional(truth(*answer)) : std::nullopt;
}

bool contains(const Value& container, const Value& item) {
  if (const auto answer = look_up(container, item)) {
    return *answer;
  }
  if (!is_iterable(container)) {
    throw Raised("TypeError", "argument of type '" + type_name(container) + "' is not iterable");
  }
  const IteratorPtr items = iterate(container);
  while (const auto candidate = pull(items)) {
    if (same_item(*candidate, item)) {
      return true;
    }
  }
  return false;
}

bool contains_near(const Value& container, const Value& item, const Tolerance& tolerance) {
  const auto is_near = [&](const Value& each) {
    return is_number(each) && is_close(item, each, tolerance);
  };
  return contains(container, item) ||
         (item.is<double>() && (sequence_items(container) != nullptr || container.is<Set>()) &&
          std::ranges::any_of(collect(container), is_near));
}

bool is_subset(const Value& part, const Value& whole) {
  return length(part) <= length(whole) &&
         std::ranges::all_of(collect(part),
                             [&](const Value& item) { return contains(whole, item); });
}

/// Describes one of the operators <, <=, > and >=.
struct Ordering {
  CompareOp op;
  const char* method;
  const char* reflected;
  bool less;
  bool or_equal;

  bool holds(std::partial_ordering order) const {
    return (less ? std::is_lt(order) : std::is_gt(order)) || (or_equal && std::is_eq(order));
  }
};

constexpr std::array orderings{
    Ordering{CompareOp::lt, "__lt__", "__gt__", true, false},
    Ordering{CompareOp::le, "__le__", "__ge__", true, true},
    Ordering{CompareOp::gt, "__gt__", "__lt__", false, false},
    Ordering{CompareOp::ge, "__ge__", "__le__", false, true},
};

bool sequences_ordered(const Ordering& ordering, const Values& left, const Values& right) {
  for (std::size_t at = 0; at < left.size() && at < right.size(); ++at) {
    const auto [ours, theirs] = std::pair(left[at], right[at]);  // Copies: see sequence_items().
    if (!same_item(ours, theirs)) {
      return compare(ordering.op, ours, theirs);
    }
  }
  return ordering.holds(left.size() <=> right.size());
}

bool ordered(const Ordering& ordering, const Value& left, const Value& right) {
  if (is_number(left) && is_number(right)) {
    return ordering.holds(compare_numbers(left, right));
  }
  if (left.is<Str>() && right.is<Str>()) {
    return ordering.holds(KeyOrder::compare(left, right));
  }
  if (sequence_items(left) && left.data().index() == right.data().index()) {
    return sequences_ordered(ordering, *sequence_items(left), *sequence_items(right));
  }
  if (is_set_like(left) && is_set_like(right)) {
    return ordering.holds(length(left) <=> length(right)) &&
           (ordering.less ? is_subset(left, right) : is_subset(right, left));
  }
  if (const auto answer = call_special(left, ordering.method, {right})) {
    return truth(*answer);
  }
  if (const auto answer = call_special(right, ordering.reflected, {left})) {
    return truth(*answer);
  }
  throw Raised("TypeError", fmt::format("'{}' not supported between instances of '{}' and '{}'",
                                        symbol(ordering.op), type_name(left), type_name(right)));
}

}  // namespace

bool equal(const Value& left, const Value& right, const Tolerance& tolerance) {
  const Frame frame;
  if (is_number(left) && is_number(right)) {
    return is_close(left, right, tolerance);
  }
  if (left.is<ObjectPtr>() || right.is<ObjectPtr>()) {
    const auto answer = ask_objects(left, right);
    return answer ? truth(*answer) : compare(CompareOp::is, left, right);
  }
  if (is_set_like(left) && is_set_like(right)) {
    return equal_in_any_order(left, right, tolerance);
  }
  if (left.data().index() != right.data().index() || left.is<DictView>()) {
    return false;
  }
  if (const Values* items = sequence_items(left)) {
    return items == sequence_items(right) ||
           equal_in_order(*items, *sequence_items(right), tolerance);
  }
  if (const auto* dict = left.get_if<Dict>()) {
    return equal_in_any_order(DictView{DictView::Kind::items, *dict},
                              DictView{DictView::Kind::items, right.as<Dict>()}, tolerance);
  }
  return std::is_eq(KeyOrder::compare(left, right));
}

bool same_item(const Value& left, const Value& right, const Tolerance& tolerance) {
  return (left.is<ObjectPtr>() && compare(CompareOp::is, left, right)) ||
         equal(left, right, tolerance);
}

bool is_set_like(const Value& value) {
  return value.is<Set>() ||
         (value.is<DictView>() && value.as<DictView>().kind != DictView::Kind::values);
}

bool compare(CompareOp op, const Value& left, const Value& right, const Tolerance& tolerance) {
  const Frame frame;
  switch (op) {
    case CompareOp::eq:
      return equal(left, right, tolerance);
    case CompareOp::ne:
      return differ(left, right, tolerance);
    case CompareOp::in:
      return contains_near(right, left, tolerance);
    case CompareOp::not_in:
      return !contains_near(right, left, tolerance);
    case CompareOp::is:
      return identical(left, right);
    case CompareOp::is_not:
      return !identical(left, right);
    default:
      break;
  }
  const Ordering& ordering = *std::ranges::find(orderings, op, &Ordering::op);
  return ordered(ordering, left, right) || (ordering.or_equal && is_number(left) &&
                                            is_number(right) && is_close(left, right, tolerance));
}

}  // namespace grader::steps
