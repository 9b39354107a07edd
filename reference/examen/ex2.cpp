#include <algorithm>

#include "generator.hpp"

/// The sequences are taken by value because the generator goes on reading them after this call
/// has returned.
template <class A, class B>
Generator<std::ranges::range_value_t<A>> maxims(A ita, B itb) {
  auto a = ita.begin();
  auto b = itb.begin();
  while (a != ita.end() && b != itb.end()) {
    co_yield std::max(*a, *b);
    ++a;
    ++b;
  }
}
