#include <algorithm>
#include <cmath>
#include <list>
#include <optional>
#include <utility>

#include "grader/steps/builtins.hpp"
#include "grader/steps/comparison.hpp"
#include "grader/steps/iteration.hpp"
#include "grader/steps/numbers.hpp"
#include "grader/steps/operations.hpp"
#include "grader/steps/protocols.hpp"
#include "grader/steps/subscripts.hpp"

namespace grader::steps::builtin {
namespace {

using Item = std::optional<Value>;

struct Keyed {
  Value key;
  Value item;
};

Keyed keyed(const Invocation& call, const Value& item) {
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
Value extreme(const Invocation& call, const std::string& name, CompareOp beats) {
  const Value* const fallback = call.keyword("default");
  if (fallback && call.args.size() > 1) {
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
  if (!best && !fallback) {
    throw Raised("ValueError", name + "() arg is an empty sequence");
  }
  return best ? best->item : *fallback;
}

std::optional<Int> islice_bound(const Value& bound, Int least) {
  if (!bound.is<None>() && if_int(bound).value_or(-1) < least) {
    throw Raised("ValueError", "Indices for islice() must be None or an integer: 0 <= x");
  }
  return if_int(bound);
}

}  // namespace

Value all(const Invocation& call) {
  return !has_item_of_truth(call.args[0], false);
}

Value any(const Invocation& call) {
  return has_item_of_truth(call.args[0], true);
}

Value count(const Invocation& call) {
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

Value enumerate(const Invocation& call) {
  const Int start = to_int(call.arg_or(1, call.keyword_or("start", 0)));
  return zip({call.evaluator, {count({call.evaluator, {start}}), call.args[0]}});
}

Value islice(const Invocation& call) {
  const bool has_start = call.args.size() > 2;
  const Int start = has_start ? islice_bound(call.args[1], 0).value_or(0) : 0;
  const std::optional<Int> stop = islice_bound(call.args[has_start ? 2 : 1], 0);
  const Int step = islice_bound(call.arg_or(3, None{}), 1).value_or(1);
  const IteratorPtr items = iterate(call.args[0]);
  // Reads exactly as many items as Python's islice, since a later step may reuse the iterator.
  const auto produce = [items, stop, step, wanted = start, read = Int{0}]() mutable -> Item {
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

Value max(const Invocation& call) {
  return extreme(call, "max", CompareOp::gt);
}

Value min(const Invocation& call) {
  return extreme(call, "min", CompareOp::lt);
}

Value next(const Invocation& call) {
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

Value reversed(const Invocation& call) {
  const Value& value = call.args[0];
  if (value.is<Dict>() || value.is<DictView>()) {
    return reversed({call.evaluator, {make_list(collect(value))}});
  }
  if (!sequence_items(value) && !value.is<Str>() && !value.is<Range>()) {
    throw unfit(value, "is not reversible");
  }
  return iterate(get_slice(value, {.step = -1}));
}

Value sorted(const Invocation& call) {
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

Value sum(const Invocation& call) {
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

Value zip(const Invocation& call) {
  std::vector<IteratorPtr> columns;
  for (const Value& iterable : call.args) {
    columns.push_back(iterate(iterable));
  }
  const auto produce = [columns]() -> Item {
    spend_on_items(columns.size());
    Values row;
    for (const IteratorPtr& column : columns) {
      auto item = pull(column);
      if (!item) {
        return std::nullopt;
      }
      row.push_back(std::move(*item));
    }
    return row.empty() ? Item() : make_tuple(std::move(row));
  };
  return generate(produce, !columns.empty() && std::ranges::all_of(columns, &Iterator::endless));
}

}  // namespace grader::steps::builtin
