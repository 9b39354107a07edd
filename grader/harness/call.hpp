#pragma once

#include "pointers.hpp"

// Calls the student's code with whatever signature they gave it.
//
// For each declaration, the generated binding has a Target: a struct whose `call` templates try the
// C++ spellings of that declaration, best Rank first. Arguments are supplied in one of two ways:
//
// - Flexible arguments convert to any type that can hold the declared type. They suit every
//   ordinary function, but a template would deduce the wrapper's own type.
// - Standard arguments have the type that the exercise names, such as std::vector<int>. If an
//   integer is too large for `int`, they use `long long` instead, as a C++ literal would.
//
// A single non-template function or a constructor is tried with flexible arguments first. Templates
// and overloads are tried with standard arguments first. Each way is tried again with pointers, if
// the call does not compile without them.

namespace __grader {

template <int N>
struct Rank : Rank<N - 1> {};
template <>
struct Rank<0> {};
using BestRank = Rank<3>;

/// Accepts the address of one function or member, and not of a template or of overloads.
struct Lone {
  template <class Result, class... Parameter>
  void operator()(Result (*)(Parameter...)) const;
  template <class Member, class Class>
  void operator()(Member Class::*) const;
};

/// Names T as a dependent type, so that a missing member is not an error until Probe is known.
template <class Probe, class T>
struct DependingOn {
  using Type = T;
};
template <class Probe, class T>
using Depending = typename DependingOn<Probe, T>::Type;

/// Stands for a result that the declaration does not ask for.
struct Ignored {};

/// Replaces a standard type whose header is not in the translation unit.
struct NoStandardType {};

// Each way of passing an argument has a `pass`, whose result goes to the student's code.

template <class D>
struct PassFlexible {
  static Flexible<D> pass(const Node* arguments, Size position) { return {arguments, position}; }
};

template <class T>
struct PassLvalue {
  static T& pass(const Node* arguments, Size position) { return argument<T>(arguments, position); }
};

template <class T>
struct PassFlexible<Declared<Shape::object, T>> : PassLvalue<T> {};

template <class T>
struct PassFlexible<Addressable<Declared<Shape::object, T>>> : PassLvalue<T> {};

template <class D>
struct PassFlexiblePointer {
  static FlexiblePointer<D> pass(const Node* arguments, Size position) {
    return {{arguments, position}, {arguments, position}};
  }
};

template <class T>
struct PassFlexiblePointer<Declared<Shape::object, T>> : PassLvalue<T> {};

template <class T>
struct PassFlexiblePointer<Addressable<Declared<Shape::object, T>>> {
  static FlexiblePointer<Addressable<Declared<Shape::object, T>>> pass(const Node* arguments,
                                                                       Size position) {
    return {argument<T>(arguments, position)};
  }
};

/// Passes a list as an array of its standard items.
template <class T>
struct PassArray : PassLvalue<T> {};
template <class T>
requires(shape<T> == Shape::list) struct PassArray<T> {
  static typename T::value_type* pass(const Node* arguments, Size position) {
    return array_argument<typename T::value_type>(arguments, position);
  }
};

/// Like PassArray, but also passes by address whatever may be passed so.
template <class D, class T>
struct PassAddress : PassArray<T> {};
template <class D, class T>
struct PassAddress<Addressable<D>, T> {
  static T* pass(const Node* arguments, Size position) {
    return __builtin_addressof(argument<T>(arguments, position));
  }
};

template <class T>
struct PassRvalue {
  static T&& pass(const Node* arguments, Size position) {
    return temporary<T>(arguments, position);
  }
};

template <class T>
requires(shape<T> == Shape::object) struct PassRvalue<T> : PassLvalue<T> {
};

/// Generators cannot be copied, so a parameter taken by value needs one moved in.
template <class T>
struct PassMovingGenerators : PassLvalue<T> {};
template <class T>
requires(shape<T> == Shape::iterator) struct PassMovingGenerators<T> : PassRvalue<T> {
};

template <class Target, class... Pass>
concept Accepts = requires {
  Target::call(BestRank{}, Pass::pass(nullptr, 0)...);
};

template <class Target>
concept IsLone = requires {
  Target::identify(Lone{});
};

/// The call is not even tried on a template, whose body might not compile with these arguments.
template <class Target, class... D>
concept TakesFlexible = IsLone<Target> && Accepts<Target, PassFlexible<D>...>;

template <class Target, class... D>
concept TakesPointers = IsLone<Target> && Accepts<Target, PassFlexiblePointer<D>...>;

template <class Target, class Wanted, class Positions, class... Pass>
struct Server;

template <class Target, class Wanted, Size... I, class... Pass>
struct Server<Target, Wanted, Indices<I...>, Pass...> {
  static void serve([[maybe_unused]] const Node* arguments) {
    using Result = decltype(Target::call(BestRank{}, Pass::pass(arguments, I)...));
    if constexpr (same<Result, void> || same<Wanted, Ignored>) {
      static_cast<void>(Target::call(BestRank{}, Pass::pass(arguments, I)...));
      write_none();
    } else if constexpr (same<Result, Result&>) {
      Result result = Target::call(BestRank{}, Pass::pass(arguments, I)...);
      returned_reference(__builtin_addressof(result));
      __grader::write(result);
    } else {
      __grader::write(
          __grader::hold(new Bare<Result>(Target::call(BestRank{}, Pass::pass(arguments, I)...))));
    }
  }
};

using Serve = void (*)(const Node* arguments);

/// Chooses how to pass the arguments. Being consteval, it generates no code of its own, and entries
/// that make the same choice share one function.
template <class Target, class Wanted, class... D, class... S>
consteval Serve server(Types<D...> /*declared*/, Types<S...> /*standard*/) {
  using Positions = typename CountTo<sizeof...(D)>::Type;
  constexpr bool has_standard = !(same<S, NoStandardType> || ...);
  if constexpr (TakesFlexible<Target, D...>) {
    return &Server<Target, Wanted, Positions, PassFlexible<D>...>::serve;
  } else if constexpr (TakesPointers<Target, D...>) {
    return &Server<Target, Wanted, Positions, PassFlexiblePointer<D>...>::serve;
  } else if constexpr (!has_standard) {
    static_assert(has_standard, "the call needs the standard types");
    return nullptr;
  } else if constexpr (Accepts<Target, PassLvalue<S>...>) {
    return &Server<Target, Wanted, Positions, PassLvalue<S>...>::serve;
  } else if constexpr (Accepts<Target, PassMovingGenerators<S>...>) {
    return &Server<Target, Wanted, Positions, PassMovingGenerators<S>...>::serve;
  } else if constexpr (Accepts<Target, PassRvalue<S>...>) {
    return &Server<Target, Wanted, Positions, PassRvalue<S>...>::serve;
  } else if constexpr (Accepts<Target, PassArray<S>...>) {
    return &Server<Target, Wanted, Positions, PassArray<S>...>::serve;
  } else if constexpr (Accepts<Target, PassAddress<D, S>...>) {
    return &Server<Target, Wanted, Positions, PassAddress<D, S>...>::serve;
  } else if constexpr (Accepts<Target, PassFlexible<D>...>) {
    return &Server<Target, Wanted, Positions, PassFlexible<D>...>::serve;
  } else {
    return &Server<Target, Wanted, Positions, PassFlexiblePointer<D>...>::serve;
  }
}

template <class T>
void serve_instance_check(const Node* arguments) {
  write_bool(object_as<T>(item_at(arguments, 0)) != nullptr);
}

// Helpers for the C++ spellings of Python's special methods.

template <class T>
const T& as_const(T& object) {
  return object;
}

/// Converts before it assigns, since a flexible argument would suit several `operator=` at once.
template <class T>
requires requires(T& place) {
  place = some<T>();
}
void assign(T& place, Depending<void, T> value) {
  place = static_cast<T&&>(value);
}

/// Accepts an object unless its class has a method `assign`, which is then called instead.
template <class T>
requires(!requires(T & object) { object.assign(object); }) T& without_assign(T& object) {
  return object;
}

/// Wraps an object so that it is written as a range of items, and not as an object.
template <Range R>
struct Items {
  R& range;
  auto begin() const { return range.begin(); }
  auto end() const { return range.end(); }
};

template <Range R>
Items<R> items_of(R& range) {
  return {range};
}

}  // namespace __grader
