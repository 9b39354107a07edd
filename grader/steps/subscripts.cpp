#include "grader/steps/subscripts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "grader/steps/budget.hpp"
#include "grader/steps/collections.hpp"
#include "grader/steps/iteration.hpp"
#include "grader/steps/numbers.hpp"
#include "grader/steps/protocols.hpp"

namespace grader::steps {
namespace {

Int bound_or(const Value& bound, Int absent) {
  if (!bound.is<None>() && !if_int(bound)) {
    throw Raised("TypeError", "slice indices must be integers or None or have an __index__ method");
  }
  return if_int(bound).value_or(absent);
}

/// `what` names the sequence in the error.
Int position_in(const Value& self, const Value& key, const std::string& what) {
  const auto index = if_int(key);
  if (!index && self.is<Str>()) {
    throw Raised("TypeError", "string indices must be integers, not '" + type_name(key) + "'");
  }
  if (!index) {
    throw Raised("TypeError", fmt::format("{} indices must be integers or slices, not {}",
                                          type_name(self), type_name(key)));
  }
  const Int size = length(self);
  if (*index < -size || *index >= size) {
    throw Raised("IndexError", what + " index out of range");
  }
  return *index < 0 ? *index + size : *index;
}

std::string pick_characters(const Str& text, const Progression& positions) {
  const std::size_t count = to_count(positions.size());
  spend_on_bytes(count);
  // The offset of each character. Left empty if every character is one byte.
  std::vector<std::size_t> starts;
  const std::string_view bytes = text.bytes();
  if (text.size() != bytes.size()) {
    spend(text.size());
    for (auto rest = bytes; !rest.empty(); take_character(rest)) {
      starts.push_back(bytes.size() - rest.size());
    }
  }
  std::string picked;
  for (std::size_t nth = 0; nth < count; ++nth) {
    const std::size_t position = to_count(positions[nth]);
    auto rest = bytes.substr(starts.empty() ? position : starts[position]);
    picked += take_character(rest).bytes;
  }
  return picked;
}

Value pick_range(const Progression& range, const Progression& positions) {
  const auto at = [&](Int position) {
    return checked_add(range.start, checked_multiply(position, range.step));
  };
  return std::make_shared<const Progression>(Progression{
      at(positions.start), at(positions.stop), checked_multiply(range.step, positions.step)});
}

}  // namespace

Progression Bounds::positions(Int size) const {
  const Int stride = bound_or(step, 1);
  if (stride == 0) {
    throw Raised("ValueError", "slice step cannot be zero");
  }
  const Int lowest = stride > 0 ? 0 : -1;
  const Int highest = size + lowest;
  const auto place = [&](const Value& bound, Int absent) {
    const Int index = bound_or(bound, 0);
    return bound.is<None>() ? absent
                            : std::clamp(index < 0 ? index + size : index, lowest, highest);
  };
  return {place(start, stride > 0 ? lowest : highest), place(stop, stride > 0 ? highest : lowest),
          stride};
}

Value get_item(const Value& self, const Value& key) {
  if (const Values* items = sequence_items(self)) {
    return (*items)[to_count(position_in(self, key, type_name(self)))];
  }
  if (const auto* text = self.get_if<Str>()) {
    const Int position = position_in(self, key, "string");
    return pick_characters(*text, {position, position + 1});
  }
  if (const auto* range = self.get_if<Range>()) {
    return (**range)[position_in(self, key, "range object")];
  }
  if (const auto* dict = self.get_if<Dict>()) {
    if (const Value* value = (*dict)->find(key)) {
      return *value;
    }
    throw Raised("KeyError", repr(key));
  }
  if (auto item = call_special(self, "__getitem__", {key})) {
    return *item;
  }
  throw unfit(self, "is not subscriptable");
}

void set_item(const Value& self, const Value& key, const Value& value) {
  if (const auto* list = self.get_if<List>()) {
    (**list)[to_count(position_in(self, key, "list assignment"))] = value;
  } else if (const auto* dict = self.get_if<Dict>()) {
    spend_on_items((*dict)->set(key, value) ? 2 : 0);
  } else if (!call_special(self, "__setitem__", {key, value})) {
    throw unfit(self, "does not support item assignment");
  }
}

Value get_slice(const Value& self, const Bounds& bounds) {
  if (const auto* text = self.get_if<Str>()) {
    return pick_characters(*text, bounds.positions(length(self)));
  }
  if (const auto* range = self.get_if<Range>()) {
    return pick_range(**range, bounds.positions(length(self)));
  }
  const Values* const items = sequence_items(self);
  if (!items) {
    throw unfit(self, "is not subscriptable");
  }
  const Progression positions = bounds.positions(length(self));
  spend_on_items(to_count(positions.size()));
  Values picked(to_count(positions.size()));
  for (std::size_t nth = 0; nth < picked.size(); ++nth) {
    picked[nth] = (*items)[to_count(positions[nth])];
  }
  return self.is<List>() ? make_list(std::move(picked)) : make_tuple(std::move(picked));
}

void set_slice(const Value& self, const Bounds& bounds, const Value& iterable) {
  if (!self.is<List>()) {
    throw unfit(self, "does not support item assignment");
  }
  const Values fresh = collect(iterable);
  Values& items = *self.as<List>();
  const Progression positions = bounds.positions(length(self));
  const std::size_t count = to_count(positions.size());
  if (positions.step == 1) {
    spend(items.size());
    const auto first = items.begin() + static_cast<std::ptrdiff_t>(positions.start);
    const auto gap = items.erase(first, first + static_cast<std::ptrdiff_t>(count));
    items.insert(gap, fresh.begin(), fresh.end());
    return;
  }
  if (fresh.size() != count) {
    throw Raised("ValueError",
                 fmt::format("attempt to assign sequence of size {} to extended slice of size {}",
                             fresh.size(), count));
  }
  for (std::size_t nth = 0; nth < count; ++nth) {
    items[to_count(positions[nth])] = fresh[nth];
  }
}

}  // namespace grader::steps
