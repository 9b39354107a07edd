#include "generator.hpp"

template <class A, class B>
Generator<std::ranges::range_value_t<A>> maxims(A ita, B itb) {
    auto b = std::ranges::begin(itb);
    for (auto a : ita) {
        if (b == std::ranges::end(itb)) break;
        if (a > *b) co_yield a;
        else co_yield *b;
        ++b;
    }
}
