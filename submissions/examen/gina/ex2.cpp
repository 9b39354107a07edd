#include "generator.hpp"

template <class A, class B>
Generator<std::ranges::range_value_t<A>> maxims(A ita, B itb) {
  for (auto parella : zip(ita, itb)) {
    co_yield max(parella);
  }
}
