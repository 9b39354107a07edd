#pragma once

#include <coroutine>
#include <cstddef>
#include <exception>
#include <utility>

// Both declare std::ranges::begin, end and range_value_t. The first is much quicker to compile,
// but only GCC's library puts them there.
#ifdef __GLIBCXX__
#include <string_view>
#else
#include <ranges>
#endif

/// A sequence whose items are computed one at a time, like a Python generator.
///
///     Generator<int> squares() {
///       for (int n = 1;; ++n) {
///         co_yield n * n;
///       }
///     }
///
/// Read it with a `for` loop, or with `begin()`, `end()`, `*` and `++`. The function starts at the
/// first `begin()` and pauses at each `co_yield` until the next `++`; what it throws comes out of
/// those two. It outlives the call that made it, so it should take its parameters by value.
///
/// A generator is read once: it can be moved but not copied, and has no `size()` or `[]`.
template <class T>
class Generator {
 public:
  class promise_type;  // NOLINT(readability-identifier-naming)
  class iterator;      // NOLINT(readability-identifier-naming)
  using const_iterator = iterator;
  using value_type = T;

  Generator(Generator&& other) noexcept : coroutine_(std::exchange(other.coroutine_, nullptr)) {}

  Generator& operator=(Generator other) noexcept {
    std::swap(coroutine_, other.coroutine_);
    return *this;
  }

  ~Generator() {
    if (coroutine_) {
      coroutine_.destroy();
    }
  }

  /// The current item. Only the first call runs anything.
  iterator begin() const {
    if (coroutine_ && !coroutine_.promise().started_) {
      advance(coroutine_);
    }
    return iterator(coroutine_);
  }

  iterator end() const { return iterator(); }

 private:
  using Handle = std::coroutine_handle<promise_type>;

  explicit Generator(Handle coroutine) : coroutine_(coroutine) {}

  static bool finished(Handle coroutine) { return !coroutine || coroutine.done(); }

  static void advance(Handle coroutine) {
    if (finished(coroutine)) {
      return;
    }
    promise_type& state = coroutine.promise();
    state.started_ = true;
    coroutine.resume();
    if (state.error_) {
      std::rethrow_exception(state.error_);
    }
  }

  Handle coroutine_;
};

/// What the compiler calls to run a function that uses `co_yield`.
template <class T>
class Generator<T>::promise_type {  // NOLINT(readability-identifier-naming)
 public:
  Generator get_return_object() { return Generator(Handle::from_promise(*this)); }
  std::suspend_always initial_suspend() noexcept { return {}; }
  std::suspend_always final_suspend() noexcept { return {}; }
  void return_void() noexcept {}
  void unhandled_exception() noexcept { error_ = std::current_exception(); }

  /// No copy is needed: even a temporary lives for as long as the function is paused.
  std::suspend_always yield_value(const T& item) noexcept {
    item_ = &item;
    return {};
  }

 private:
  friend Generator;

  const T* item_ = nullptr;
  std::exception_ptr error_;
  bool started_ = false;
};

/// All the iterators of one generator share its position.
template <class T>
class Generator<T>::iterator {  // NOLINT(readability-identifier-naming)
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = T;
  using difference_type = std::ptrdiff_t;
  using pointer = const T*;
  using reference = const T&;

  /// Keeps the item that `it++` leaves behind, so that `*it++` works.
  struct Previous {
    T item;
    const T& operator*() const { return item; }
  };

  /// Reading past the end throws this, where a container would give rubbish.
  struct Exhausted : std::exception {
    const char* what() const noexcept override { return "the generator has no more items"; }
  };

  iterator() = default;
  explicit iterator(Handle coroutine) : coroutine_(coroutine) {}

  const T& operator*() const {
    if (finished(coroutine_)) {
      throw Exhausted();
    }
    return *coroutine_.promise().item_;
  }

  const T* operator->() const { return &**this; }

  iterator& operator++() {
    advance(coroutine_);
    return *this;
  }

  Previous operator++(int) {
    Previous previous{**this};
    advance(coroutine_);
    return previous;
  }

  bool operator==(const iterator& other) const {
    return finished(coroutine_) == finished(other.coroutine_);
  }

 private:
  Handle coroutine_;
};
