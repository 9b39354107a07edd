#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <list>
#include <optional>
#include <set>
#include <utility>

#include "grader/steps/calls.hpp"
#include "grader/steps/comparison.hpp"
#include "grader/steps/decimal.hpp"
#include "grader/steps/iteration.hpp"
#include "grader/steps/numbers.hpp"
#include "grader/steps/operations.hpp"
#include "grader/steps/protocols.hpp"
#include "grader/steps/subscripts.hpp"

namespace grader::steps {
namespace {

std::string separator(Invoked call, const std::string& keyword, const char* usual) {
  const Value given = call.keyword_or(keyword, None{});
  if (!given.is<None>() && !given.is<Str>()) {
    throw Raised("TypeError", keyword + " must be None or a string, not " + type_name(given));
  }
  return given.is<Str>() ? given.as<Str>().bytes() : usual;
}

Value print(Invoked call) {
  const std::string between = separator(call, "sep", " ");
  const std::string end = separator(call, "end", "\n");
  Transcript& transcript = call.evaluator.transcript();
  for (const Value& value : call.args) {
    if (&value != call.args.data()) {
      transcript.separate(between);
    }
    transcript.print(value);
  }
  transcript.separate(end);
  return None{};
}

Value int_of_text(const Value& text, Int base) {
  if (base < 2 || base > 36) {
    throw Raised("ValueError", "int() base must be >= 2 and <= 36");
  }
  if (const auto number = read_int(text.as<Str>().bytes(), static_cast<int>(base))) {
    return *number;
  }
  throw Raised("ValueError",
               fmt::format("invalid literal for int() with base {}: {}", base, repr(text)));
}

Value int_of(Invoked call) {
  const Value value = call.arg_or(0, 0);
  if (value.is<Str>()) {
    return int_of_text(value, to_int(call.arg_or(1, 10)));
  }
  if (call.args.size() == 2) {
    throw Raised("TypeError", "int() can't convert non-string with explicit base");
  }
  if (!is_number(value)) {
    throw Raised("TypeError",
                 "int() argument must be a string, a bytes-like object or a real number, not '" +
                     type_name(value) + "'");
  }
  return value.is<double>() ? whole_part(value.as<double>()) : to_int(value);
}

Value float_of(Invoked call) {
  const Value value = call.arg_or(0, 0);
  if (is_number(value)) {
    return to_double(value);
  }
  if (!value.is<Str>()) {
    throw Raised("TypeError", "float() argument must be a string or a real number, not '" +
                                  type_name(value) + "'");
  }
  if (const auto number = read_float(value.as<Str>().bytes())) {
    return *number;
  }
  throw Raised("ValueError", "could not convert string to float: " + repr(value));
}

Value absolute(Invoked call) {
  const Value& value = call.args[0];
  if (const auto number = if_int(value)) {
    return *number < 0 ? checked_subtract(0, *number) : *number;
  }
  if (!value.is<double>()) {
    throw Raised("TypeError", "bad operand type for abs(): '" + type_name(value) + "'");
  }
  return std::abs(value.as<double>());
}

Value rounded(Invoked call) {
  const Value& value = call.args[0];
  const Value decimals = call.arg_or(1, None{});
  if (!is_number(value)) {
    throw Raised("TypeError", "type " + type_name(value) + " doesn't define __round__ method");
  }
  if (const auto* number = value.get_if<double>()) {
    return decimals.is<None>() ? Value(whole_part(round_to(*number, 0)))
                               : Value(round_to(*number, to_int(decimals)));
  }
  return round_to(to_int(value), decimals.is<None>() ? 0 : to_int(decimals));
}

Value range(Invoked call) {
  const Int first = to_int(call.args[0]);
  const Progression bounds =
      call.args.size() == 1 ? Progression{0, first}
                            : Progression{first, to_int(call.args[1]), to_int(call.arg_or(2, 1))};
  if (bounds.step == 0) {
    throw Raised("ValueError", "range() arg 3 must not be zero");
  }
  return std::make_shared<const Progression>(bounds);
}

bool is_instance(const Value& value, const Value& type) {
  static const std::set<std::string> builtin_types{"bool",  "int", "float", "str",  "list",
                                                   "tuple", "set", "dict",  "range"};
  const Frame frame;
  if (const auto* types = type.get_if<Tuple>()) {
    return std::ranges::any_of(**types, [&](const Value& one) { return is_instance(value, one); });
  }
  if (const auto* function = type.get_if<FunctionPtr>()) {
    const auto* const object = value.get_if<ObjectPtr>();
    if (const auto* declared = std::get_if<Callee>(&(*function)->target)) {
      return object != nullptr && (*object)->is_instance(declared->name);
    }
    if (const auto* plain = std::get_if<Builtin>(&(*function)->target);
        plain && builtin_types.contains(plain->name)) {
      return object == nullptr &&
             (type_name(value) == plain->name || (plain->name == "int" && value.is<bool>()));
    }
  }
  throw Raised("TypeError", "isinstance() arg 2 must be a type, a tuple of types, or a union");
}

Values items_of(Invoked call) {
  return call.args.empty() ? Values() : collect(call.args[0]);
}

struct Keyed {
  Value key;
  Value item;
};

Keyed keyed(Invoked call, const Value& item) {
  const Value key = call.keyword_or("key", None{});
  return {key.is<None>() ? item : call_value(key, {call.evaluator, {item}}), item};
}

/// Whether some item's truth value is `wanted`. Stops reading at the first such item.
bool has_item_of_truth(const Value& iterable, bool wanted) {
  const IteratorPtr items = iterate(iterable);
  while (const auto item = pull(items)) {
    if (truth(*item) == wanted) {
      return true;
    }
  }
  return false;
}

/// Implements min() and max(). If several items tie, returns the first.
Value extreme(Invoked call, const std::string& name, CompareOp beats) {
  const bool has_default = call.keywords.contains("default");
  if (has_default && call.args.size() > 1) {
    throw Raised("TypeError",
                 "Cannot specify a default for " + name + "() with multiple positional arguments");
  }
  const IteratorPtr items = iterate(call.args.size() == 1 ? call.args[0] : make_tuple(call.args));
  std::optional<Keyed> best;
  while (const auto item = pull(items)) {
    if (Keyed candidate = keyed(call, *item); !best || compare(beats, candidate.key, best->key)) {
      best = std::move(candidate);
    }
  }
  if (!best && !has_default) {
    throw Raised("ValueError", name + "() arg is an empty sequence");
  }
  return best ? best->item : call.keywords.at("default");
}

std::optional<Int> islice_bound(const Value& bound, Int least) {
  if (!bound.is<None>() && if_int(bound).value_or(-1) < least) {
    throw Raised("ValueError", "Indices for islice() must be None or an integer: 0 <= x");
  }
  return if_int(bound);
}

Value count_up(Invoked call) {
  const Value start = call.arg_or(0, call.keyword_or("start", 0));
  const Value step = call.arg_or(1, 1);
  if (!is_number(start) || !is_number(step)) {
    throw Raised("TypeError", "a number is required");
  }
  const auto produce = [number = start, step]() mutable {
    return std::exchange(number, operate(BinaryOp::add, number, step));
  };
  return generate(produce, true);
}

Value islice(Invoked call) {
  const bool has_start = call.args.size() > 2;
  const Int start = has_start ? islice_bound(call.args[1], 0).value_or(0) : 0;
  const std::optional<Int> stop = islice_bound(call.args[has_start ? 2 : 1], 0);
  const Int step = islice_bound(call.arg_or(3, None{}), 1).value_or(1);
  const IteratorPtr items = iterate(call.args[0]);
  // Reads exactly as many items as Python's islice, since a later step may reuse the iterator.
  const auto produce = [items, stop, step, wanted = start,
                        read = Int{0}]() mutable -> std::optional<Value> {
    for (; read < wanted; ++read) {
      if (!pull(items)) {
        return std::nullopt;
      }
    }
    if (stop && read >= *stop) {
      return std::nullopt;
    }
    wanted = checked_add(read++, step);
    wanted = std::min(wanted, stop.value_or(wanted));
    return pull(items);
  };
  return generate(produce, !stop && items->endless());
}

Value next(Invoked call) {
  if (!call.args[0].is<IteratorPtr>()) {
    throw unfit(call.args[0], "is not an iterator");
  }
  if (const auto item = pull(call.args[0].as<IteratorPtr>())) {
    return *item;
  }
  if (call.args.size() == 1) {
    throw Raised("StopIteration", "");
  }
  return call.args[1];
}

Value in_reverse(Invoked call) {
  const Value& value = call.args[0];
  if (value.is<Dict>() || value.is<DictView>()) {
    return in_reverse({call.evaluator, {make_list(collect(value))}});
  }
  if (!sequence_items(value) && !value.is<Str>() && !value.is<Range>()) {
    throw unfit(value, "is not reversible");
  }
  return iterate(get_slice(value, {.step = -1}));
}

Value sorted(Invoked call) {
  // std::list::sort stays in bounds even if nan or a student's operator< breaks the ordering.
  std::list<Keyed> entries;
  for (const Value& item : collect(call.args[0])) {
    entries.push_back(keyed(call, item));
  }
  const bool descending = to_int(call.keyword_or("reverse", false)) != 0;
  entries.sort([descending](const Keyed& later, const Keyed& earlier) {
    return descending ? compare(CompareOp::lt, earlier.key, later.key)
                      : compare(CompareOp::lt, later.key, earlier.key);
  });
  Values items;
  for (Keyed& entry : entries) {
    items.push_back(std::move(entry.item));
  }
  return make_list(std::move(items));
}

Value sum(Invoked call) {
  const IteratorPtr items = iterate(call.args[0]);
  Value total = call.arg_or(1, call.keyword_or("start", 0));
  if (total.is<Str>()) {
    throw Raised("TypeError", "sum() can't sum strings [use ''.join(seq) instead]");
  }
  double lost = 0;  // The accumulated rounding error. CPython adds it back too, since 3.12.
  while (const auto item = pull(items)) {
    const Value before = std::exchange(total, operate(BinaryOp::add, total, *item));
    if (before.is<double>() && item->is<double>()) {
      double larger = before.as<double>();
      double smaller = item->as<double>();
      if (std::abs(larger) < std::abs(smaller)) {
        std::swap(larger, smaller);
      }
      lost += larger - total.as<double>() + smaller;
    }
  }
  const bool corrects = total.is<double>() && lost != 0 && std::isfinite(lost);
  return corrects ? Value(total.as<double>() + lost) : total;
}

Value zip(Invoked call) {
  std::vector<IteratorPtr> columns;
  for (const Value& iterable : call.args) {
    columns.push_back(iterate(iterable));
  }
  const auto produce = [columns]() -> std::optional<Value> {
    spend_on_items(columns.size());
    Values row;
    for (const IteratorPtr& column : columns) {
      auto item = pull(column);
      if (!item) {
        return std::nullopt;
      }
      row.push_back(std::move(*item));
    }
    return row.empty() ? std::nullopt : std::optional(make_tuple(std::move(row)));
  };
  return generate(produce, !columns.empty() && std::ranges::all_of(columns, &Iterator::endless));
}

Value enumerate(Invoked call) {
  const Int start = to_int(call.arg_or(1, call.keyword_or("start", 0)));
  return zip({call.evaluator, {count_up({call.evaluator, {start}}), call.args[0]}});
}

struct BuiltinFunction {
  Signature signature;
  Value (*run)(Invoked);
};

const std::map<std::string, BuiltinFunction>& definitions() {
  constexpr std::size_t many = Signature::many;
  static const std::map<std::string, BuiltinFunction> table{
      {"abs", {{1, 1}, absolute}},
      {"all",
       {{1, 1}, [](Invoked call) -> Value { return !has_item_of_truth(call.args[0], false); }}},
      {"any",
       {{1, 1}, [](Invoked call) -> Value { return has_item_of_truth(call.args[0], true); }}},
      {"bool", {{0, 1}, [](Invoked call) -> Value { return truth(call.arg_or(0, false)); }}},
      {"count", {{0, 2, {"start"}}, count_up}},
      {"dict", {{0, 1}, [](Invoked call) { return collect_dict(call.arg_or(0, make_list())); }}},
      {"enumerate", {{1, 2, {"start"}}, enumerate}},
      {"float", {{0, 1}, float_of}},
      {"int", {{0, 2}, int_of}},
      {"isinstance",
       {{2, 2}, [](Invoked call) -> Value { return is_instance(call.args[0], call.args[1]); }}},
      {"islice", {{2, 4}, islice}},
      {"iter", {{1, 1}, [](Invoked call) -> Value { return iterate(call.args[0]); }}},
      {"len", {{1, 1}, [](Invoked call) -> Value { return length(call.args[0]); }}},
      {"list", {{0, 1}, [](Invoked call) { return make_list(items_of(call)); }}},
      {"max",
       {{1, many, {"key", "default"}},
        [](Invoked call) { return extreme(call, "max", CompareOp::gt); }}},
      {"min",
       {{1, many, {"key", "default"}},
        [](Invoked call) { return extreme(call, "min", CompareOp::lt); }}},
      {"next", {{1, 2}, next}},
      {"print", {{0, many, {"sep", "end"}}, print}},
      {"range", {{1, 3}, range}},
      {"repr", {{1, 1}, [](Invoked call) -> Value { return repr(call.args[0]); }}},
      {"reversed", {{1, 1}, in_reverse}},
      {"round", {{1, 2}, rounded}},
      {"set", {{0, 1}, [](Invoked call) { return make_set(items_of(call)); }}},
      {"sorted", {{1, 1, {"key", "reverse"}}, sorted}},
      {"str", {{0, 1}, [](Invoked call) -> Value { return str(call.arg_or(0, "")); }}},
      {"sum", {{1, 2, {"start"}}, sum}},
      {"tuple", {{0, 1}, [](Invoked call) { return make_tuple(items_of(call)); }}},
      {"zip", {{0, many}, zip}},
  };
  return table;
}

}  // namespace

bool is_builtin(const std::string& name) {
  return definitions().contains(name);
}

Value call_builtin(const std::string& name, const Invocation& call) {
  const BuiltinFunction& definition = definitions().at(name);
  definition.signature.check(name, call);
  return definition.run(call);
}

}  // namespace grader::steps
