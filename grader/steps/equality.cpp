#include <algorithm>
#include <optional>

#include "grader/steps/budget.hpp"
#include "grader/steps/collections.hpp"
#include "grader/steps/comparison.hpp"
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

}  // namespace grader::steps
