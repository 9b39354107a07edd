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

/// Wide enough for any C++ integer, so that a student's size_t(-1) is shown with its true value.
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

/// A dict's keys(), values() or items(). The view reflects later changes to the dict.
struct DictView {
  enum class Kind { keys, values, items };
  Kind kind;
  Dict dict;
};

/// A Python value. Copying is cheap and makes an alias: copies share the same list, set or dict,
/// which can be changed even through a const Value. No pointer in a Value is null.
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

/// A base for values that are compared by identity. Sets order them by creation (`serial`), since
/// their addresses would differ from run to run.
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
  /// The next item. Returns nothing at the end, and on every later call.
  virtual std::optional<Value> next() = 0;

  /// Whether the iterator is known never to end, like count() and lazy iterators based only on it.
  virtual bool endless() const { return false; }
};

/// A proxy for an instance of a declared class, which lives outside the evaluator. `is` compares
/// proxies, so there must be only one for each instance.
class Object : public Identity {
 public:
  virtual std::string class_name() const = 0;
  virtual bool is_instance(const std::string& class_name) const = 0;

  /// Special methods go by their Python names, such as "__len__".
  virtual bool has_method(const std::string& name) const = 0;

  /// Called only if has_method(name) is true.
  virtual Value call_method(const std::string& name, Values args) = 0;

  /// May return a copy: after `p.xs.append(1)` or `p.xs[0] = 1` the evaluator sets it again.
  virtual Value get_attribute(const std::string& name) = 0;
  virtual void set_attribute(const std::string& name, Value value) = 0;
};

/// How far apart two numbers may be and still be equal, if at least one is a float. Being within
/// either bound is enough.
struct Tolerance {
  double absolute = 0;
  double relative = 0;  ///< A fraction of the larger magnitude.

  /// The teacher set no tolerance, so only rounding error is allowed. `relative` is then also the
  /// absolute bound around an expected zero, and two different whole numbers never match.
  bool is_default = false;

  static constexpr Tolerance by_default() { return {.relative = 1e-9, .is_default = true}; }

  /// The tolerance to use for code that computes in single precision.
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

// The functions below call the special methods of any Object they meet, and pass on what those
// throw. They throw Raised where Python would, and Exhausted as budget.hpp describes.

/// The name of the value's Python type, such as "list".
std::string type_name(const Value& value);

/// Python's repr() and str(), except that sets are written in sorted order.
std::string repr(const Value& value);
std::string str(const Value& value);

/// Python's ==, with the tolerance applied to numbers at any depth.
bool equal(const Value& left, const Value& right, const Tolerance& tolerance = {});

/// A copy that later changes to the original do not affect. Iterators and objects stay shared.
Value deep_copy(const Value& value);

/// Python's iter().
IteratorPtr iterate(const Value& value);

/// Replaces the items of a list, set or dict with those of another of the same type, so all aliases
/// see them. A dict keeps the order of surviving keys. For other pairs, only returns false.
bool assign_in_place(const Value& target, const Value& source);

}  // namespace grader::steps
