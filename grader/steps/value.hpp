#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "grader/steps/errors.hpp"
#include "grader/steps/str.hpp"

namespace grader::steps {

class Value;
class Iterator;
class Object;
class Members;    // collections.hpp
class Entries;    // collections.hpp
struct Function;  // function.hpp

using None = std::monostate;

/// Wide enough for any C++ integer, so that a student's size_t(-1) is shown as what it is.
__extension__ using Int = __int128;

struct Progression {
  Int start = 0;
  Int stop = 0;
  Int step = 1;

  Int size() const;
  Int operator[](Int position) const { return start + position * step; }
};

using Values = std::vector<Value>;
using List = std::shared_ptr<Values>;
using Tuple = std::shared_ptr<const Values>;
using Set = std::shared_ptr<Members>;
using Dict = std::shared_ptr<Entries>;
using Range = std::shared_ptr<const Progression>;
using IteratorPtr = std::shared_ptr<Iterator>;
using ObjectPtr = std::shared_ptr<Object>;
using FunctionPtr = std::shared_ptr<const Function>;

/// A dict's keys(), values() or items(), which follow it as it changes.
struct DictView {
  enum class Kind { keys, values, items };
  Kind kind;
  Dict dict;
};

/// What a Python name refers to. A copy is cheap and is an alias: it shares the list, set or dict,
/// which even a const Value lets one change. No pointer in a Value is null.
class Value {
 public:
  using Data = std::variant<None, bool, Int, double, Str, List, Tuple, Set, Dict, Range, DictView,
                            IteratorPtr, ObjectPtr, FunctionPtr>;

  Value() = default;
  Value(None /*none*/) {}
  template <std::same_as<bool> T>
  Value(T flag) : data_(flag) {}
  template <std::integral T>
  Value(T number) requires(!std::same_as<T, bool>) : data_(static_cast<Int>(number)) {}
  Value(Int number) : data_(number) {}
  Value(double number) : data_(number) {}
  Value(Str text) : data_(std::move(text)) {}
  Value(std::string bytes) : data_(Str(std::move(bytes))) {}
  Value(const char* bytes) : data_(Str(bytes)) {}
  Value(List list) : data_(std::move(list)) {}
  Value(DictView view) : data_(std::move(view)) {}
  template <class T>
  Value(std::shared_ptr<T> pointer) : data_(std::move(pointer)) {}

  const Data& data() const { return data_; }

  template <class T>
  bool is() const {
    return std::holds_alternative<T>(data_);
  }
  template <class T>
  const T& as() const {
    return std::get<T>(data_);
  }
  template <class T>
  const T* get_if() const {
    return std::get_if<T>(&data_);
  }

 private:
  Data data_;
};

/// Something that is equal only to itself. Its age orders it in a set, as its address could not
/// do alike in every run.
class Identity {
 public:
  Identity();
  Identity(const Identity&) = delete;
  Identity& operator=(const Identity&) = delete;
  virtual ~Identity() = default;

  std::size_t serial() const { return serial_; }

 private:
  std::size_t serial_;
};

class Iterator : public Identity {
 public:
  /// The next item, or nothing at the end and ever after.
  virtual std::optional<Value> next() = 0;

  /// Whether it is known never to end: count(), and what derives lazily from only such iterators.
  virtual bool endless() const { return false; }
};

/// An instance of a declared class, which lives elsewhere. `is` compares these proxies, so keep
/// one for each instance.
class Object : public Identity {
 public:
  virtual std::string class_name() const = 0;
  virtual bool is_instance(const std::string& class_name) const = 0;

  /// Special methods go by their Python names, such as "__len__".
  virtual bool has_method(const std::string& name) const = 0;

  /// Called only where has_method() holds.
  virtual Value call_method(const std::string& name, Values args) = 0;

  /// May return a copy: after `p.xs.append(1)` or `p.xs[0] = 1` the evaluator sets it again.
  virtual Value get_attribute(const std::string& name) = 0;
  virtual void set_attribute(const std::string& name, Value value) = 0;
};

/// How far apart two numbers, one at least a float, may be and still be equal. Either is enough.
struct Tolerance {
  double absolute = 0;
  double relative = 0;  ///< A share of the greater magnitude.

  /// The teacher has set none, so it allows for rounding error and nothing else. `relative` is then
  /// also how far from an expected zero a float may be, and no whole number stands for another.
  bool is_default = false;

  static constexpr Tolerance by_default() { return {.relative = 1e-9, .is_default = true}; }

  /// What it comes to for code that computes in single precision.
  constexpr Tolerance for_float() const {
    return is_default ? Tolerance{.relative = 1e-6, .is_default = true} : *this;
  }

  bool is_zero() const { return absolute == 0 && relative == 0; }
};

Value make_list(Values items = {});
Value make_tuple(Values items = {});

/// These two throw Raised for an item or key that Python cannot hash.
Value make_set(const Values& items = {});
Value make_dict(const std::vector<std::pair<Value, Value>>& entries = {});

// What follows calls the special methods of any Object that it meets, and lets through what they
// throw. It throws Raised where Python would, and Exhausted as budget.hpp tells.

/// The name of its Python type, such as "list".
std::string type_name(const Value& value);

/// As Python spells it, but for sets, which are in sorted order.
std::string repr(const Value& value);
std::string str(const Value& value);

/// Python's ==, with the tolerance at any depth.
bool equal(const Value& left, const Value& right, const Tolerance& tolerance = {});

/// A copy that no later change reaches. Iterators and objects are still shared.
Value deep_copy(const Value& value);

/// Python's iter().
IteratorPtr iterate(const Value& value);

/// Gives a list, set or dict the items of another of its kind, for all its aliases to see. A dict
/// keeps the order of the keys that stay. Does nothing, and says so, for any other pair.
bool assign_in_place(const Value& target, const Value& source);

}  // namespace grader::steps
