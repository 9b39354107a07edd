#include "grader/steps/collections.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "grader/steps/budget.hpp"
#include "grader/steps/numbers.hpp"

namespace grader::steps {
namespace {

void require_hashable(const Value& key) {
  const Frame frame;
  if (key.is<List>() || key.is<Set>() || key.is<Dict>() || key.is<DictView>()) {
    throw Raised("TypeError", "unhashable type: '" + type_name(key) + "'");
  }
  if (const auto* tuple = key.get_if<Tuple>()) {
    std::ranges::for_each(**tuple, require_hashable);
  }
}

std::weak_ordering order_numbers(const Value& left, const Value& right) {
  const auto order = compare_numbers(left, right);
  if (order == std::partial_ordering::unordered) {
    const auto rank = [](const Value& number) { return std::isnan(to_double(number)) ? 1 : 0; };
    return rank(left) <=> rank(right);
  }
  return static_cast<int>(std::is_gt(order)) <=> static_cast<int>(std::is_lt(order));
}

/// Orders by code point. That equals byte order except for bytes that are invalid UTF-8, so only
/// the characters around the first difference are decoded.
std::weak_ordering order_texts(std::string_view left, std::string_view right) {
  auto common = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
  spend(common / 16);
  while (common > 0 && (left[--common] & 0xc0) == 0x80) {
  }
  left.remove_prefix(common);
  right.remove_prefix(common);
  while (!left.empty() && !right.empty()) {
    spend(1);
    if (const auto order = take_character(left).code <=> take_character(right).code;
        std::is_neq(order)) {
      return order;
    }
  }
  return left.size() <=> right.size();
}

/// A key that is equal for any two ranges with the same items.
std::tuple<Int, Int, Int> essence(const Progression& range) {
  const Int size = range.size();
  return {size, size > 0 ? range.start : 0, size > 1 ? range.step : 0};
}

}  // namespace

std::weak_ordering KeyOrder::compare(const Value& left, const Value& right) {
  const Frame frame;
  if (is_number(left) && is_number(right)) {
    return order_numbers(left, right);
  }
  if (left.data().index() != right.data().index()) {
    return left.data().index() <=> right.data().index();
  }
  if (const auto* text = left.get_if<Str>()) {
    return order_texts(text->bytes(), right.as<Str>().bytes());
  }
  if (left.is<Tuple>()) {
    const Values& ours = *left.as<Tuple>();
    const Values& theirs = *right.as<Tuple>();
    return std::lexicographical_compare_three_way(ours.begin(), ours.end(), theirs.begin(),
                                                  theirs.end(), compare);
  }
  if (const auto* range = left.get_if<Range>()) {
    return essence(**range) <=> essence(*right.as<Range>());
  }
  if (const auto* object = left.get_if<ObjectPtr>()) {
    return (*object)->serial() <=> right.as<ObjectPtr>()->serial();
  }
  if (const auto* iterator = left.get_if<IteratorPtr>()) {
    return (*iterator)->serial() <=> right.as<IteratorPtr>()->serial();
  }
  if (left.is<FunctionPtr>()) {
    return repr(left) <=> repr(right);
  }
  return std::weak_ordering::equivalent;
}

bool Members::contains(const Value& item) const {
  require_hashable(item);
  return items_.contains(item);
}

bool Members::insert(const Value& item) {
  require_hashable(item);
  return items_.insert(item).second;
}

bool Members::erase(const Value& item) {
  require_hashable(item);
  return items_.erase(item) > 0;
}

const Value* Entries::find(const Value& key) const {
  require_hashable(key);
  const auto found = index_.find(key);
  return found == index_.end() ? nullptr : &found->second->second;
}

bool Entries::set(const Value& key, Value value) {
  require_hashable(key);
  const auto [place, is_new] = index_.try_emplace(key);
  if (is_new) {
    place->second = entries_.emplace(entries_.end(), key, None{});
  }
  place->second->second = std::move(value);
  return is_new;
}

std::optional<Value> Entries::take(const Value& key) {
  require_hashable(key);
  const auto node = index_.extract(key);
  if (!node) {
    return std::nullopt;
  }
  Value value = std::move(node.mapped()->second);
  entries_.erase(node.mapped());
  return value;
}

}  // namespace grader::steps
