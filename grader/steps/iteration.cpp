#include "grader/steps/iteration.hpp"

#include <fmt/format.h>

#include <utility>

#include "grader/steps/budget.hpp"
#include "grader/steps/collections.hpp"
#include "grader/steps/protocols.hpp"
#include "grader/steps/share.hpp"

namespace grader::steps {
namespace {

using NextItem = std::optional<Value>;

class Generated : public Iterator {
 public:
  Generated(Producer produce, bool endless) : produce_(std::move(produce)), endless_(endless) {}

  NextItem next() override {
    const Frame frame;
    spend(4);
    // Move the producer out while it runs, so it is dropped if it throws and is never re-entered.
    Producer produce = std::exchange(produce_, nullptr);
    NextItem item = produce ? produce() : std::nullopt;
    if (item) {
      produce_ = std::move(produce);
    }
    return item;
  }

  bool endless() const override { return endless_; }

 private:
  Producer produce_;
  bool endless_;
};

/// As in Python, the iterator sees changes made to the list during the iteration.
IteratorPtr over_sequence(const Tuple& items) {
  return generate([items, at = std::size_t{0}]() mutable {
    return at < items->size() ? NextItem((*items)[at++]) : std::nullopt;
  });
}

IteratorPtr over_text(const Str& text) {
  return generate([text, rest = std::string_view(text.bytes())]() mutable {
    return rest.empty() ? std::nullopt : NextItem(std::string(take_character(rest).bytes));
  });
}

IteratorPtr over_range(const Range& range) {
  return generate([range, size = range->size(), at = Int{0}]() mutable {
    return at < size ? NextItem((*range)[at++]) : std::nullopt;
  });
}

// Sets and dicts are iterated over a copy of their keys, so changes cannot invalidate the iterator.

IteratorPtr over_set(const Set& set) {
  spend(set->size());
  return generate([set, keys = Values(set->begin(), set->end()), at = std::size_t{0}]() mutable {
    if (set->size() != keys.size()) {
      throw Raised("RuntimeError", "Set changed size during iteration");
    }
    return at < keys.size() ? NextItem(keys[at++]) : std::nullopt;
  });
}

IteratorPtr over_view(const DictView& view) {
  spend(view.dict->size());
  Values keys;
  for (const auto& entry : *view.dict) {
    keys.push_back(entry.first);
  }
  return generate([view, keys = std::move(keys), at = std::size_t{0}]() mutable -> NextItem {
    if (view.dict->size() != keys.size()) {
      throw Raised("RuntimeError", "dictionary changed size during iteration");
    }
    if (at == keys.size()) {
      return std::nullopt;
    }
    const Value& key = keys[at++];
    if (view.kind == DictView::Kind::keys) {
      return key;
    }
    const Value* const value = view.dict->find(key);
    if (!value) {
      throw Raised("RuntimeError", "dictionary keys changed during iteration");
    }
    return view.kind == DictView::Kind::values ? *value : make_tuple({key, *value});
  });
}

}  // namespace

IteratorPtr generate(Producer produce, bool endless) {
  spend_on_items(2);
  return share<Generated>(std::move(produce), endless);
}

std::optional<Value> pull(const IteratorPtr& iterator) {
  spend(1);
  return iterator->next();
}

bool is_iterable(const Value& value) {
  if (const auto* object = value.get_if<ObjectPtr>()) {
    return (*object)->has_method("__iter__");
  }
  return !(value.is<None>() || value.is<bool>() || value.is<Int>() || value.is<double>() ||
           value.is<FunctionPtr>());
}

IteratorPtr iterate(const Value& value) {
  const Frame frame;
  if (const auto* iterator = value.get_if<IteratorPtr>()) {
    return *iterator;
  }
  if (sequence_items(value)) {
    return over_sequence(value.is<List>() ? value.as<List>() : value.as<Tuple>());
  }
  if (const auto* text = value.get_if<Str>()) {
    return over_text(*text);
  }
  if (const auto* range = value.get_if<Range>()) {
    return over_range(*range);
  }
  if (const auto* set = value.get_if<Set>()) {
    return over_set(*set);
  }
  if (const auto* dict = value.get_if<Dict>()) {
    return over_view({DictView::Kind::keys, *dict});
  }
  if (const auto* view = value.get_if<DictView>()) {
    return over_view(*view);
  }
  if (const auto items = call_special(value, "__iter__")) {
    return iterate(*items);
  }
  throw unfit(value, "is not iterable");
}

Values collect(const Value& iterable) {
  const Frame frame;
  const IteratorPtr iterator = iterate(iterable);
  Values items;
  while (auto item = iterator->next()) {
    spend_on_items(1);
    items.push_back(std::move(*item));
  }
  return items;
}

Value collect_dict(const Value& source) {
  const auto* const model = source.get_if<Dict>();
  const IteratorPtr pairs = iterate(model ? DictView{DictView::Kind::items, *model} : source);
  Value dict = make_dict();
  for (std::size_t position = 0; const auto item = pull(pairs); ++position) {
    const Values pair = collect(*item);
    if (pair.size() != 2) {
      throw Raised(
          "ValueError",
          fmt::format("dictionary update sequence element #{} has length {}; 2 is required",
                      position, pair.size()));
    }
    dict.as<Dict>()->set(pair[0], pair[1]);
  }
  return dict;
}

}  // namespace grader::steps
