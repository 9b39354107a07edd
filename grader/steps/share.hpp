#pragma once

#include <memory>
#include <utility>

namespace grader::steps {

/// Calls `destroy(pointer)`: now, or, from within another such call, once that one has returned.
void destroy_in_turn(void* pointer, void (*destroy)(void*));

/// std::make_shared for whatever holds values. A loop can nest those a million deep, and
/// destructors that called one another would overflow the stack.
template <class T, class... Args>
std::shared_ptr<T> share(Args&&... args) {
  const auto deleter = [](T* pointer) {
    destroy_in_turn(pointer, [](void* erased) { delete static_cast<T*>(erased); });
  };
  return {new T(std::forward<Args>(args)...), deleter};
}

}  // namespace grader::steps
