#include "grader/steps/share.hpp"

#include <vector>

namespace grader::steps {

void destroy_in_turn(void* pointer, void (*destroy)(void*)) {
  using Queue = std::vector<std::pair<void*, void (*)(void*)>>;
  thread_local Queue* waiting = nullptr;
  if (waiting) {
    waiting->emplace_back(pointer, destroy);
    return;
  }
  Queue queue;
  waiting = &queue;
  destroy(pointer);
  while (!queue.empty()) {
    const auto [next, destroy_next] = queue.back();
    queue.pop_back();
    destroy_next(next);
  }
  waiting = nullptr;
}

}  // namespace grader::steps
