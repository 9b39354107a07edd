#pragma once

#include "shapes.hpp"

// Converts between the protocol's values and whichever C++ types the student chose.

namespace __grader {

template <class T>
void destroy(void* object) {
  delete static_cast<T*>(object);
}

/// Takes ownership of a new object, and keeps it for as long as anything may refer to it.
template <class T>
T& hold(T* object) {
  destroy_later(object, &destroy<T>);
  return *object;
}

/// Returns null unless the object is a T, or of a class derived from T.
template <class T>
T* object_as(const Node* node) {
  try {
    throw_object(node);
  } catch (T* object) {  // NOLINT(misc-throw-by-value-catch-by-reference)
    return object;
  } catch (void*) {  // NOLINT(misc-throw-by-value-catch-by-reference)
    return nullptr;
  }
}

template <class T>
T& read_object(const Node* node) {
  T* const object = object_as<T>(node);
  if (object == nullptr) {
    mismatch("an object of another class");
  }
  return *object;
}

/// Defined in generators.hpp, since a coroutine needs a standard header.
template <class Generator>
Generator pull_all(Size iterator);

template <class T>
T read(const Node* node);

template <class T, class... Item, Size... I>
T read_tuple(const Node* node, Types<Item...> /*items*/, Indices<I...> /*positions*/) {
  return T{__grader::read<Item>(item_at(node, I))...};
}

template <class T>
T read_view(const Node* node) {
  using Item = typename T::value_type;
  const Size count = count_items(node);
  Item* const items = new Item[count]();
  destroy_later(items, [](void* array) { delete[] static_cast<Item*>(array); });
  for (Size i = 0; i < count; ++i) {
    items[i] = __grader::read<Item>(item_at(node, i));
  }
  return T(items, count);
}

template <class T>
T read(const Node* node) {
  if constexpr (shape<T> == Shape::object) {
    return read_object<T>(node);
  } else if constexpr (shape<T> == Shape::boolean) {
    return read_bool(node);
  } else if constexpr (shape<T> == Shape::character) {
    return read_character(node);
  } else if constexpr (shape<T> == Shape::integer) {
    return static_cast<T>(read_integer(node));
  } else if constexpr (shape<T> == Shape::real) {
    if constexpr (same<T, float>) {
      uses_float();
    }
    return static_cast<T>(read_real(node));
  } else if constexpr (shape<T> == Shape::c_string) {
    return read_c_string(node);
  } else if constexpr (shape<T> == Shape::text) {
    const Text text = read_text(node);
    return T(text.data, text.size);
  } else if constexpr (shape<T> == Shape::optional) {
    return is_none(node) ? T() : T(__grader::read<typename T::value_type>(node));
  } else if constexpr (shape<T> == Shape::tuple) {
    return read_tuple<T>(node, typename ItemsOf<T>::Type{}, typename ItemsOf<T>::Positions{});
  } else if constexpr (shape<T> == Shape::iterator) {
    return pull_all<T>(read_iterator(node));
  } else if constexpr (View<T>) {
    return read_view<T>(node);
  } else {
    T items;
    for (Size i = 0, count = count_items(node); i < count; ++i) {
      if constexpr (shape<T> == Shape::list) {
        items.push_back(__grader::read<typename T::value_type>(item_at(node, i)));
      } else {
        items.insert(__grader::read<typename T::value_type>(item_at(node, i)));
      }
    }
    return items;
  }
}

/// Any object or range within `value` must be kept alive by hold().
template <class T>
void write(const T& value);

template <class T>
void write_erased(void* value) {
  __grader::write(*static_cast<T*>(value));
}

template <class T>
void throw_pointer(void* object) {
  throw static_cast<T*>(object);  // NOLINT(misc-throw-by-value-catch-by-reference)
}

/// A position in a range. It advances only when asked for an item, so it never reads ahead.
template <class R>
struct Cursor {
  using Position = decltype(some<R&>().begin());
  R& range;
  Position* position = nullptr;

  void advance() {
    if (position == nullptr) {
      position = new Position(range.begin());
    } else {
      ++*position;
    }
    if (*position != range.end()) {
      if constexpr (shape<ItemOf<R>> == Shape::object && !requires { ItemOf<R>(**position); }) {
        __grader::write(**position);
      } else {
        __grader::write(__grader::hold(new ItemOf<R>(**position)));
      }
    }
  }
};

template <class T, Size... I>
void write_tuple(const T& value, Indices<I...> /*positions*/) {
  open_collection(ContainerKind::tuple);
  (__grader::write(get<I>(value)), ...);
  close_collection();
}

template <class T>
void write(const T& value) {
  T* const held = const_cast<T*>(__builtin_addressof(value));
  if constexpr (shape<T> == Shape::object) {
    write_object(held, class_name<T>, &throw_pointer<T>);
  } else if constexpr (shape<T> == Shape::boolean) {
    write_bool(value);
  } else if constexpr (shape<T> == Shape::character) {
    write_text({&value, 1});
  } else if constexpr (shape<T> == Shape::integer) {
    if (value < T{}) {
      write_signed(static_cast<long long>(value));
    } else {
      write_unsigned(static_cast<unsigned long long>(value));
    }
  } else if constexpr (shape<T> == Shape::real) {
    if constexpr (same<T, float>) {
      uses_float();
    }
    write_real(static_cast<double>(value));
  } else if constexpr (shape<T> == Shape::c_string) {
    value == nullptr ? write_none() : write_text({value, __builtin_strlen(value)});
  } else if constexpr (same<T, Text>) {
    write_text(value);
  } else if constexpr (shape<T> == Shape::text) {
    write_text({value.data(), value.size()});
  } else if constexpr (shape<T> == Shape::optional) {
    value.has_value() ? __grader::write(*value) : write_none();
  } else if constexpr (shape<T> == Shape::tuple) {
    __grader::write_tuple(value, typename ItemsOf<T>::Positions{});
  } else if constexpr (shape<T> == Shape::iterator) {
    write_iterator(new Cursor<T>{*held},
                   [](void* cursor) { static_cast<Cursor<T>*>(cursor)->advance(); });
  } else {
    static_assert(shape<T> != Shape::unknown, "this type has no Python counterpart");
    constexpr bool hashed = requires {
      typename T::hasher;
    };
    open_collection(shape<T> == Shape::dict
                        ? hashed ? ContainerKind::unordered_dict : ContainerKind::dict
                    : shape<T> == Shape::set ? ContainerKind::set
                                             : ContainerKind::list);
    for (const typename T::value_type& item : value) {
      __grader::write(item);
    }
    close_collection();
  }
}

template <class T>
T& argument(const Node* arguments, Size position) {
  const Node* node = item_at(arguments, position);
  if constexpr (shape<T> == Shape::object) {
    return read_object<T>(node);
  } else {
    T& value = __grader::hold(new T(__grader::read<T>(node)));
    if constexpr (shape<T> != Shape::iterator) {
      watch_argument(position, &value, &write_erased<T>);
    }
    return value;
  }
}

/// Makes an argument that the student's code may move from, so changes to it are not reported.
template <class T>
T&& temporary(const Node* arguments, Size position) {
  return static_cast<T&&>(__grader::hold(new T(__grader::read<T>(item_at(arguments, position)))));
}

/// Converts to an lvalue for an lvalue reference or a view parameter, and otherwise to a temporary.
template <class D>
struct Flexible {
  const Node* arguments;
  Size position;

  template <class T>
  requires(can_hold<Bare<T>>(D{})) operator T&() const& {
    return argument<Bare<T>>(arguments, position);
  }

  template <class T>
  requires(same<T, Bare<T>> && !View<T> && can_hold<T>(D{})) operator T&&() && {
    return temporary<T>(arguments, position);
  }
};

}  // namespace __grader
