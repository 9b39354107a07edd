#include "grader/steps/operations.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>

#include "grader/steps/budget.hpp"
#include "grader/steps/collections.hpp"
#include "grader/steps/comparison.hpp"
#include "grader/steps/iteration.hpp"
#include "grader/steps/numbers.hpp"
#include "grader/steps/protocols.hpp"

namespace grader::steps {
namespace {

bool is_sequence(const Value& value) {
  return value.is<Str>() || sequence_items(value) != nullptr;
}

Value sequence_like(const Value& model, Values items) {
  return model.is<List>() ? make_list(std::move(items)) : make_tuple(std::move(items));
}

void extend(Values& items, const Values& more) {
  items.insert(items.end(), more.begin(), more.end());
}

Value concatenate(const Value& left, const Value& right) {
  if (left.data().index() != right.data().index()) {
    throw Raised("TypeError", fmt::format(R"(can only concatenate {0} (not "{1}") to {0})",
                                          type_name(left), type_name(right)));
  }
  if (const auto* text = left.get_if<Str>()) {
    spend_on_bytes(text->bytes().size() + right.as<Str>().bytes().size());
    return text->bytes() + right.as<Str>().bytes();
  }
  Values items = collect(left);
  extend(items, collect(right));
  return sequence_like(left, std::move(items));
}

template <class Sequence>
Sequence repeated(const Sequence& once, Int times, void (*pay)(std::size_t)) {
  const std::size_t total = to_count(checked_multiply(once.size(), times));
  pay(total);
  Sequence result;
  result.reserve(total);
  while (result.size() < total) {
    result.insert(result.end(), once.begin(), once.end());
  }
  return result;
}

Value repeat(const Value& sequence, const Value& count) {
  const auto times = if_int(count);
  if (!times) {
    throw Raised("TypeError",
                 "can't multiply sequence by non-int of type '" + type_name(count) + "'");
  }
  if (const auto* text = sequence.get_if<Str>()) {
    return repeated(text->bytes(), *times, spend_on_bytes);
  }
  return sequence_like(sequence, repeated(*sequence_items(sequence), *times, spend_on_items));
}

/// Whether this is a set operation. keys() and items() combine with any iterable, a set with a set.
bool combine_as_sets(BinaryOp op, const Value& left, const Value& right) {
  const auto is_view = [](const Value& value) { return is_set_like(value) && !value.is<Set>(); };
  return (op == BinaryOp::subtract || op == BinaryOp::bit_and || op == BinaryOp::bit_xor ||
          op == BinaryOp::bit_or) &&
         ((left.is<Set>() && right.is<Set>()) || is_view(left) || is_view(right));
}

Value combine_sets(BinaryOp op, const Value& left, const Value& right) {
  const Set ours = make_set(collect(left)).as<Set>();
  const Set theirs = make_set(collect(right)).as<Set>();
  const bool keeps_shared = op == BinaryOp::bit_and || op == BinaryOp::bit_or;
  Values kept;
  for (const Value& item : *ours) {
    if (theirs->erase(item) ? keeps_shared : op != BinaryOp::bit_and) {
      kept.push_back(item);
    }
  }
  if (op == BinaryOp::bit_or || op == BinaryOp::bit_xor) {
    kept.insert(kept.end(), theirs->begin(), theirs->end());
  }
  return make_set(kept);
}

Value merge_dicts(const Value& left, const Dict& right) {
  Value merged = collect_dict(left);
  spend_on_items(2 * right->size());
  for (const auto& [key, value] : *right) {
    merged.as<Dict>()->set(key, value);
  }
  return merged;
}

std::optional<Value> ask_object(BinaryOp op, const Value& left, const Value& right) {
  static const std::map<BinaryOp, std::string> methods{
      {BinaryOp::add, "__add__"},      {BinaryOp::subtract, "__sub__"},
      {BinaryOp::multiply, "__mul__"}, {BinaryOp::divide, "__truediv__"},
      {BinaryOp::modulo, "__mod__"},
  };
  return methods.contains(op) ? call_special(left, methods.at(op), {right}) : std::nullopt;
}

std::optional<Value> try_to_operate(BinaryOp op, const Value& left, const Value& right) {
  if (is_number(left) && is_number(right)) {
    return calculate(op, left, right);
  }
  if (left.is<ObjectPtr>()) {
    return ask_object(op, left, right);
  }
  if (op == BinaryOp::add && is_sequence(left)) {
    return concatenate(left, right);
  }
  if (op == BinaryOp::multiply && is_sequence(left)) {
    return repeat(left, right);
  }
  if (op == BinaryOp::multiply && is_sequence(right)) {
    return repeat(right, left);
  }
  if (op == BinaryOp::modulo && left.is<Str>()) {
    return percent_format(left.as<Str>().bytes(), right);
  }
  if (op == BinaryOp::bit_or && left.is<Dict>() && right.is<Dict>()) {
    return merge_dicts(left, right.as<Dict>());
  }
  if (combine_as_sets(op, left, right)) {
    return combine_sets(op, left, right);
  }
  return std::nullopt;
}

}  // namespace

Value operate(UnaryOp op, const Value& operand) {
  if (op == UnaryOp::negation) {
    return !truth(operand);
  }
  const bool minus = op == UnaryOp::minus;
  if (const auto* number = operand.get_if<double>()) {
    return minus ? -*number : *number;
  }
  if (const auto number = if_int(operand)) {
    return minus ? checked_subtract(0, *number) : *number;
  }
  if (auto result = minus ? call_special(operand, "__neg__") : std::nullopt) {
    return *result;
  }
  throw Raised("TypeError",
               fmt::format("bad operand type for unary {}: '{}'", symbol(op), type_name(operand)));
}

Value operate(BinaryOp op, const Value& left, const Value& right) {
  const Frame frame;
  if (auto result = try_to_operate(op, left, right)) {
    return *result;
  }
  throw Raised("TypeError", fmt::format("unsupported operand type(s) for {}: '{}' and '{}'",
                                        op == BinaryOp::power ? "** or pow()" : symbol(op),
                                        type_name(left), type_name(right)));
}

Value operate_in_place(BinaryOp op, const Value& left, const Value& right) {
  if (op == BinaryOp::add && left.is<List>()) {
    extend(*left.as<List>(), collect(right));
    return left;
  }
  const Value result = operate(op, left, right);
  return assign_in_place(left, result) ? left : result;
}

}  // namespace grader::steps
