#pragma once

#include <compare>
#include <cstddef>
#include <list>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "grader/steps/value.hpp"

namespace grader::steps {

/// A total order on the values that Python can hash. It agrees with Python's < wherever that is
/// defined, treats 1, 1.0 and True as one key, and sorts nan, as one key, after every number. Sets
/// and dicts are trees with this order, as a student could trigger a hash table's worst case.
struct KeyOrder {
  static std::weak_ordering compare(const Value& left, const Value& right);
  bool operator()(const Value& left, const Value& right) const {
    return std::is_lt(compare(left, right));
  }
};

// Members and Entries throw Raised when they are given a key that Python cannot hash.

/// The items of a set, in sorted order.
class Members {
 public:
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }
  std::size_t size() const { return items_.size(); }
  bool contains(const Value& item) const;

  /// These two return whether the set changed.
  bool insert(const Value& item);
  bool erase(const Value& item);

 private:
  std::set<Value, KeyOrder> items_;
};

/// The entries of a dict, in insertion order.
class Entries {
 public:
  using KeyValue = std::pair<Value, Value>;

  Entries() = default;
  Entries(Entries&&) = default;
  Entries& operator=(Entries&&) = default;

  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  std::size_t size() const { return entries_.size(); }

  /// Null if the key is absent.
  const Value* find(const Value& key) const;

  /// Returns whether the key is new.
  bool set(const Value& key, Value value);

  /// Removes a key and returns its value, or nothing if the key was absent.
  std::optional<Value> take(const Value& key);

 private:
  std::list<KeyValue> entries_;
  std::map<Value, std::list<KeyValue>::iterator, KeyOrder> index_;
};

}  // namespace grader::steps
