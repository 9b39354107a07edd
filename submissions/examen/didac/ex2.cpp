#include "generator.hpp"

template <class A, class B>
Generator<std::ranges::range_value_t<A>> maxims(A ita, B itb) {
  std::ranges::range_value_t<A> maxim{};
  auto a = ita.begin();
  auto b = itb.begin();
  while (a != ita.end() && b != itb.end()) {
    if (*a > maxim) maxim = *a;
    if (*b > maxim) maxim = *b;
    co_yield maxim;
    ++a;
    ++b;
  }
}
