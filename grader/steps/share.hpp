#pragma once

#include <memory>
#include <utility>

namespace grader::steps {

/// Calls `destroy(pointer)`. A call made during another one is queued until that one has returned.
void destroy_in_turn(void* pointer, void (*destroy)(void*));

/// Like std::make_shared, for anything that holds values, but destroys without recursion. A loop
/// can nest values a million deep, and recursive destructors would overflow the stack.
template <class T, class... Args>
std::shared_ptr<T> share(Args&&... args) {
  const auto deleter = [](T* pointer) {
    destroy_in_turn(pointer, [](void* erased) { delete static_cast<T*>(erased); });
  };
  return {new T(std::forward<Args>(args)...), deleter};
}

}  // namespace grader::steps
