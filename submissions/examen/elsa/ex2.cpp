#include <algorithm>
#include <vector>
#include "generator.hpp"

template <class A, class B>
Generator<std::ranges::range_value_t<A>> maxims(A ita, B itb) {
    std::vector<std::ranges::range_value_t<A>> tots;
    auto a = ita.begin();
    auto b = itb.begin();
    // at most 100, in case they never end
    while (a != ita.end() && b != itb.end() && tots.size() < 100) {
        tots.push_back(std::max(*a, *b));
        ++a;
        ++b;
    }
    for (auto m : tots) co_yield m;
}
