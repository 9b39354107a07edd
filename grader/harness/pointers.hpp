#pragma once

#include "convert.hpp"

// Arguments for pointer parameters: a list as an array, text as a buffer that has room to grow, and
// a variable or an object by its address. call.hpp tries them only where nothing else fits.

namespace __grader {

/// Describes a parameter that may be a pointer to one value: an object, or one declared `inout`.
template <class D>
struct Addressable : D {};

template <class D>
inline constexpr bool is_addressable = false;
template <class D>
inline constexpr bool is_addressable<Addressable<D>> = true;

template <class T, Shape S, class... Item>
constexpr bool can_hold_items(Declared<S, Item...> /*declared*/) {
  if constexpr (S == Shape::list && !same<T, char*>) {
    return (can_hold<T>(Item{}) && ...);
  }
  return false;
}

template <Shape S, class... Item>
constexpr Shape shape_of(Declared<S, Item...> /*declared*/) {
  return S;
}

template <class T>
struct Array {
  /// Constructs an item in place, without the header <new>.
  struct Slot {
    T item;
    static void* operator new(Size /*size*/, Slot* place) { return place; }
  };

  Slot* slots;
  Size count = 0;

  explicit Array(Slot* memory) : slots(memory) {}
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;
  ~Array() {
    while (count > 0) {
      slots[--count].~Slot();
    }
  }

  static void write_items(void* erased) {
    const Array& array = *static_cast<Array*>(erased);
    open_collection(ContainerKind::list);
    for (Size i = 0; i < array.count; ++i) {
      __grader::write(array.slots[i].item);
    }
    close_collection();
  }
};

template <class T>
T* array_argument(const Node* arguments, Size position) {
  using Slot = typename Array<T>::Slot;
  const Node* node = item_at(arguments, position);
  const Size count = count_items(node);
  auto& array = __grader::hold(new Array<T>(static_cast<Slot*>(guarded_memory(count * sizeof(T)))));
  for (; array.count < count; ++array.count) {
    new (array.slots + array.count) Slot{__grader::read<T>(item_at(node, array.count))};
  }
  watch_argument(position, &array, &Array<T>::write_items);
  return reinterpret_cast<T*>(array.slots);
}

/// Converts to a pointer, and to nothing else.
template <class D>
struct Pointer {
  const Node* arguments;
  Size position;

  template <class T>
  static constexpr bool is_buffer = shape_of(D{}) == Shape::text&& same<T, char>;

  template <class T>
  requires(can_hold_items<Bare<T>>(D{}) || is_buffer<T> ||
           (is_addressable<D> && !same<Bare<T>, char> && can_hold<Bare<T>>(D{})))
  operator T*() const {
    if constexpr (is_buffer<T>) {
      return buffer_argument(arguments, position);
    } else if constexpr (can_hold_items<Bare<T>>(D{})) {
      return array_argument<Bare<T>>(arguments, position);
    } else {
      return __builtin_addressof(argument<Bare<T>>(arguments, position));
    }
  }
};

/// Converts to a pointer, or to whatever a Flexible argument does.
template <class D>
struct FlexiblePointer : Flexible<D>, Pointer<D> {};

template <class T>
struct FlexiblePointer<Addressable<Declared<Shape::object, T>>> {
  T& object;
  operator T&() const { return object; }
  operator T*() const { return __builtin_addressof(object); }
};

// For a function that takes each array's length after the array. These accept only arrays, so that
// a length never lands in the spare parameter of a function that takes a container.

template <class D>
Pointer<D> as_array(const FlexiblePointer<D>& list) {
  return list;
}

template <class T>
T* as_array(T* items) {
  return items;
}

}  // namespace __grader
