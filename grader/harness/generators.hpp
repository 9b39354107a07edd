#pragma once

#include <coroutine>

#include "convert.hpp"

// Only exercises that pass iterators include this, and only after the student's file.

namespace __grader {

template <class Generator>
Generator pull_all(Size iterator) {
  while (const Node* node = pull(iterator)) {
    auto item = __grader::read<ItemOf<Generator>>(node);
    co_yield item;
  }
}

}  // namespace __grader
