#pragma once

#include "runtime.hpp"

// Classifies C++ types by what they can do, not by their names. So `long` is accepted for `int` and
// an unordered_map for a map, and no standard header is needed.

namespace __grader {

template <class A, class B>
inline constexpr bool same = false;
template <class A>
inline constexpr bool same<A, A> = true;

template <class T>
struct Strip {
  using Type = T;
};
template <class T>
struct Strip<const T> : Strip<T> {};
template <class T>
struct Strip<T&> : Strip<T> {};
template <class T>
struct Strip<T&&> : Strip<T> {};

/// T without const or reference.
template <class T>
using Bare = typename Strip<T>::Type;

template <class T>
T&& some();

template <class... T>
struct Types {};

template <Size... I>
struct Indices {};
template <Size N, Size... I>
struct CountTo : CountTo<N - 1, N - 1, I...> {};
template <Size... I>
struct CountTo<0, I...> {
  using Type = Indices<I...>;
};

/// The binding specialises this for each declared class.
template <class T>
inline constexpr const char* class_name = nullptr;

/// The item types of a pair or tuple.
template <class T>
struct ItemsOf {};
template <template <class...> class Tuple, class... Item>
struct ItemsOf<Tuple<Item...>> {
  using Type = Types<Bare<Item>...>;
  using Positions = typename CountTo<sizeof...(Item)>::Type;
};

enum class Shape {
  unknown,
  object,
  boolean,
  character,
  integer,
  real,
  c_string,
  text,
  optional,
  dict,
  set,
  list,
  iterator,
  tuple
};

// clang-format off
template <class T>
concept Range = requires(T& range) { range.begin() != range.end(); };

/// What indexing a vector<bool> gives.
template <class T>
concept BitReference = requires(T& bit) { bit.flip(); bit.operator bool(); };

template <class T>
constexpr Shape classify() {
  if constexpr (class_name<T> != nullptr) { return Shape::object; }
  else if constexpr (same<T, bool> || BitReference<T>) { return Shape::boolean; }
  else if constexpr (same<T, char>) { return Shape::character; }
  else if constexpr (same<T, const char*> || same<T, char*>) { return Shape::c_string; }
  else if constexpr (!__is_class(T)) {
    if constexpr (requires(T x) { x % 2; }) { return Shape::integer; }
    else if constexpr (requires(T x) { x * 2; }) { return Shape::real; }
    else { return Shape::unknown; }
  }
  else if constexpr (same<T, Text> || requires { typename T::traits_type; T::npos; }) {
    return Shape::text;
  }
  else if constexpr (requires(T& x) { x.has_value(); *x; }) { return Shape::optional; }
  else if constexpr (requires { typename T::mapped_type; }) { return Shape::dict; }
  else if constexpr (requires { typename T::key_type; }) { return Shape::set; }
  else if constexpr (requires { typename T::const_reference; } && Range<T>) { return Shape::list; }
  else if constexpr (Range<T>) { return Shape::iterator; }
  else if constexpr (requires(T& x) { get<0>(x); typename ItemsOf<T>::Type; }) {
    return Shape::tuple;
  }
  else { return Shape::unknown; }
}

template <class T>
concept Growable = requires(T& x) { x.insert(x.end(), some<typename T::value_type>()); };
/// A type that refers to items kept elsewhere, such as a span.
template <class T>
concept View = requires(typename T::element_type* items) { T(items, Size{}); };
template <class T>
concept Coroutine = requires { typename T::promise_type; };
// clang-format on

template <class T>
inline constexpr Shape shape = classify<T>();

template <class T>
using ItemOf = Bare<decltype(*some<T&>().begin())>;

/// A type in the exercise's interface. For Shape::object, the one Item is the class.
template <Shape S, class... Item>
struct Declared {};

template <class T, Shape S, class... Item>
constexpr bool can_hold(Declared<S, Item...> /*declared*/);

template <class... T, class... D>
constexpr bool can_hold_each(Types<T...> /*types*/, Types<D...> /*declared*/) {
  if constexpr (sizeof...(T) == sizeof...(D)) {
    return (can_hold<T>(D{}) && ...);
  }
  return false;
}

/// Whether a T can be read from any value of the declared type.
template <class T, Shape S, class... Item>
constexpr bool can_hold(Declared<S, Item...> /*declared*/) {
  constexpr Types<Item...> items;
  if constexpr (S == Shape::integer) {
    return shape<T> == Shape::integer || shape<T> == Shape::real;
  } else if constexpr (S == Shape::boolean) {
    return shape<T> == Shape::boolean || shape<T> == Shape::integer;
  } else if constexpr (S == Shape::text) {
    return shape<T> == Shape::character || same<T, const char*> || shape<T> == Shape::text;
  } else if constexpr (S == Shape::object) {
    return (same<T, Item> && ...);
  } else if constexpr (S != shape<T>) {
    return false;
  } else if constexpr (S == Shape::tuple) {
    return can_hold_each(typename ItemsOf<T>::Type{}, items);
  } else if constexpr (S == Shape::dict) {
    return can_hold_each(Types<typename T::key_type, typename T::mapped_type>{}, items);
  } else if constexpr (S == Shape::list || S == Shape::set) {
    return (Growable<T> || View<T>)&&can_hold_each(Types<typename T::value_type>{}, items);
  } else if constexpr (S == Shape::optional) {
    return can_hold_each(Types<typename T::value_type>{}, items);
  } else if constexpr (S == Shape::iterator) {
    return Coroutine<T> && can_hold_each(Types<ItemOf<T>>{}, items);
  } else {
    return true;
  }
}

}  // namespace __grader
