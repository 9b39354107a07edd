#include "generator.hpp"

template <class A, class B>
Generator<std::ranges::range_value_t<A>> maxims(A ita, B itb) {
  auto a = ita.begin();
  for (auto b : itb) {
    if (a != ita.end()) {
      auto gran = *a >= b ? *a : b;
      co_yield gran;
      ++a;
    } else {
      co_return;
    }
  }
}
